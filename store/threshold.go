package store

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/redis/go-redis/v9"
)

// chunk is the most members that one command reads.
const chunk = 5000

const unlimited = math.MaxInt

var errOverBudget = errors.New("the search went too deep")

// topByThreshold finds the exact top n of a sum of sorted sets without adding
// them up in full (Fagin's threshold algorithm). It reads down all the sets in
// step, scores each page it meets, and stops when no page further down could
// displace the nth. It gives up before it reads and looks up more members than its budget.
func (s *Site) topByThreshold(ctx context.Context, sets redis.ZStore, ranking Ranking, n, budget int) ([]Ranked, error) {
	var top []Ranked
	met := map[string]bool{}
	const spare = 20 // for the home page and others that keep leaves out
	first := min(n+spare, chunk)
	if ranking.KeepsFew {
		first = max(first, chunk/len(sets.Keys))
	}
	for from, count := 0, first; ; from, count = from+count, min(4*count, chunk) {
		if budget -= count * len(sets.Keys); budget < 0 {
			return nil, errOverBudget
		}
		stretches, err := s.readDown(ctx, sets.Keys, from, count)
		if err != nil {
			return nil, err
		}
		var found []Ranked
		var ceiling Ranked // the best that a page not yet met can do
		for i, members := range stretches {
			for _, member := range members {
				if page := rankedOf(member); !met[page.Path] && ranking.Keep(page.Path) {
					met[page.Path] = true
					found = append(found, page)
				}
			}
			if len(members) == count && members[count-1].Score > 0 {
				last := rankedOf(members[count-1])
				ceiling.Score += sets.Weights[i] * last.Score
				if ceiling.Path == "" || last.Path < ceiling.Path {
					ceiling.Path = last.Path
				}
			}
		}
		if len(sets.Keys) > 1 {
			if budget -= len(found) * len(sets.Keys); budget < 0 {
				return nil, errOverBudget
			}
			if err := s.sumScores(ctx, sets, found); err != nil {
				return nil, err
			}
		}
		top = best(append(top, found...), n)
		if ceiling.Score == 0 || (len(top) == n && byRank(top[n-1], ceiling) <= 0) {
			return top, nil
		}
	}
}

// readDown reads the same stretch of each set, best first.
func (s *Site) readDown(ctx context.Context, keys []string, from, count int) ([][]redis.Z, error) {
	return each(ctx, s.store.link, keys, func(ctx context.Context, p redis.Pipeliner, key string) reply[[]redis.Z] {
		return p.ZRevRangeWithScores(ctx, key, int64(from), int64(from+count-1))
	})
}

// sumScores sets each page's score to its weighted sum over the sets.
func (s *Site) sumScores(ctx context.Context, sets redis.ZStore, pages []Ranked) error {
	for pages := range slices.Chunk(pages, chunk) {
		paths := pathsOf(pages)
		scores, err := each(ctx, s.store.link, sets.Keys, func(ctx context.Context, p redis.Pipeliner, key string) reply[[]float64] {
			return p.ZMScore(ctx, key, paths...)
		})
		if err != nil {
			return err
		}
		for i := range pages {
			pages[i].Score = 0
			for set, weight := range sets.Weights {
				pages[i].Score += weight * scores[set][i]
			}
		}
	}
	return nil
}
