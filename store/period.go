package store

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/store/conn"
)

const (
	// largePeriod is the most members that are added up whole when only some pages are wanted, which takes about 0.1 s.
	// A whole sum is kept in memory, so a small site is spared a command for each day.
	largePeriod = 150_000
	// headSize is how much of each day is read to find a large period's most viewed pages.
	headSize = 1000
)

// PeriodScores returns some pages' scores over a run of days, the newest first. It may leave out a score of 0.
func (n *Numbers) PeriodScores(ctx context.Context, metric Metric, days []Day, paths []string) (map[string]int64, error) {
	return n.LeadingScores(ctx, metric, days, paths, len(paths))
}

// LeadingScores is PeriodScores for a caller who needs only the count highest. It may leave out any page that is below them all.
func (n *Numbers) LeadingScores(ctx context.Context, metric Metric, dates []Day, paths []string, count int) (scores map[string]int64, err error) {
	days := metric.on(dates)
	members, err := n.mostMembers(ctx, days)
	if err != nil || len(paths) == 0 {
		return nil, err
	}
	err = n.withState(ctx, func(state *siteState) (err error) {
		scores = map[string]int64{}
		wanted, isLarge := paths, members > largePeriod
		if isLarge && len(paths) > conn.Chunk && count < headSize && metric == Views {
			if wanted, err = n.contenders(ctx, state, days, paths, count); err != nil {
				return err
			}
		}
		if isLarge && len(wanted) <= conn.Chunk {
			rankings, err := n.scoresOf(ctx, state, pageCells(days, wanted...))
			for _, ranking := range rankings {
				for path, score := range ranking.Scores {
					scores[path] += score
				}
			}
			return err
		}
		isWanted := setOf(wanted)
		_, err = n.sumDays(ctx, state, days, evenWeights(days), func(page scored) {
			if isWanted[page.path] {
				scores[page.path] = int64(page.score)
			}
		})
		return err
	})
	return scores, err
}

// contenders returns those of the pages that can be among the count most viewed, judging by the head of each day.
// A page that is not in a day's head had at most as many views as the last one that is.
func (n *Numbers) contenders(ctx context.Context, state *siteState, days []DayTotal, paths []string, count int) ([]string, error) {
	var heads [][]redis.Z
	b, err := n.withBacklog(ctx, state, func(rankingVersion) (err error) {
		heads, err = conn.GetEach(ctx, n.redis, days, func(ctx context.Context, r redis.Cmdable, day DayTotal) conn.Reply[[]redis.Z] {
			return r.ZRevRangeWithScores(ctx, n.keys.day(day), 0, headSize-1)
		})
		return err
	})
	if err != nil {
		return nil, err
	}
	atLeast := b.changes().sum(days, evenWeights(days))
	bars, aboveBars := 0.0, maps.Clone(atLeast) // a page has at most the sum of these two
	for _, head := range heads {
		bar := 0.0
		if len(head) == headSize {
			bar = head[headSize-1].Score
		}
		bars += bar
		for _, page := range mapped(head, scoredOf) {
			atLeast[page.path] += page.score
			aboveBars[page.path] += page.score - bar
		}
	}
	certain := mapped(paths, func(path string) float64 { return atLeast[path] })
	slices.SortFunc(certain, func(a, b float64) int { return cmp.Compare(b, a) })
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return bars+aboveBars[path] < certain[count-1] }), nil
}

func evenWeights(days []DayTotal) []float64 { return slices.Repeat([]float64{1}, len(days)) }

func setOf(paths []string) map[string]bool {
	set := make(map[string]bool, len(paths))
	for _, path := range paths {
		set[path] = true
	}
	return set
}

// FirstDay returns the earliest day on which the site had a view, or today if there is none.
func (n *Numbers) FirstDay(ctx context.Context) (Day, error) {
	first := n.store.Today()
	err := n.redis.Scan(ctx, redis.Cmdable.HScan, n.keys.counts(), string(Views)+":*", func(field, total string) {
		if day, _ := dayOfField(field); number(total) > 0 {
			first = min(first, day.Day)
		}
	})
	return first, err
}
