package store

import (
	"cmp"
	"context"
	"slices"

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
	// KeepsFew is a hint that Keep may pick very few.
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
		if top, err = s.rank(ctx, ranking.under(setup.rules), n); err != nil {
			return err
		}
		return s.describe(ctx, setup, top)
	})
	return top, err
}

func (r Ranking) under(rules *rules.Rules) Ranking {
	if keep := r.Keep; !r.WithHidden {
		r.Keep = func(path string) bool {
			if !keep(path) {
				return false
			}
			_, hidden := rules.Hides(path)
			return !hidden
		}
	}
	return r
}

func (s *Site) rank(ctx context.Context, ranking Ranking, n int) ([]Ranked, error) {
	alone := func(key string) ([]Ranked, error) {
		return s.newSearch(redis.ZStore{Keys: []string{key}, Weights: []float64{1}}, ranking, n).run(ctx)
	}
	switch len(ranking.Weights) {
	case 0:
		return alone(s.keys.allTime(ranking.By))
	case 1:
		return alone(s.keys.day(ranking.By, s.store.Today()))
	}
	days, err := s.daysOf(ctx, ranking)
	switch {
	case err != nil:
		return nil, err
	case days.members <= smallUnion:
		return s.topOfUnion(ctx, days.ZStore, ranking.Keep, n)
	}
	return s.topOfLargeDays(ctx, days, ranking, n)
}

// daySets is the days of a ranking, today first.
type daySets struct {
	redis.ZStore
	members int64  // at most
	version string // changes if the days that are over do
}

func (s *Site) daysOf(ctx context.Context, ranking Ranking) (daySets, error) {
	days := daySets{ZStore: redis.ZStore{Weights: ranking.Weights}}
	fields := []string{fieldEpoch, fieldEdits, fieldPages}
	for _, day := range s.store.LastDays(len(ranking.Weights)) {
		days.Keys, fields = append(days.Keys, s.keys.day(ranking.By, day)), append(fields, dayField(ranking.By, day))
	}
	values, err := s.fields(ctx, fields...)
	if err != nil {
		return days, err
	}
	days.version = values[0] + "/" + values[1]
	for _, total := range values[3:] {
		days.members += min(number(values[2]), number(total))
	}
	return days, nil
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
