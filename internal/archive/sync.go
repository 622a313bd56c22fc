package archive

import (
	"context"
	"maps"
	"slices"

	"github.com/tally/tally/store"
)

// sync copies what changed, or everything where the list of changes may fall short.
func (s *lockedSite) sync(ctx context.Context, what changed) (err error) {
	s.absorb = s.absorb || s.held.Marks.Loads != s.seen.Loads
	if what.everything || s.corrected() || s.fullDay != s.today || s.secretHash == "" {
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
	for ranking, set := range what.paths {
		if err := s.copyScoresOf(ctx, ranking, slices.Collect(maps.Keys(set))); err != nil {
			return err
		}
	}
	if err := s.copyTotalsOf(ctx, what.days(), s.held.Days); err != nil {
		return err
	}
	// A page that Redis lacks was merged or deleted, and a full pass has seen to it.
	return s.copyPages(ctx, s.held.Pages, nil)
}

// copyAll holds only a part of the site at a time. A scan may bring a page twice, which
// does no harm: settling it again comes to the same as a further sync.
func (s *lockedSite) copyAll(ctx context.Context) error {
	if s.mergedTwice() {
		s.fullDay = ""
	}
	deleted, err := s.settleAbsent(ctx)
	if err != nil {
		return err
	}
	totals, err := s.numbers.ScanPages(ctx, func(entries []store.Entry) error {
		titles, err := s.readTitles(ctx, store.PathsOf(entries))
		if err != nil {
			return err
		}
		return s.copyPages(ctx, entries, titles)
	})
	if err != nil {
		return err
	}
	for _, metric := range metrics {
		if err := s.copyDays(ctx, metric, totalsOf(metric, totals), deleted); err != nil {
			return err
		}
	}
	s.secretHash, s.fullDay = hashOf(s.held.Secret), s.today
	return s.copyRules(s.held.Rules)
}

// settleOwn settles the site's visitors, and the views that belong to no page.
func (s *lockedSite) settleOwn(ctx context.Context) error {
	held := store.Figures{}
	for _, name := range []string{"uniques", "uniques" + setSuffix, extraViews, "views" + setSuffix} {
		held[name] = s.held.Site.Get(name)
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
	marks := s.held.Marks
	if s.secretHash == "" { // there may be no site to mark, and then only a second read can check the marks
		if err := s.readMarks(ctx, changed{}); err != nil {
			return err
		}
		if s.held.Marks != marks {
			return errOvertaken
		}
		if s.held.Site == "" { // Redis has nothing of the site, so nothing to lose
			s.seen = marks
			return nil
		}
	}
	ok, err := s.numbers.MarkArchived(ctx, marks)
	if err != nil {
		return err
	}
	if !ok {
		return errOvertaken
	}
	s.held.Marks.Archived++
	s.seen = s.held.Marks
	return nil
}
