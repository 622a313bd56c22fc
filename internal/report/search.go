package report

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/record"
)

func (s Site) search(ctx context.Context, rules *page.Overrides, q Query) (paths []string, total int, err error) {
	pages, err := s.matching(ctx, rules, q)
	if err != nil {
		return nil, 0, err
	}
	sorted := s.sort(pages, q)
	total = len(pages)
	return store.PathsOf(sorted[min(q.Offset, total):min(q.Offset+q.Limit, total)]), total, nil
}

// matching lists the pages that pass the query's filters. Its scans run together,
// so that Redis works on one while the reply to another is decoded.
func (s Site) matching(ctx context.Context, rules *page.Overrides, q Query) ([]store.Entry, error) {
	matches := func(text string) bool { return strings.Contains(strings.ToLower(text), q.Search) }
	var (
		scans            errgroup.Group
		pages            []store.Entry
		titled, unlisted map[string]bool
	)
	scans.Go(func() (err error) {
		pages, err = s.numbers().Pages(ctx, nil)
		return err
	})
	if q.Search != "" {
		scans.Go(func() (err error) {
			titled, err = s.numbers().PathsByTitle(ctx, func(title store.Title) bool { return matches(title.Text) })
			return err
		})
	}
	if q.Unranked {
		scans.Go(func() (err error) {
			unlisted, err = s.unlisted(ctx)
			return err
		})
	}
	if err := scans.Wait(); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(pages, func(page store.Entry) bool {
		if !titled[page.Path] && !matches(page.Path) {
			return true
		}
		return q.Unranked && !unlisted[page.Path] && s.keptOut(rules, page.Path) == nil
	}), nil
}

// unlisted tells the pages that the site's own answers keep out of public rankings.
func (s Site) unlisted(ctx context.Context) (map[string]bool, error) {
	paths, err := s.numbers().PathsByTitle(ctx, func(title store.Title) bool { return title.Unlisted != "" })
	if err != nil {
		return nil, err
	}
	pages, err := s.numbers().Describe(ctx, slices.Collect(maps.Keys(paths)))
	for _, page := range pages {
		paths[page.Path] = page.IsUnlisted() // which depends on the record too
	}
	return paths, err
}

// sort takes pages in order of path.
func (s Site) sort(pages []store.Entry, q Query) []store.Score {
	figures := map[string][]string{"views": {record.Views}, "uniques": {record.Uniques}, "reactions": s.Config.Reactions.Names()}[q.Sort]
	sorted := make([]store.Score, len(pages))
	for i, page := range pages {
		sorted[i].Path = page.Path
		for _, figure := range figures {
			sorted[i].Score += page.Record.Get(figure)
		}
	}
	slices.SortFunc(sorted, func(a, b store.Score) int {
		return cmp.Or(cmp.Compare(a.Score, b.Score), strings.Compare(a.Path, b.Path))
	})
	if !q.Ascending {
		slices.Reverse(sorted)
	}
	return sorted
}
