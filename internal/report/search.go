package report

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/tally/tally/internal/rules"
	"github.com/tally/tally/store"
)

func (s Site) search(ctx context.Context, rules *rules.Rules, q Query) (paths []string, total int, err error) {
	pages, err := s.matching(ctx, rules, q)
	if err != nil {
		return nil, 0, err
	}
	if err := s.sort(ctx, pages, q); err != nil {
		return nil, 0, err
	}
	total = len(pages)
	return store.PathsOf(pages[min(q.Offset, total):min(q.Offset+q.Limit, total)]), total, nil
}

// matching lists the pages that pass the query's filters. Its scans run together,
// so that Redis works on one while the reply to another is decoded.
func (s Site) matching(ctx context.Context, rules *rules.Rules, q Query) ([]store.Score, error) {
	matches := func(text string) bool { return strings.Contains(strings.ToLower(text), q.Search) }
	var (
		scans            errgroup.Group
		pages            []store.Score
		titled, unlisted map[string]bool
	)
	scans.Go(func() (err error) {
		pages, err = s.numbers().Listing(ctx)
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
	return slices.DeleteFunc(pages, func(page store.Score) bool {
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

// sort takes pages in order of path, and with their views for a score.
func (s Site) sort(ctx context.Context, pages []store.Score, q Query) error {
	if q.Sort == "uniques" || q.Sort == "reactions" {
		records, err := s.numbers().Records(ctx, store.PathsOf(pages))
		if err != nil {
			return err
		}
		figures := []string{"uniques"}
		if q.Sort == "reactions" {
			figures = s.Config.Reactions.Names()
		}
		for i, record := range records {
			pages[i].Score = 0
			for _, figure := range figures {
				pages[i].Score += record.Get(figure)
			}
		}
	}
	if q.Sort != "path" {
		slices.SortFunc(pages, func(a, b store.Score) int {
			return cmp.Or(cmp.Compare(a.Score, b.Score), strings.Compare(a.Path, b.Path))
		})
	}
	if !q.Ascending {
		slices.Reverse(pages)
	}
	return nil
}
