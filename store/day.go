package store

import (
	"context"
	"slices"
	"time"
)

// daysKept is how long a day's ranking lives.
const daysKept = 90

// Day is a date such as 2027-01-02.
type Day string

func dayOf(t time.Time) Day { return Day(t.Format(time.DateOnly)) }

// LastDays returns today, yesterday and so on.
func (s *Store) LastDays(n int) []Day {
	// Counting in UTC keeps a change to summer time from skipping or repeating a date.
	year, month, day := s.now().Date()
	days := make([]Day, n)
	for i := range days {
		days[i] = dayOf(time.Date(year, month, day-i, 0, 0, 0, 0, time.UTC))
	}
	return days
}

// Today is the date in the owner's zone.
func (s *Store) Today() Day { return dayOf(s.now()) }

// The world's clocks run from 12 hours behind UTC to 14 ahead. The owner's
// commands cover them all, since a shell may lack the server's TALLY_TIMEZONE.
const (
	furthestWest = -12 * time.Hour
	furthestEast = 14 * time.Hour
)

// keptDays returns every day whose ranking may exist in any zone, the newest first.
func (s *Store) keptDays() (days []Day) {
	now := s.now().UTC()
	oldest := dayOf(now.Add(furthestWest).AddDate(0, 0, -daysKept-1))
	for at := now.Add(furthestEast); dayOf(at) >= oldest; at = at.AddDate(0, 0, -1) {
		days = append(days, dayOf(at))
	}
	return days
}

// liveDays returns the days whose rankings exist, or may be begun at any moment, the newest first.
func (s *Site) liveDays(ctx context.Context, metrics ...Metric) ([]DayTotal, error) {
	days := slices.DeleteFunc(blankTotals(s.store.keptDays()), func(day DayTotal) bool { return !slices.Contains(metrics, day.Metric) })
	totals, err := s.fields(ctx, mapped(days, DayTotal.field)...)
	earliestToday := dayOf(s.store.now().UTC().Add(furthestWest))
	var live []DayTotal
	for i, total := range totals {
		if total != "" || days[i].Day >= earliestToday {
			live = append(live, days[i])
		}
	}
	return live, err
}

func (s *Site) dayKey(day DayTotal) string { return s.keys.day(day.Metric, day.Day) }

// lifeLeft is how much longer a day's ranking is kept.
func (s *Store) lifeLeft(day Day) time.Duration {
	start, err := time.ParseInLocation(time.DateOnly, string(day), s.options.Timezone)
	if err != nil {
		return 0
	}
	return start.AddDate(0, 0, daysKept+1).Sub(s.now()).Truncate(time.Second)
}
