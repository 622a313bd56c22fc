package report

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/tally/tally/internal/rules"
	"github.com/tally/tally/store"
)

const maxRows = 100

// Query picks a stretch of the table.
type Query struct {
	Search        string // in a path or title, in any case
	Sort          string // views (the default), uniques, reactions or path
	Ascending     bool
	Unranked      bool // only pages that stay out of public rankings
	Offset, Limit int
}

// Table is a stretch of the pages that match.
type Table struct {
	Total int    `json:"total"`
	Pages []Page `json:"pages"`
}

// Pages answers the first screen from the ranking. A search or another order reads
// the list of all pages, at one command for each ten thousand.
func (s Site) Pages(ctx context.Context, q Query) (table Table, err error) {
	q.Sort, q.Search = cmp.Or(q.Sort, "views"), strings.ToLower(norm.NFC.String(strings.TrimSpace(q.Search)))
	if !slices.Contains([]string{"views", "uniques", "reactions", "path"}, q.Sort) {
		return table, errors.New("sort must be views, uniques, reactions or path")
	}
	if q.Limit < 1 || q.Limit > maxRows || q.Offset < 0 || q.Offset > math.MaxInt32 {
		return table, fmt.Errorf("limit must be from 1 to %d, and offset 0 or more", maxRows)
	}
	rules, err := s.numbers().Rules(ctx)
	if err != nil {
		return table, err
	}
	var paths []string
	if q.Sort == "views" && !q.Ascending && !q.Unranked && q.Search == "" {
		paths, table.Total, err = s.mostViewed(ctx, q)
	} else {
		paths, table.Total, err = s.search(ctx, rules, q)
	}
	if err == nil {
		table.Pages, err = s.rows(ctx, rules, paths)
	}
	return table, err
}

func (s Site) mostViewed(ctx context.Context, q Query) (paths []string, total int, err error) {
	if total, err = s.numbers().PageCount(ctx); err == nil {
		paths, err = s.numbers().MostViewed(ctx, q.Offset, q.Limit)
	}
	return paths, total, err
}

func (s Site) search(ctx context.Context, rules *rules.Rules, q Query) (paths []string, total int, err error) {
	pages, err := s.numbers().Listing(ctx)
	if err != nil {
		return nil, 0, err
	}
	if q.Search != "" {
		matches := func(text string) bool { return strings.Contains(strings.ToLower(text), q.Search) }
		if pages, err = s.filter(ctx, pages, matches, func(title store.Title) bool { return matches(title.Text) }); err != nil {
			return nil, 0, err
		}
	}
	if q.Unranked {
		keptOut := func(path string) bool { return s.keptOut(rules, path) != nil }
		if pages, err = s.filter(ctx, pages, keptOut, func(title store.Title) bool { return title.Unlisted != "" }); err != nil {
			return nil, 0, err
		}
	}
	if err := s.sort(ctx, pages, q); err != nil {
		return nil, 0, err
	}
	return store.PathsOf(pages[min(q.Offset, len(pages)):min(q.Offset+q.Limit, len(pages))]), len(pages), nil
}

// filter keeps the pages that pass either test.
func (s Site) filter(
	ctx context.Context, pages []store.Score, byPath func(string) bool, byTitle func(store.Title) bool,
) ([]store.Score, error) {
	passed, err := s.numbers().PathsByTitle(ctx, byTitle)
	return slices.DeleteFunc(pages, func(page store.Score) bool { return !passed[page.Path] && !byPath(page.Path) }), err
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
		slices.SortFunc(pages, func(a, b store.Score) int { return cmp.Or(cmp.Compare(a.Score, b.Score), cmp.Compare(a.Path, b.Path)) })
	}
	if !q.Ascending {
		slices.Reverse(pages)
	}
	return nil
}
