package manage

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/internal/refusal"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/record"
)

const maxRows = 100

// TableQuery picks rows from the table of a site's pages.
type TableQuery struct {
	Search        string // part of a path or title, in any case; or a page's address
	Period        Period // adds its figures to each row, and is what views and reactions are sorted by
	Sort          string // views (the default), uniques, reactions or path
	Ascending     bool
	Unranked      bool // only pages that stay out of public rankings
	Offset, Limit int
}

// PageTable is the rows that were asked for, and how many pages match in all.
type PageTable struct {
	Total int          `json:"total"`
	Pages []ListedPage `json:"pages"`
	// Titles is set if the filters depend on titles, which may not all have been read.
	Titles *TitleProgress `json:"titles,omitempty"`
}

// Pages returns rows of the table. The default order, most viewed of all time first, is read from the ranking.
// A search, a period or another order reads all pages, at one Redis command for each ten thousand.
func (m Manager) Pages(ctx context.Context, q TableQuery) (table PageTable, err error) {
	q.Sort, q.Search = cmp.Or(q.Sort, "views"), strings.TrimSpace(q.Search)
	if !slices.Contains([]string{"views", "uniques", "reactions", "path"}, q.Sort) {
		return table, refusal.Mistake("sort must be views, uniques, reactions or path")
	}
	if q.Limit < 1 || q.Limit > maxRows || q.Offset < 0 || q.Offset > math.MaxInt32 {
		return table, refusal.Mistake("limit must be from 1 to %d, and offset 0 or more", maxRows)
	}
	if q.Period != (Period{}) {
		if err := m.requireKept(q.Period); err != nil {
			return table, err
		}
	}
	overrides, err := m.numbers().Overrides(ctx)
	if err != nil {
		return table, err
	}
	var paths []string
	if q.Sort == "views" && !q.Ascending && !q.Unranked && q.Search == "" && q.Period == (Period{}) {
		paths, table.Total, err = m.mostViewed(ctx, q)
	} else {
		paths, err = m.filterAndSort(ctx, overrides, q, &table)
	}
	if err == nil {
		table.Pages, err = m.rows(ctx, overrides, paths, q.Period)
	}
	return table, err
}

func (m Manager) mostViewed(ctx context.Context, q TableQuery) (paths []string, total int, err error) {
	if total, err = m.numbers().PageCount(ctx); err == nil {
		paths, err = m.numbers().MostViewed(ctx, q.Offset, q.Limit)
	}
	return paths, total, err
}

// filterAndSort returns the paths of the rows, and fills in the rest of the table.
func (m Manager) filterAndSort(ctx context.Context, overrides *page.Overrides, q TableQuery, table *PageTable) ([]string, error) {
	pages, titles, err := m.search(ctx, overrides, q)
	if err != nil {
		return nil, err
	}
	table.Total, table.Titles = len(pages), titles
	inPeriod, err := m.scoresToSortBy(ctx, pages, q)
	if err != nil {
		return nil, err
	}
	return m.sort(pages, inPeriod, q)[min(q.Offset, len(pages)):min(q.Offset+q.Limit, len(pages))], nil
}

// scoresToSortBy returns enough of the pages' scores in the period to put the query's rows in order.
func (m Manager) scoresToSortBy(ctx context.Context, pages []store.Entry, q TableQuery) (map[string]int64, error) {
	metric, isDaily := map[string]store.Metric{"views": store.Views, "reactions": store.Reactions}[q.Sort]
	switch {
	case q.Period == (Period{}) || !isDaily:
		return map[string]int64{}, nil
	case q.Ascending:
		return m.numbers().TrailingScores(ctx, metric, q.Period.days(), m.sort(pages, nil, q), q.Offset+q.Limit)
	}
	return m.numbers().LeadingScores(ctx, metric, q.Period.days(), store.PathsOf(pages), q.Offset+q.Limit)
}

// sort orders pages by their scores in the period, then by their all-time figures, and then by path.
func (m Manager) sort(pages []store.Entry, inPeriod map[string]int64, q TableQuery) []string {
	type row struct {
		path              string
		inPeriod, allTime int64
	}
	figures := map[string][]string{"views": {record.Views}, "uniques": {record.Uniques}, "reactions": m.Config.Reactions.Names()}[q.Sort]
	rows := make([]row, len(pages))
	for i, page := range pages {
		rows[i] = row{path: page.Path, inPeriod: max(0, inPeriod[page.Path])}
		for _, figure := range figures {
			rows[i].allTime += page.Record.Get(figure)
		}
	}
	slices.SortFunc(rows, func(a, b row) int {
		return cmp.Or(cmp.Compare(a.inPeriod, b.inPeriod), cmp.Compare(a.allTime, b.allTime), strings.Compare(a.path, b.path))
	})
	if !q.Ascending {
		slices.Reverse(rows)
	}
	paths := make([]string, len(rows))
	for i, row := range rows {
		paths[i] = row.path
	}
	return paths
}
