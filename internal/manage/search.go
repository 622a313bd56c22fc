package manage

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

// search returns the rows that the query asks for, and how many pages pass its filters. Its scans run together,
// so that Redis works on one while the reply to another is decoded.
func (m Manager) search(ctx context.Context, overrides *page.Overrides, q TableQuery) (paths []string, total int, err error) {
	matches := func(text string) bool { return strings.Contains(strings.ToLower(text), q.Search) }
	var (
		scans            errgroup.Group
		pages            []store.Entry
		titled, unlisted map[string]bool
	)
	scans.Go(func() (err error) {
		pages, err = m.numbers().Pages(ctx, nil)
		return err
	})
	if q.Search != "" {
		scans.Go(func() (err error) {
			titled, err = m.numbers().PathsByTitle(ctx, func(title store.Title) bool { return matches(title.Text) })
			return err
		})
	}
	if q.Unranked {
		scans.Go(func() (err error) {
			unlisted, err = m.unlisted(ctx)
			return err
		})
	}
	if err := scans.Wait(); err != nil {
		return nil, 0, err
	}
	pages = slices.DeleteFunc(pages, func(page store.Entry) bool {
		if !titled[page.Path] && !matches(page.Path) {
			return true
		}
		return q.Unranked && !unlisted[page.Path] && m.keptOut(overrides, page.Path) == nil
	})
	total = len(pages)
	return store.PathsOf(m.sort(pages, q)[min(q.Offset, total):min(q.Offset+q.Limit, total)]), total, nil
}

// unlisted finds the pages that stay out of public rankings for what the blog answered when asked for their titles,
// such as a 404 or noindex.
func (m Manager) unlisted(ctx context.Context) (map[string]bool, error) {
	paths, err := m.numbers().PathsByTitle(ctx, func(title store.Title) bool { return title.Unlisted != "" })
	if err != nil {
		return nil, err
	}
	pages, err := m.numbers().Describe(ctx, slices.Collect(maps.Keys(paths)))
	for _, page := range pages {
		paths[page.Path] = page.IsUnlisted() // a 404 does not unlist a page that is named by a slug
	}
	return paths, err
}

// sort orders pages as the query asks, and those that tie by path.
func (m Manager) sort(pages []store.Entry, q TableQuery) []store.Score {
	figures := map[string][]string{"views": {record.Views}, "uniques": {record.Uniques}, "reactions": m.Config.Reactions.Names()}[q.Sort]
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
