package archive

import (
	"context"
	"slices"
	"strings"

	"github.com/tally/tally/store"
)

// settleAbsent deals with the archived pages that Redis does not have: each was merged, lost or deleted.
func (s *lockedSite) settleAbsent(ctx context.Context, snapshot *store.Snapshot) error {
	var path string
	var absent []string
	err := s.each(ctx, []any{&path}, func() {
		if _, held := slices.BinarySearchFunc(snapshot.Pages, path, comparePath); !held {
			absent = append(absent, path)
		}
	}, "SELECT path FROM tally_pages WHERE site = ?", s.name)
	if err != nil {
		return err
	}
	for paths := range slices.Chunk(absent, batch) {
		pages, err := s.readPages(ctx, paths)
		if err != nil {
			return err
		}
		var gone []string
		for _, p := range pages {
			if target := snapshot.Rules.Resolve(p.path); target != p.path {
				if err := s.merge(ctx, p, target); err != nil {
					return err
				}
			} else if p.account().whollyLost() {
				continue
			}
			gone = append(gone, p.path)
		}
		if err := s.drop(ctx, gone, pagesTable, reactionsTable, pageDaysTable); err != nil {
			return err
		}
	}
	return nil
}

func comparePath(entry store.Entry, path string) int { return strings.Compare(entry.Path, path) }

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
