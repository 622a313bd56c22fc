package store

import (
	"cmp"
	"context"
	"slices"

	"github.com/tally/tally/store/conn"
	"github.com/tally/tally/store/record"
)

// Ranking says how pages are scored.
type Ranking struct {
	By Metric
	// Weights multiply the scores of today, yesterday and so on. None means all time.
	Weights []float64
	// Keep picks the pages that take part.
	Keep func(path string) bool
	// WithHidden keeps the pages that the owner has hidden too.
	WithHidden bool
	// Kinds are the reactions on offer, or nil for all. A page that holds others scores at most what these add up to.
	Kinds []string
}

// Ranked is a page in a ranking.
type Ranked struct {
	Path   string
	Score  float64
	Record record.Record // from Top, only how the page was named
	Title  Title
}

// IsUnlisted reports whether the site's own answer keeps the page out of public rankings.
// A 404 does not if some callers name the page by a bare slug: the site need not know it by that name.
func (r Ranked) IsUnlisted() bool {
	return r.Title.Unlisted != "" && (r.Title.Unlisted != "404" || !r.Record.NamedBySlug())
}

// Top returns the first pages whose score is above 0, with their titles. Ties come in descending order of path.
func (n *Numbers) Top(ctx context.Context, ranking Ranking, count int) (top []Ranked, err error) {
	ctx, cancel := conn.Bounded(ctx)
	defer cancel()
	err = n.withState(ctx, func(state *siteState) error {
		if top, err = n.rank(ctx, state, ranking, count); err != nil {
			return err
		}
		return n.describeFromMemory(ctx, state, top)
	})
	n.payBill(ctx, manyUnbilled)
	return top, err
}

func (n *Numbers) rank(ctx context.Context, state *siteState, ranking Ranking, count int) ([]Ranked, error) {
	keep := func(page scored) bool {
		if page.score <= 0 || !ranking.Keep(page.path) {
			return false
		}
		_, hidden := state.overrides.Hides(page.path)
		return !hidden || ranking.WithHidden
	}
	isRemoved := func(name string) bool {
		return record.Ranks(name) && ranking.Kinds != nil && !slices.Contains(ranking.Kinds, name)
	}
	for depth := count; ; depth *= 8 {
		best, offer := &leaders{count: depth, keep: keep}, n.offerAllTime
		if len(ranking.Weights) > 0 {
			offer = n.offerDays
		}
		site, err := offer(ctx, state, ranking, best)
		top := best.sorted()
		if err != nil || len(top) == 0 || ranking.By != Reactions || site.Figures().Sum(isRemoved) == 0 {
			return mapped(top, scored.ranked), err
		}

		records, err := n.Records(ctx, mapped(top, func(page scored) string { return page.path }))
		lowered := &leaders{count: count, keep: keep}
		for i, page := range records {
			if figures := page.Figures(); figures.Sum(isRemoved) > 0 {
				lowered.offer(scored{top[i].path, min(top[i].score, float64(figures.Sum(record.Ranks)-figures.Sum(isRemoved)))})
			} else {
				lowered.offer(top[i])
			}
		}
		// Scores only fell, so no page further down can pass one that is still level with the last.
		if kept := lowered.sorted(); err != nil || len(top) < depth || (len(kept) == count && byRank(kept[count-1], top[depth-1]) <= 0) {
			return mapped(kept, scored.ranked), err
		}
	}
}

// scored is a page with its weighted score. It is small, since there may be one for every page.
type scored struct {
	path  string
	score float64
}

func (s scored) ranked() Ranked { return Ranked{Path: s.path, Score: s.score} }

// byRank is the order of a reversed sorted set.
func byRank(a, b scored) int {
	if a.score != b.score {
		return cmp.Compare(b.score, a.score)
	}
	return cmp.Compare(b.path, a.path)
}

// leaders keeps the best of the pages that it is offered, without sorting them all.
type leaders struct {
	count int
	keep  func(scored) bool
	pages []scored
	bar   *scored // what a page must beat, once there are enough
}

func (l *leaders) offer(page scored) {
	if (l.bar != nil && byRank(page, *l.bar) > 0) || !l.keep(page) {
		return
	}
	if l.pages = append(l.pages, page); len(l.pages) > 2*l.count {
		l.bar = new(l.sorted()[l.count-1])
	}
}

func (l *leaders) sorted() []scored {
	slices.SortFunc(l.pages, byRank)
	l.pages = l.pages[:min(l.count, len(l.pages))]
	return l.pages
}
