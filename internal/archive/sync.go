package archive

import (
	"context"
	"maps"
	"slices"

	"github.com/tally/tally/store"
)

// sync copies what changed, or everything where the list of changes may fall short.
func (s *lockedSite) sync(ctx context.Context, what changed) (err error) {
	if s.marks != s.seen { // the owner has been at work, or the database has missed a sync
		s.fullDay = ""
		s.absorb = s.absorb || s.marks.Loads != s.seen.Loads
	}
	if what.everything || s.fullDay != s.today || s.secretHash == "" {
		err = s.copyAll(ctx)
	} else {
		err = s.copyChanged(ctx, what)
	}
	if err != nil {
		return err
	}
	if err := s.settleOwn(ctx); err != nil {
		return err
	}
	if err := s.advanceMarker(ctx); err != nil {
		return err
	}
	s.absorb = false
	return s.save(ctx)
}

func (s *lockedSite) copyChanged(ctx context.Context, what changed) error {
	var all []string
	for ranking, set := range what.paths {
		paths := slices.Collect(maps.Keys(set))
		if err := s.copyScoresOf(ctx, ranking, paths); err != nil {
			return err
		}
		all = append(all, paths...)
	}
	if err := s.copyTotalsOf(ctx, what.days()); err != nil {
		return err
	}
	slices.Sort(all)
	for paths := range slices.Chunk(slices.Compact(all), batch) {
		records, err := s.numbers.Records(ctx, paths)
		if err != nil {
			return err
		}
		var entries []store.Entry
		for i, record := range records {
			if record != "" { // or it was merged or deleted, and a full pass has seen to it
				entries = append(entries, store.Entry{Path: paths[i], Record: record})
			}
		}
		if err := s.copyPages(ctx, entries); err != nil {
			return err
		}
	}
	return nil
}

func (s *lockedSite) copyAll(ctx context.Context) error {
	snapshot, err := s.numbers.Snapshot(ctx)
	if err != nil {
		return err
	}
	if err := s.settleAbsent(ctx, snapshot); err != nil {
		return err
	}
	if err := s.copyPages(ctx, snapshot.Pages); err != nil {
		return err
	}
	if err := s.copyDays(ctx, snapshot.Days); err != nil {
		return err
	}
	s.secretHash, s.fullDay = hashOf(snapshot.Secret), s.today
	return s.copyRules(snapshot.Rules)
}

// settleOwn settles the site's visitors, and the views that belong to no page.
func (s *lockedSite) settleOwn(ctx context.Context) error {
	held := store.Figures{}
	for _, name := range []string{"uniques", "uniques" + setSuffix, extraViews, "views" + setSuffix} {
		held[name] = s.record.Get(name)
	}
	if s.own.wasSet("views", held) {
		// The owner's total stands, so what the pages have lost must not come on top of it.
		var lost int64
		if err := s.scan(ctx, []any{&lost}, "SELECT COALESCE(SUM(lost_views), 0) FROM tally_pages WHERE site = ?", s.name); err != nil {
			return err
		}
		s.own.total[extraViews], s.own.lost[extraViews] = held[extraViews]-lost, -lost
	}
	s.own.settle(held, s.absorb)
	return nil
}

// advanceMarker comes after the last read. So a Redis that has the new marker has all that was read.
func (s *lockedSite) advanceMarker(ctx context.Context) error {
	before := s.marks
	if err := s.readMarks(ctx); err != nil {
		return err
	}
	if s.marks != before {
		return errOvertaken
	}
	if s.secretHash == "" && s.record == "" { // Redis has nothing of the site, so nothing to mark or to lose
		s.seen = s.marks
		return nil
	}
	s.marks.Archived++
	ok, err := s.numbers.MarkArchived(ctx, before.Archived, s.marks.Archived)
	if err != nil {
		return err
	}
	if !ok {
		return errOvertaken
	}
	s.seen = s.marks
	return nil
}
