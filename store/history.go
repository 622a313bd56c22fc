package store

import (
	"context"
	"slices"

	"github.com/redis/go-redis/v9"
)

// DayTotal is a site's views, or the reactions given, on one day.
type DayTotal struct {
	Day    Day
	Metric Metric
	Total  int64
	// Evicted means that Redis dropped the day's ranking, which holds only what was counted since.
	Evicted bool
}

// Score is a page's share of a day.
type Score struct {
	Path  string
	Score int64
}

// DayTotals returns both totals of each day, where something was counted.
func (s *Site) DayTotals(ctx context.Context, days []Day) ([]DayTotal, error) {
	values, err := s.fields(ctx, dayFields(days)...)
	if err != nil {
		return nil, err
	}
	return dayTotals(days, values), nil
}

// dayFields lists the fields of the counts hash that dayTotals reads.
func dayFields(days []Day) (fields []string) {
	for _, total := range blankTotals(days) {
		fields = append(fields, total.field(), total.evictedField())
	}
	return fields
}

func dayTotals(days []Day, values []string) (found []DayTotal) {
	for i, day := range blankTotals(days) {
		if total, evicted := values[2*i], values[2*i+1]; total != "" {
			day.Total, day.Evicted = number(total), evicted != ""
			found = append(found, day)
		}
	}
	return found
}

// blankTotals returns both totals of each day, at 0.
func blankTotals(days []Day) (totals []DayTotal) {
	for _, day := range days {
		totals = append(totals, DayTotal{Day: day, Metric: Reactions}, DayTotal{Day: day, Metric: Views})
	}
	return totals
}

func (d DayTotal) field() string        { return dayField(d.Metric, d.Day) }
func (d DayTotal) evictedField() string { return "evicted:" + d.field() }

// RankedDays returns the days whose rankings are sure not to have expired, today first.
func (s *Store) RankedDays() []Day { return s.LastDays(daysKept) }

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
