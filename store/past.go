package store

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"
)

// openDays may still change: today, and yesterday for a write that crossed midnight.
const openDays = 2

// topOfLargeDays ranks days that are too large for Redis to add up.
//
// Real traffic has a few pages far ahead, which a short search finds. After a long one, as when
// scores are even or the query reaches deep, the days that are over are added up in the
// background. That sum serves all instances until midnight or the owner's next edit.
func (s *Site) topOfLargeDays(ctx context.Context, days daySets, ranking Ranking, n int) ([]Ranked, error) {
	if len(days.Keys) <= openDays {
		return s.newSearch(days.ZStore, ranking, n).run(ctx)
	}
	over := redis.ZStore{Keys: days.Keys[openDays:], Weights: days.Weights[openDays:]}
	sum := s.keys.past(fmt.Sprintf("%08x", crc32.ChecksumIEEE(fmt.Append(nil, over, days.version))))
	summed, err := readFor(ctx, s.store.link, func(ctx context.Context, c redis.Cmdable) (int64, error) {
		return c.Exists(ctx, sum).Result()
	})
	switch {
	case err != nil:
		return nil, err
	case summed > 0:
		return s.newSearch(redis.ZStore{
			Keys:    append(slices.Clone(days.Keys[:openDays]), sum),
			Weights: append(slices.Clone(days.Weights[:openDays]), 1),
		}, ranking, n).run(ctx)
	case ranking.KeepsFew:
		if top, err := s.topOfFew(ctx, days.ZStore, ranking.Keep, n); !errors.Is(err, errNotFew) {
			return top, err
		}
	}

	search := s.newSearch(days.ZStore, ranking, n)
	top, err := search.run(ctx)
	if search.isLong && !isForOwner(ctx) { // the owner's command would end first
		s.summing.DoChan(sum, func() (any, error) {
			ctx := ForOwner(context.WithoutCancel(ctx))
			if outdated, known := s.lastSums.Swap(fmt.Sprint(ranking.By, ranking.Weights), sum); known && outdated != sum {
				_ = s.store.link.dropKeys(ctx, outdated.(string)) // if not, it expires
			}
			return nil, s.addUp(ctx, over, sum)
		})
	}
	return top, err
}

var errNotFew = errors.New("many pages take part")

// topOfFew looks up each page that keep accepts, unless they are many.
func (s *Site) topOfFew(ctx context.Context, sets redis.ZStore, keep func(string) bool, n int) ([]Ranked, error) {
	// It lists the pages from the bottom up, so that a view meanwhile cannot lift one out
	// of sight. The pages that it passes drop by one, for which the stretches overlap.
	const overlap = chunk / 10
	var pages []Ranked
	for from, more := int64(0), true; more; from += chunk - overlap {
		paths, err := readFor(ctx, s.store.link, func(ctx context.Context, c redis.Cmdable) ([]string, error) {
			return c.ZRange(ctx, s.keys.allTime(Views), from, from+chunk-1).Result()
		})
		if err != nil {
			return nil, err
		}
		for _, path := range paths {
			if keep(path) {
				pages = append(pages, Ranked{Path: path})
			}
		}
		if len(pages)*len(sets.Keys) > longSearch {
			return nil, errNotFew
		}
		more = len(paths) == chunk
	}
	pages = sortedOnce(pages, byRank)
	err := s.sumScores(ctx, sets, pages)
	return best(pages, n), err
}

// addUp is ZUNIONSTORE in steps that are short enough not to hold Redis.
func (s *Site) addUp(ctx context.Context, sets redis.ZStore, key string) error {
	s.store.adding.Lock() // one at a time, which bounds their memory
	defer s.store.adding.Unlock()
	sums := map[string]float64{}
	for d := newDescent(s.store.link, sets, math.Inf(-1), 2*longTie); len(d.open()) > 0; {
		if err := d.next(ctx, func(_ *cursor, path string, score float64) { sums[path] += score }); err != nil {
			return err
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
