package archive

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/tally/tally/store"
)

// dayAsText reads the same from every driver.
const dayAsText = "CAST(day AS CHAR(10))"

// dayRow is a row of tally_days, tally_page_days or tally_referrers. Lost is the part of a score that Redis has evicted.
type dayRow struct{ total, lost int64 }

func (r *dayRow) columns() []any { return []any{&r.total, &r.lost} }

// daysToCopy returns the rankings that may have changed since the last sync.
func (s *lockedSite) daysToCopy() []store.DayTotal {
	since := s.store.Today()
	if s.isFullPassDue() {
		since = min(since, s.last.Day).Before(1) // a write may have been under way at midnight
	}
	return slices.DeleteFunc(slices.Clone(s.held.Days), func(day store.DayTotal) bool { return day.Day < since && !s.isCorrected() })
}

// copyDay copies a day's total and ranking, and returns the pages whose figures may have changed with it.
func (s *lockedSite) copyDay(ctx context.Context, day store.DayRanking) (changed []string, err error) {
	held := map[string]dayRow{}
	for member, score := range day.Scores {
		_, path := store.SplitMember(member)
		if s.fits(path) && score != 0 {
			held[member] = dayRow{total: score}
		}
		if day.Metric == store.Reactions { // a switch from one kind to another leaves the score as it was
			changed = append(changed, path)
		}
	}
	if day.Evicted {
		s.last.Day = "" // which calls for a full pass, since the ranking cannot tell what has changed
		if err := s.keepEvicted(ctx, day.DayTotal, held); err != nil {
			return nil, err
		}
	}
	var written []string
	if day.Metric == store.Referrers {
		err = s.copyReferrers(ctx, day.Day, held)
	} else {
		written, err = mirror(ctx, s.transaction, pageDaysTable, []any{s.name, day.Metric, day.Day}, held, (*dayRow).columns)
	}
	return append(changed, written...), cmp.Or(err, s.put(ctx, daysTable, []any{s.name, day.Metric, day.Day, day.Total, 0}))
}

// keepEvicted adds to what Redis has counted since it evicted a ranking what it lacked of the archive's at the first sync after.
func (s *lockedSite) keepEvicted(ctx context.Context, day store.DayTotal, held map[string]dayRow) error {
	scores, err := s.readRanking(ctx, day)
	for member, row := range scores {
		lost := max(row.lost, row.total-held[member].total)
		held[member] = dayRow{held[member].total + lost, lost}
	}
	return err
}

// readRanking returns a day's rows by store.Member.
func (s *lockedSite) readRanking(ctx context.Context, day store.DayTotal) (map[string]dayRow, error) {
	if day.Metric == store.Referrers {
		return s.readReferrers(ctx, day.Day)
	}
	return read(ctx, s.transaction, pageDaysTable, []any{s.name, day.Metric, day.Day}, (*dayRow).columns)
}

// copyTotals follows a correction on the days that copyDay has not seen: those that are old, or gone.
func (s *lockedSite) copyTotals(ctx context.Context, totals []store.DayTotal) error {
	for _, metric := range store.Metrics {
		archived, err := read(ctx, s.transaction, daysTable, []any{s.name, metric}, (*dayRow).columns)
		held := map[string]dayRow{}
		for _, day := range totals {
			if day.Metric == metric {
				held[string(day.Day)] = dayRow{total: day.Total}
			}
		}
		maps.DeleteFunc(archived, func(day string, _ dayRow) bool { _, stays := held[day]; return stays })
		_, mirrorErr := mirror(ctx, s.transaction, daysTable, []any{s.name, metric}, held, (*dayRow).columns)
		rankings, scope := pageDaysTable, []any{s.name, metric}
		if metric == store.Referrers {
			rankings, scope = referrersTable, scope[:1]
		}
		if err := cmp.Or(err, mirrorErr, s.drop(ctx, rankings, scope, "day", slices.Collect(maps.Keys(archived)))); err != nil {
			return err
		}
	}
	return nil
}

// moveDays adds a merged page's days to those of its new name.
func (s *lockedSite) moveDays(ctx context.Context, table sqlTable, from, to string) error {
	var metricOrHost, day string
	var sum dayRow
	var rows [][]any
	err := s.each(ctx, []any{&metricOrHost, &day, &sum.total, &sum.lost},
		func() { rows = append(rows, []any{s.name, metricOrHost, day, to, sum.total, sum.lost}) },
		fmt.Sprintf("SELECT %[1]s, %s, SUM(total), SUM(lost) FROM %s WHERE site = ? AND path IN (?, ?) GROUP BY %[1]s, day", table.key[1], dayAsText, table.name),
		s.name, from, to)
	if err != nil {
		return err
	}
	return s.put(ctx, table, rows...)
}
