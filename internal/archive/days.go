package archive

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/tally/tally/store"
)

const (
	// rankedDays is how many days' scores Redis is sure to have. Older rows are left as they are.
	rankedDays = 90
	// dayAsText reads the same from every driver.
	dayAsText = "CAST(day AS CHAR(10))"
)

var metrics = []store.Metric{store.Views, store.Reactions}

// ranking is one day's scores.
type ranking struct {
	metric store.Metric
	day    store.Day
}

func daysBefore(day store.Day, n int) store.Day {
	date, _ := time.Parse(time.DateOnly, string(day)) // the store made it
	return store.Day(date.AddDate(0, 0, -n).Format(time.DateOnly))
}

func (s *lockedSite) oldestRanked() store.Day { return daysBefore(s.today, rankedDays-1) }

// copyDays copies every day's total, and the scores that may have changed since the last full pass.
func (s *lockedSite) copyDays(ctx context.Context, metric store.Metric, held map[string]int64, deleted dayParts) error {
	archived, err := s.readTotals(ctx, metric, "")
	if err != nil {
		return err
	}
	for day := s.today; day >= s.oldestRanked(); day = daysBefore(day, 1) {
		r, open := ranking{metric, day}, s.wasOpen(day)
		total, isHeld := held[string(day)]
		f, isArchived := archived[string(day)]
		if (!isHeld && !isArchived) || (!open && !s.corrected()) {
			continue
		}
		// Only the owner changes a closed day. Merges and deletions have been repeated here already, and short
		// of a load, anything else lowers the day's views. Reactions give no such sign: one taken back is below 0.
		inStep := !open && metric == store.Views && total == f.total-f.lost-deleted[r]
		if inStep && !s.absorb {
			continue
		}
		if err := s.copyScores(ctx, r, s.corrected() && !inStep); err != nil {
			return err
		}
		if s.absorb {
			lost, err := s.lostScores(ctx, r)
			if err != nil {
				return err
			}
			if lost > 0 { // what one page has gained does not make up for what another has lost
				archived[string(day)] = figure{max(f.total, total+lost), f.lost}
			}
		}
	}
	return s.settleDays(ctx, daysTable, []any{s.name, metric}, archived, held)
}

// wasOpen reports whether readers may have added to a day since the last full pass.
func (s *lockedSite) wasOpen(day store.Day) bool {
	return s.fullDay == "" || day >= daysBefore(s.fullDay, 1) // a write may have been under way at midnight
}

func (s *lockedSite) copyTotalsOf(ctx context.Context, days []store.Day, totals []store.DayTotal) error {
	if len(days) == 0 {
		return nil
	}
	for _, metric := range metrics {
		archived, err := s.readTotals(ctx, metric, " AND day >= ?", slices.Min(days))
		if err != nil {
			return err
		}
		maps.DeleteFunc(archived, func(day string, _ figure) bool { return !slices.Contains(days, store.Day(day)) })
		if err := s.settleDays(ctx, daysTable, []any{s.name, metric}, archived, totalsOf(metric, totals)); err != nil {
			return err
		}
	}
	return nil
}

func totalsOf(metric store.Metric, totals []store.DayTotal) map[string]int64 {
	byDay := map[string]int64{}
	for _, total := range totals {
		if total.Metric == metric {
			byDay[string(total.Day)] = total.Total
		}
	}
	return byDay
}

// readTotals is keyed by day.
func (s *lockedSite) readTotals(ctx context.Context, metric store.Metric, clause string, args ...any) (map[string]figure, error) {
	return s.readFigures(ctx, "SELECT "+dayAsText+", total, lost FROM tally_days WHERE site = ? AND metric = ?"+clause,
		append([]any{s.name, metric}, args...))
}

func (s *lockedSite) readFigures(ctx context.Context, query string, args []any) (map[string]figure, error) {
	var key string
	var f figure
	figures := map[string]figure{}
	return figures, s.each(ctx, []any{&key, &f.total, &f.lost}, func() { figures[key] = f }, query, args...)
}

// settleDays writes the figures that differ. The maps are keyed by the table's last key column, and scope gives the others.
func (s *lockedSite) settleDays(ctx context.Context, in table, scope []any, archived map[string]figure, held map[string]int64) error {
	for key := range archived {
		held[key] += 0
	}
	var rows [][]any
	for key, count := range held {
		if f := archived[key].settled(count, s.absorb); f != archived[key] || (s.absorb && f.lost != 0) {
			rows = append(rows, append(slices.Clip(scope), key, f.total, f.lost))
		}
	}
	return s.put(ctx, in, rows...)
}
