package store

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	// openDays may still change: today, and yesterday for a write that crossed midnight.
	openDays = 2
	// searchBudget is how many members a search of every day may read or look up, which takes about 30 ms.
	searchBudget = 50_000
)

// topOfLargeDays ranks days that are too large for Redis to add up.
//
// Real traffic has a few pages far ahead, which a short search finds. When scores are
// even, or the query reaches deep, the days that are over are added up once, in
// steps, and that sum serves all instances until midnight or the owner's next edit.
func (s *Site) topOfLargeDays(ctx context.Context, days daySets, ranking Ranking, n int) ([]Ranked, error) {
	if len(days.Keys) <= openDays {
		return s.topByThreshold(ctx, days.ZStore, ranking, n, unlimited)
	}
	over := redis.ZStore{Keys: days.Keys[openDays:], Weights: days.Weights[openDays:]}
	sum := s.keys.past(fmt.Sprintf("%08x", crc32.ChecksumIEEE(fmt.Append(nil, over, days.version))))
	summed, err := readFor(ctx, s.store.link, func(ctx context.Context, c redis.Cmdable) (int64, error) {
		return c.Exists(ctx, sum).Result()
	})
	if err != nil {
		return nil, err
	}
	if summed == 0 {
		if top, err := s.topByThreshold(ctx, days.ZStore, ranking, n, searchBudget); !errors.Is(err, errOverBudget) {
			return top, err
		}
		// It goes on if this reader cannot wait, so that the next need not.
		adding := s.summing.DoChan(sum, func() (any, error) {
			ctx := ForOwner(context.WithoutCancel(ctx))
			if outdated, known := s.lastSums.Swap(fmt.Sprint(ranking.By, ranking.Weights), sum); known && outdated != sum {
				_ = s.store.link.dropKeys(ctx, outdated.(string)) // if not, it expires
			}
			return nil, s.addUp(ctx, over, sum)
		})
		select {
		case <-ctx.Done():
			return nil, unavailable(ctx.Err())
		case done := <-adding:
			if done.Err != nil {
				return nil, done.Err
			}
		}
	}
	return s.topByThreshold(ctx, redis.ZStore{
		Keys:    append(slices.Clone(days.Keys[:openDays]), sum),
		Weights: append(slices.Clone(days.Weights[:openDays]), 1),
	}, ranking, n, unlimited)
}

// addUp is ZUNIONSTORE in steps that are short enough not to hold Redis.
func (s *Site) addUp(ctx context.Context, sets redis.ZStore, key string) error {
	sums := map[string]float64{}
	for i := range sets.Keys {
		for from, more := 0, true; more; from += chunk {
			stretches, err := s.readDown(ctx, sets.Keys[i:i+1], from, chunk)
			if err != nil {
				return err
			}
			for _, member := range stretches[0] {
				page := rankedOf(member)
				sums[page.Path] += sets.Weights[i] * page.Score
			}
			more = len(stretches[0]) == chunk
		}
	}

	draft := key + ":" + s.store.instance
	paths := append(slices.Collect(maps.Keys(sums)), "/") // never empty, so that the key exists
	err := s.store.link.writeChunks(ctx, paths, func(ctx context.Context, c redis.Cmdable, paths []string) error {
		pipeline := c.Pipeline()
		pipeline.ZAdd(ctx, draft, mapped(paths, func(path string) redis.Z { return redis.Z{Member: path, Score: sums[path]} })...)
		pipeline.Expire(ctx, draft, 25*time.Hour)
		_, err := pipeline.Exec(ctx)
		return err
	})
	if err != nil {
		return err
	}
	return s.store.link.write(ctx, func(ctx context.Context, c redis.Cmdable) error { return c.Rename(ctx, draft, key).Err() })
}
