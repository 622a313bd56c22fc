package store

import (
	"cmp"
	"context"

	"github.com/redis/go-redis/v9"
)

// Listing returns every page with its views, by path.
func (s *Site) Listing(ctx context.Context) (pages []Score, err error) {
	err = s.store.link.scan(ctx, redis.Cmdable.ZScan, s.keys.allTime(Views), "", func(path, views string) {
		pages = append(pages, Score{path, number(views)})
	})
	return sortedOnce(pages, byScoresPath), err
}

func byScoresPath(a, b Score) int { return cmp.Compare(a.Path, b.Path) }

// Paths lists the pages that keep accepts, in order. It reads the counts hash, since Redis may have evicted a ranking.
func (s *Site) Paths(ctx context.Context, keep func(path string) bool) (paths []string, err error) {
	err = s.store.link.scan(ctx, redis.Cmdable.HScan, s.keys.counts(), "/*", func(path, _ string) {
		if keep(path) {
			paths = append(paths, path)
		}
	})
	return union(paths), err
}

// MostViewed returns a stretch of all the pages, hidden and unread ones too.
func (s *Site) MostViewed(ctx context.Context, offset, limit int) ([]string, error) {
	return readFor(ctx, s.store.link, func(ctx context.Context, c redis.Cmdable) ([]string, error) {
		return c.ZRevRange(ctx, s.keys.allTime(Views), int64(offset), int64(offset+limit-1)).Result()
	})
}

// PathsByTitle returns the pages whose title keep accepts.
func (s *Site) PathsByTitle(ctx context.Context, keep func(Title) bool) (map[string]bool, error) {
	paths := map[string]bool{}
	return paths, s.store.link.scan(ctx, redis.Cmdable.HScan, s.keys.titles(), "", func(path, title string) {
		if keep(decodeTitle(title)) {
			paths[path] = true
		}
	})
}

// PageDays returns a page's share of each of these totals.
func (s *Site) PageDays(ctx context.Context, path string, days []DayTotal) ([]int64, error) {
	scores, err := each(ctx, s.store.link, days, func(ctx context.Context, p redis.Pipeliner, day DayTotal) reply[[]float64] {
		return p.ZMScore(ctx, s.keys.day(day.Metric, day.Day), path)
	})
	return mapped(scores, func(score []float64) int64 { return int64(score[0]) }), err
}
