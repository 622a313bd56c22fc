package ranking

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/internal/reaction"
	"github.com/tally/tally/internal/site"
	"github.com/tally/tally/store"
)

// The bounds of a query.
const (
	DefaultLimit = 10
	maxLimit     = 100
	maxOffset    = 10_000
)

// periods gives the weight of today, yesterday and so on. Trending about halves
// every two days, in 64ths, which floating point adds up without rounding.
var periods = map[string][]float64{
	"all":      nil,
	"day":      {1},
	"week":     slices.Repeat([]float64{1}, 7),
	"month":    slices.Repeat([]float64{1}, 30),
	"trending": {1, 45. / 64, 32. / 64, 23. / 64, 16. / 64, 11. / 64, 8. / 64},
}

// Query asks for a stretch of a ranking.
type Query struct {
	By            store.Metric
	Period        string
	Prefix        string
	Limit, Offset int
	Titled        bool // only pages with a title
}

// Checked fills in the defaults, or says what is wrong.
func (q Query) Checked() (_ Query, err error) {
	q.By, q.Period = cmp.Or(q.By, store.Views), cmp.Or(q.Period, "all")
	if _, known := periods[q.Period]; !known {
		return q, errors.New("period must be all, day, week, month or trending")
	}
	switch {
	case q.By != store.Views && q.By != store.Reactions:
		return q, errors.New("by must be views or reactions")
	case q.Limit < 1 || q.Limit > maxLimit:
		return q, fmt.Errorf("limit must be from 1 to %d", maxLimit)
	case q.Offset < 0 || q.Offset > maxOffset:
		return q, fmt.Errorf("offset must be from 0 to %d", maxOffset)
	case q.Prefix != "":
		q.Prefix, err = page.Prefix(q.Prefix)
		q.Prefix = strings.Clone(q.Prefix) // it is cached, and may be a small part of a large request
	}
	return q, err
}

func (q Query) spansDays() bool { return len(periods[q.Period]) > 1 }

// HasPrefix reports whether a page is in the part of the site that the query is about.
func (q Query) HasPrefix(path string) bool { return strings.HasPrefix(path, q.Prefix) }

// isHead reports whether a page is the folder that the query is about, such as /posts/, which lists the others.
func (q Query) isHead(path string) bool { return path == q.Prefix && strings.HasSuffix(path, "/") }

// Ranking is the store's ranking for a checked query, without the home page or the page that heads the prefix.
func (q Query) Ranking(site *site.Site, kinds reaction.Kinds) store.Ranking {
	return store.Ranking{
		By:      q.By,
		Weights: periods[q.Period],
		Keep:    func(path string) bool { return q.HasPrefix(path) && !q.isHead(path) && !site.IsHome(path) },
		Kinds:   kinds.Names(),
	}
}
