package archive

import (
	"context"
	"slices"

	"github.com/tally/tally/store"
)

// shares is how much of each day's total some pages had in Redis.
type shares map[ranking]int64

// settleAbsent deals with the archived pages that Redis does not have: each was merged, lost or deleted.
func (s *lockedSite) settleAbsent(ctx context.Context) (deleted shares, err error) {
	deleted = shares{}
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
func (s *lockedSite) retire(ctx context.Context, paths []string, deleted shares) error {
	pages, err := s.readPages(ctx, paths)
	if err != nil {
		return err
	}
	deletedTargets, err := s.deletedTargets(ctx, paths)
	if err != nil {
		return err
	}
	var merged, gone []string
	for _, p := range pages {
		switch target, lost := s.held.Rules.Resolve(p.path), p.account().whollyLost(); {
		case target != p.path && (lost || !slices.Contains(deletedTargets, target)):
			if err := s.merge(ctx, p, target); err != nil {
				return err
			}
			merged = append(merged, p.path)
		case !lost: // deleted, by itself or with the page that it was merged into
			gone = append(gone, p.path)
		}
	}
	if err := s.addShares(ctx, deleted, gone); err != nil {
		return err
	}
	return s.drop(ctx, append(merged, gone...), pagesTable, reactionsTable, pageDaysTable)
}

// deletedTargets returns the pages that some of these were merged into, and that have been deleted since.
func (s *lockedSite) deletedTargets(ctx context.Context, paths []string) ([]string, error) {
	var targets []string
	for _, path := range paths {
		if target := s.held.Rules.Resolve(path); target != path {
			targets = append(targets, target)
		}
	}
	if len(targets) == 0 || s.mergedTwice() { // the counts may be on their way through a third page
		return nil, nil
	}
	return s.absentAmong(ctx, targets)
}

func (s *lockedSite) addShares(ctx context.Context, to shares, paths []string) error {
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
