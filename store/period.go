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
	// mostLookups is the most pages that are quicker to look up in each day of a large period than to add it up whole.
	mostLookups = 15_000
	// lowestBar is the most views at which TrailingScores rules pages out day by day. Above it, the whole sum is quicker.
	lowestBar = 1
	// cellsPerTrip is the most pages times days in one round trip, which keeps it well within Upstash's limits.
	cellsPerTrip = 20_000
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
		wanted, isLarge := paths, members > largePeriod
		if isLarge && len(paths) > headSize && count < headSize && metric == Views {
			if wanted, err = n.contenders(ctx, state, days, paths, count); err != nil {
				return err
			}
		}
		if isLarge && len(wanted) <= mostLookups {
			scores, err = n.lookUp(ctx, state, days, wanted)
			return err
		}
		isWanted := setOf(wanted)
		scores = map[string]int64{}
		_, err = n.sumDays(ctx, state, days, evenWeights(days), func(page scored) {
			if isWanted[page.path] {
				scores[page.path] = int64(page.score)
			}
		})
		return err
	})
	return scores, err
}

// TrailingScores is PeriodScores for a caller who needs only the count lowest, and breaks ties in the order of paths.
// Any other page may get less than its score, though not so little that it would come before one of those.
func (n *Numbers) TrailingScores(ctx context.Context, metric Metric, dates []Day, paths []string, count int) (map[string]int64, error) {
	members, err := n.mostMembers(ctx, metric.on(dates))
	if err != nil {
		return nil, err
	}
	if members <= largePeriod || len(paths) <= headSize || count >= headSize || metric != Views {
		return n.PeriodScores(ctx, metric, dates, paths)
	}
	// The first pages set a bar. A later one is out as soon as it has as many views, which most have within days.
	first, rest := paths[:headSize], slices.Clone(paths[headSize:])
	scores, err := n.PeriodScores(ctx, metric, dates, first)
	bar := slices.Sorted(slices.Values(mapped(first, func(path string) int64 { return scores[path] })))[count-1]
	if err != nil || bar > lowestBar {
		return n.PeriodScores(ctx, metric, dates, paths)
	}
	for _, day := range metric.on(dates) {
		if rest = slices.DeleteFunc(rest, func(path string) bool { return scores[path] >= bar }); len(rest) == 0 || err != nil {
			break
		}
		err = n.withState(ctx, func(state *siteState) error {
			more, err := n.lookUp(ctx, state, []DayTotal{day}, rest)
			for path, score := range more {
				scores[path] += score
			}
			return err
		})
	}
	return scores, err
}

// lookUp adds up some pages' scores by asking each day for them.
func (n *Numbers) lookUp(ctx context.Context, state *siteState, days []DayTotal, paths []string) (map[string]int64, error) {
	scores := map[string]int64{}
	for paths := range slices.Chunk(paths, conn.Chunk) {
		for days := range slices.Chunk(days, cellsPerTrip/len(paths)) {
			rankings, err := n.scoresOf(ctx, state, pageCells(days, paths...))
			if err != nil {
				return nil, err
			}
			for _, ranking := range rankings {
				for path, score := range ranking.Scores {
					scores[path] += score
				}
			}
		}
	}
	return scores, nil
}

// contenders returns those of the pages that can be among the count most viewed, judging by the head of each day.
// A page that is not in a day's head had at most as many views as the last one that is.
func (n *Numbers) contenders(ctx context.Context, state *siteState, days []DayTotal, paths []string, count int) ([]string, error) {
	var heads [][]redis.Z
	b, err := n.withBacklog(ctx, state, func(rankingVersion) (err error) {
		heads, err = n.headsOf(ctx, days)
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

func (n *Numbers) headsOf(ctx context.Context, days []DayTotal) (heads [][]redis.Z, err error) {
	for days := range slices.Chunk(days, cellsPerTrip/headSize) {
		some, err := conn.GetEach(ctx, n.redis, days, func(ctx context.Context, r redis.Cmdable, day DayTotal) conn.Reply[[]redis.Z] {
			return r.ZRevRangeWithScores(ctx, n.keys.day(day), 0, headSize-1)
		})
		if err != nil {
			return nil, err
		}
		heads = append(heads, some...)
	}
	return heads, nil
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
