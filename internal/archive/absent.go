package archive

import (
	"context"
	"slices"

	"github.com/tally/tally/store"
)

// dayParts is how much of each day's total some pages had in Redis.
type dayParts map[ranking]int64

// settleAbsent deals with the archived pages that Redis does not have: each was merged, lost or deleted.
func (s *lockedSite) settleAbsent(ctx context.Context) (deleted dayParts, err error) {
	deleted = dayParts{}
	return deleted, s.walk(ctx, func(paths []string) error {
		absent, err := s.absentAmong(ctx, paths)
		if err != nil {
			return err
		}
		for paths := range slices.Chunk(absent, batch) {
			if err := s.retire(ctx, paths, deleted); err != nil {
				return err
			}
		}
		return nil
	}, "SELECT path FROM tally_pages WHERE site = ?", s.name)
}

func (s *lockedSite) absentAmong(ctx context.Context, paths []string) (absent []string, err error) {
	records, err := s.numbers.Records(ctx, paths)
	for i, record := range records {
		if record == "" {
			absent = append(absent, paths[i])
		}
	}
	return absent, err
}

// retire merges or drops one batch of absent pages, and keeps those that were lost.
func (s *lockedSite) retire(ctx context.Context, paths []string, deleted dayParts) error {
	pages, err := s.readPages(ctx, paths)
	if err != nil {
		return err
	}
	var merged, gone []string
	for _, p := range pages {
		switch target := s.held.Rules.Resolve(p.path); {
		case target != p.path && s.fits(target): // if the target has been deleted since, the next pass drops it
			if err := s.merge(ctx, p, target); err != nil {
				return err
			}
			merged = append(merged, p.path)
		case !p.account().whollyLost():
			gone = append(gone, p.path)
		}
	}
	if err := s.addDayParts(ctx, deleted, gone); err != nil {
		return err
	}
	return s.drop(ctx, append(merged, gone...), pagesTable, reactionsTable, pageDaysTable)
}

func (s *lockedSite) addDayParts(ctx context.Context, to dayParts, paths []string) error {
	if len(paths) == 0 {
		return nil
	}
	var metric, day string
	var held int64
	clause, args := among(paths, s.name)
	return s.each(ctx, []any{&metric, &day, &held}, func() { to[ranking{store.Metric(metric), store.Day(day)}] += held },
		"SELECT metric, "+dayAsText+", total - lost FROM tally_page_days WHERE site = ?"+clause, args...)
}

// merge adds a page's figures and days to another's. Settling the target then keeps
// the lost parts and the old days, and takes the rest from Redis.
func (s *lockedSite) merge(ctx context.Context, from pageRow, target string) error {
	pages, err := s.readPages(ctx, []string{target})
	if err != nil {
		return err
	}
	into := pages[target]
	figures := into.account()
	figures.add(from.account())
	into.path = target
	into.slug, _ = s.namer.Slug(target)
	if err := s.writePages(ctx, []pageRow{into.with(figures)}); err != nil {
		return err
	}

	var metric, day string
	var sum figure
	var rows [][]any
	err = s.each(ctx, []any{&metric, &day, &sum.total, &sum.lost},
		func() { rows = append(rows, []any{s.name, metric, day, target, sum.total, sum.lost}) },
		"SELECT metric, "+dayAsText+", SUM(total), SUM(lost) FROM tally_page_days WHERE site = ? AND path IN (?, ?) GROUP BY metric, day",
		s.name, from.path, target)
	if err != nil {
		return err
	}
	return s.put(ctx, pageDaysTable, rows...)
}
