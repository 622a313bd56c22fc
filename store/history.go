package store

import (
	"context"
	"maps"
	"slices"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/internal/rules"
)

// DayTotal is a site's views, or the reactions given, on one day.
type DayTotal struct {
	Day    Day
	Metric Metric
	Total  int64
}

// Score is a page's share of a day.
type Score struct {
	Path  string
	Score int64
}

// DayTotals returns both totals of each day, where something was counted.
func (s *Site) DayTotals(ctx context.Context, days []Day) ([]DayTotal, error) {
	totals := blankTotals(days)
	values, err := s.fields(ctx, mapped(totals, DayTotal.field)...)
	found := totals[:0]
	for i, value := range values {
		if value != "" {
			found = append(found, DayTotal{totals[i].Day, totals[i].Metric, number(value)})
		}
	}
	return found, err
}

// blankTotals returns both totals of each day, at 0.
func blankTotals(days []Day) (totals []DayTotal) {
	for _, day := range days {
		totals = append(totals, DayTotal{Day: day, Metric: Reactions}, DayTotal{Day: day, Metric: Views})
	}
	return totals
}

func (d DayTotal) field() string { return dayField(d.Metric, d.Day) }

// DayScores returns a whole day's ranking, by path. It is empty once the day has expired.
func (s *Site) DayScores(ctx context.Context, metric Metric, day Day) (scores []Score, err error) {
	err = s.ScanDay(ctx, metric, day, func(part []Score) error {
		scores = append(scores, slices.DeleteFunc(part, func(score Score) bool { return score.Score == 0 })...)
		return nil
	})
	return sortedOnce(scores, byScoresPath), err
}

// ScanDay hands over a day's ranking as ScanPages does the pages. A score may be 0.
func (s *Site) ScanDay(ctx context.Context, metric Metric, day Day, visit func([]Score) error) error {
	var part []Score
	take := func(path, score string) { part = append(part, Score{path, number(score)}) }
	return s.store.link.scanInParts(ctx, redis.Cmdable.ZScan, s.keys.day(metric, day), "", take, func() error {
		scores := sortedOnce(part, byScoresPath)
		part = nil
		return visit(scores)
	})
}

// DayScoresOf returns some pages' scores on one day.
func (s *Site) DayScoresOf(ctx context.Context, metric Metric, day Day, paths []string) ([]int64, error) {
	return inChunks(ctx, s.store.link, paths, chunk, func(ctx context.Context, c redis.Cmdable, paths []string) ([]int64, error) {
		scores, err := c.ZMScore(ctx, s.keys.day(metric, day), paths...).Result()
		return mapped(scores, func(score float64) int64 { return int64(score) }), err
	})
}

// AddDay adds to a day's total, and to its ranking unless that would have expired.
func (s *Site) AddDay(ctx context.Context, day DayTotal, scores []Score) error {
	life := s.store.lifeLeft(day.Day)
	if life <= 0 {
		scores = nil
	}
	for first := true; first || len(scores) > 0; first = false {
		some := scores[:min(len(scores), 4*editChunk)]
		err := s.edit(ctx, dayScript, func(rules *rules.Rules) edit {
			sums := map[string]int64{}
			for _, score := range some {
				sums[rules.Resolve(score.Path)] += score.Score
			}
			paths := slices.Collect(maps.Keys(sums))
			args := appendAll([]any{day.field(), day.Total, int64(life.Seconds())}, paths)
			return edit{
				keys: []string{s.keys.day(day.Metric, day.Day)},
				args: appendAll(args, mapped(paths, func(path string) int64 { return sums[path] })),
			}
		})
		if err != nil {
			return err
		}
		scores, day.Total = scores[len(some):], 0
	}
	return nil
}
