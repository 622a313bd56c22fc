package manage

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/tally/tally/internal/refusal"
)

const maxRows = 100

// TableQuery picks rows from the table of a site's pages.
type TableQuery struct {
	Search        string // in a path or title, in any case
	Sort          string // views (the default), uniques, reactions or path
	Ascending     bool
	Unranked      bool // only pages that stay out of public rankings
	Offset, Limit int
}

// PageTable is the rows that were asked for, and how many pages match in all.
type PageTable struct {
	Total int          `json:"total"`
	Pages []ListedPage `json:"pages"`
}

// Pages returns rows of the table. The default order, most viewed first, is read from the ranking.
// A search or another order reads all pages, at one Redis command for each ten thousand.
func (m Manager) Pages(ctx context.Context, q TableQuery) (table PageTable, err error) {
	q.Sort, q.Search = cmp.Or(q.Sort, "views"), strings.ToLower(norm.NFC.String(strings.TrimSpace(q.Search)))
	if !slices.Contains([]string{"views", "uniques", "reactions", "path"}, q.Sort) {
		return table, refusal.Mistake("sort must be views, uniques, reactions or path")
	}
	if q.Limit < 1 || q.Limit > maxRows || q.Offset < 0 || q.Offset > math.MaxInt32 {
		return table, refusal.Mistake("limit must be from 1 to %d, and offset 0 or more", maxRows)
	}
	overrides, err := m.numbers().Overrides(ctx)
	if err != nil {
		return table, err
	}
	var paths []string
	if q.Sort == "views" && !q.Ascending && !q.Unranked && q.Search == "" {
		paths, table.Total, err = m.mostViewed(ctx, q)
	} else {
		paths, table.Total, err = m.search(ctx, overrides, q)
	}
	if err == nil {
		table.Pages, err = m.rows(ctx, overrides, paths)
	}
	return table, err
}

func (m Manager) mostViewed(ctx context.Context, q TableQuery) (paths []string, total int, err error) {
	if total, err = m.numbers().PageCount(ctx); err == nil {
		paths, err = m.numbers().MostViewed(ctx, q.Offset, q.Limit)
	}
	return paths, total, err
}
