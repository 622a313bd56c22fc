package store

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/internal/rules"
)

// smallUnion is the most members that Redis is asked to add up in one call, which takes it about 10 ms.
const smallUnion = 20_000

// Ranking says how pages are scored.
type Ranking struct {
	By Metric
	// Weights multiply the scores of today, yesterday and so on. None means all time.
	Weights []float64
	// Keep picks the pages that take part.
	Keep func(path string) bool
	// KeepsFew is a hint to read far down at once.
	KeepsFew bool
	// WithHidden keeps the pages that the owner has hidden too.
	WithHidden bool
}

// Ranked is a page in a ranking.
type Ranked struct {
	Path   string
	Score  float64
	Record Record
	Title  Title
}

// IsUnlisted reports whether the site's own answer keeps the page out of public rankings.
// A 404 does not if some callers name the page by a bare slug: the site need not know it by that name.
func (r Ranked) IsUnlisted() bool {
	return r.Title.Unlisted != "" && (r.Title.Unlisted != "404" || !r.Record.NamedBySlug())
}

// byRank is the order of a reversed sorted set.
func byRank(a, b Ranked) int {
	return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(b.Path, a.Path))
}

// Top returns the first n pages whose score is above 0. Ties come in descending order of path.
func (s *Site) Top(ctx context.Context, ranking Ranking, n int) (top []Ranked, err error) {
	ctx, cancel := bounded(ctx)
	defer cancel()
	err = s.withSetup(ctx, func(setup *setup) error {
		ranking := ranking.under(setup.rules)
		sets, small, err := s.setsOf(ctx, ranking)
		if err != nil {
			return err
		}
		if small {
			top, err = s.topOfUnion(ctx, sets, ranking.Keep, n)
		} else {
			top, err = s.topByThreshold(ctx, sets, ranking, n)
		}
		if err != nil {
			return err
		}
		return s.describe(ctx, setup, top)
	})
	return top, err
}

func (r Ranking) under(rules *rules.Rules) Ranking {
	if keep := r.Keep; !r.WithHidden {
		r.Keep = func(path string) bool {
			_, hidden := rules.Hides(path)
			return !hidden && keep(path)
		}
	}
	return r
}

// setsOf returns the sorted sets to add up, and whether Redis can do that quickly.
func (s *Site) setsOf(ctx context.Context, ranking Ranking) (sets redis.ZStore, small bool, err error) {
	if len(ranking.Weights) == 0 {
		return redis.ZStore{Keys: []string{s.keys.allTime(ranking.By)}, Weights: []float64{1}}, false, nil
	}
	sets.Weights = ranking.Weights
	totals := []string{fieldPages}
	for _, day := range s.store.LastDays(len(ranking.Weights)) {
		sets.Keys = append(sets.Keys, s.keys.day(ranking.By, day))
		totals = append(totals, dayField(ranking.By, day))
	}
	if len(sets.Keys) == 1 {
		return sets, false, nil
	}
	if totals, err = s.fields(ctx, totals...); err != nil {
		return sets, false, err
	}
	pages, _ := strconv.Atoi(totals[0])
	members := 0
	for _, total := range totals[1:] {
		counted, _ := strconv.Atoi(total)
		members += min(pages, counted)
	}
	return sets, members <= smallUnion, nil
}

func (s *Site) topOfUnion(ctx context.Context, sets redis.ZStore, keep func(string) bool, n int) ([]Ranked, error) {
	members, err := readFor(ctx, s.store.link, func(ctx context.Context, c redis.Cmdable) ([]redis.Z, error) {
		return c.ZUnionWithScores(ctx, sets).Result()
	})
	var pages []Ranked
	for _, member := range members {
		if page := rankedOf(member); keep(page.Path) {
			pages = append(pages, page)
		}
	}
	return best(pages, n), err
}

func rankedOf(member redis.Z) Ranked {
	path, _ := member.Member.(string)
	return Ranked{Path: path, Score: member.Score}
}

func best(pages []Ranked, n int) []Ranked {
	pages = slices.DeleteFunc(pages, func(page Ranked) bool { return page.Score <= 0 })
	slices.SortFunc(pages, byRank)
	return pages[:min(n, len(pages))]
}

func pathsOf(pages []Ranked) []string {
	return mapped(pages, func(page Ranked) string { return page.Path })
}
