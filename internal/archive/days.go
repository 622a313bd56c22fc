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

// copyDays copies every day's totals, and the scores since the last full pass.
func (s *lockedSite) copyDays(ctx context.Context, totals []store.DayTotal) error {
	since := s.oldestRanked()
	if s.fullDay != "" {
		since = max(since, daysBefore(s.fullDay, 1)) // a write may have been under way at midnight
	}
	for _, metric := range metrics {
		archived, err := s.readTotals(ctx, metric, "")
		if err != nil {
			return err
		}
		held := totalsOf(metric, totals)
		for day := s.today; day >= since; day = daysBefore(day, 1) {
			_, isHeld := held[string(day)]
			f, isArchived := archived[string(day)]
			if !isHeld && !isArchived {
				continue
			}
			lost, err := s.copyScores(ctx, ranking{metric, day})
			if err != nil {
				return err
			}
			if s.absorb && lost > 0 { // what one page has gained does not make up for what another has lost
				archived[string(day)] = figure{max(f.total, held[string(day)]+lost), f.lost}
			}
		}
		if err := s.settleDays(ctx, daysTable, []any{s.name, metric}, archived, held); err != nil {
			return err
		}
	}
	return nil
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

// copyScores returns how much of the day Redis still lacks.
func (s *lockedSite) copyScores(ctx context.Context, r ranking) (lost int64, err error) {
	scores, err := s.numbers.DayScores(ctx, r.metric, r.day)
	if err != nil {
		return 0, err
	}
	held := make(map[string]int64, len(scores))
	for _, score := range scores {
		held[score.Path] = score.Score
	}
	archived, err := s.readScores(ctx, r, "")
	if err != nil {
		return 0, err
	}
	for path, f := range archived {
		lost += f.settled(held[path], s.absorb).lost
	}
	return lost, s.settleDays(ctx, pageDaysTable, []any{s.name, r.metric, r.day}, archived, held)
}

func (s *lockedSite) copyScoresOf(ctx context.Context, r ranking, paths []string) error {
	for paths := range slices.Chunk(paths, batch) {
		scores, err := s.numbers.DayScoresOf(ctx, r.metric, r.day, paths)
		if err != nil {
			return err
		}
		held := make(map[string]int64, len(paths))
		for i, path := range paths {
			held[path] = scores[i]
		}
		clause, args := among(paths)
		archived, err := s.readScores(ctx, r, clause, args...)
		if err != nil {
			return err
		}
		if err := s.settleDays(ctx, pageDaysTable, []any{s.name, r.metric, r.day}, archived, held); err != nil {
			return err
		}
	}
	return nil
}

// readTotals is keyed by day.
func (s *lockedSite) readTotals(ctx context.Context, metric store.Metric, clause string, args ...any) (map[string]figure, error) {
	return s.readFigures(ctx, "SELECT "+dayAsText+", total, lost FROM tally_days WHERE site = ? AND metric = ?"+clause,
		append([]any{s.name, metric}, args...))
}

// readScores is keyed by path.
func (s *lockedSite) readScores(ctx context.Context, r ranking, clause string, args ...any) (map[string]figure, error) {
	return s.readFigures(ctx, "SELECT path, total, lost FROM tally_page_days WHERE site = ? AND metric = ? AND day = ?"+clause,
		append([]any{s.name, r.metric, r.day}, args...))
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
