package store

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"math"
	"slices"
	"strings"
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
	case ranking.Prefix != "":
		if top, err := s.topOfFew(ctx, days.ZStore, ranking, n); !errors.Is(err, errNotFew) {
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

var errNotFew = errors.New("many pages have the prefix")

// topOfFew looks up each page that has the prefix. It gives up as soon as they are more than about one in fifty.
func (s *Site) topOfFew(ctx context.Context, sets redis.ZStore, ranking Ranking, n int) ([]Ranked, error) {
	const fewInAPart = 200
	var pages []Ranked
	var parts int
	pattern := ranking.Prefix + "*"
	pattern = pattern[:strings.IndexAny(pattern, `*?[\`)] + "*" // Keep sees to the rest
	err := s.store.link.scanInParts(ctx, redis.Cmdable.ZScan, s.keys.allTime(Views), pattern,
		func(path, _ string) {
			if ranking.Keep(path) {
				pages = append(pages, Ranked{Path: path})
			}
		},
		func() error {
			if parts++; len(pages) > parts*fewInAPart {
				return errNotFew
			}
			return nil
		})
	if err != nil {
		return nil, err
	}
	pages = sortedOnce(pages, byRank)
	err = s.sumScores(ctx, sets, pages)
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
