package store

import (
	"context"
	"slices"
	"strings"
	"time"
)

// DaysKept is how many days have a ranking, today included.
const DaysKept = 90

// Metric is something that is kept for each day: a total in the counts hash and, but for Visitors, a sorted set of pages.
type Metric string

// The metrics.
const (
	Views     Metric = "views"
	Reactions Metric = "reactions"
	Referrers Metric = "referrers" // the views that another site sent
	Visitors  Metric = "visitors"
)

// Metrics is the table that merges, deletes, backups, restores and the archive walk.
var Metrics = []Metric{Reactions, Referrers, Views, Visitors}

// HasRanking reports whether a day has more than its total.
func (m Metric) HasRanking() bool { return m != Visitors }

// Day is a date such as 2027-01-02.
type Day string

func dayOf(t time.Time) Day { return Day(t.Format(time.DateOnly)) }

// Before returns the date so many days earlier. It counts in UTC, where summer time skips and repeats no date.
func (d Day) Before(days int) Day {
	date, _ := time.Parse(time.DateOnly, string(d))
	return dayOf(date.AddDate(0, 0, -days))
}

// DayTotal is a site's total of one metric on one day.
type DayTotal struct {
	Day    Day
	Metric Metric
	Total  int64
	// Evicted means that Redis dropped the day's ranking, which holds only what was counted since.
	Evicted bool
}

func (d DayTotal) field() string        { return string(d.Metric) + ":" + string(d.Day) }
func (d DayTotal) evictedField() string { return "evicted:" + d.field() }

// dayOfField undoes DayTotal.field.
func dayOfField(field string) (day DayTotal, ok bool) {
	metric, date, _ := strings.Cut(field, ":")
	return DayTotal{Day: Day(date), Metric: Metric(metric)}, slices.Contains(Metrics, Metric(metric))
}

// Today is the date in the owner's zone.
func (s *Store) Today() Day { return dayOf(s.Now()) }

// LastDays returns today, yesterday and so on.
func (s *Store) LastDays(count int) []Day { return daysBack(s.Today(), count) }

func daysBack(from Day, count int) []Day {
	days := make([]Day, count)
	for i := range days {
		days[i] = from.Before(i)
	}
	return days
}

// keptDays returns every day whose ranking may exist, the newest first. It covers all
// the world's zones, since the shell of a command may lack the server's TALLY_TIMEZONE.
func (s *Store) keptDays() []Day {
	const furthestEast = 14 * time.Hour
	return daysBack(dayOf(s.Now().UTC().Add(furthestEast)), DaysKept+4)
}

// secondsLeft is how much longer a day's ranking is kept.
func (s *Store) secondsLeft(day Day) int64 {
	start, err := time.ParseInLocation(time.DateOnly, string(day), s.options.Timezone)
	if err != nil {
		return 0
	}
	return int64(start.AddDate(0, 0, DaysKept+1).Sub(s.Now()).Seconds())
}

// rankingSeconds is secondsLeft, and 0 for a metric with no ranking.
func (s *Store) rankingSeconds(day DayTotal) int64 {
	if !day.Metric.HasRanking() {
		return 0
	}
	return s.secondsLeft(day.Day)
}

// DayTotals returns each metric's total on each of the days, where something was counted.
func (n *Numbers) DayTotals(ctx context.Context, days []Day) ([]DayTotal, error) {
	stored, err := n.fieldsByName(ctx, dayFields(days)...)
	return dayTotals(days, stored), err
}

// blankTotals returns each metric's total on each of the days, at 0.
func blankTotals(days []Day) (totals []DayTotal) {
	for _, day := range days {
		for _, metric := range Metrics {
			totals = append(totals, DayTotal{Day: day, Metric: metric})
		}
	}
	return totals
}

// dayFields lists the fields of the counts hash that dayTotals reads.
func dayFields(days []Day) []string {
	totals := blankTotals(days)
	return append(mapped(totals, DayTotal.field), mapped(totals, DayTotal.evictedField)...)
}

func dayTotals(days []Day, stored map[string]string) []DayTotal {
	totals := slices.DeleteFunc(blankTotals(days), func(day DayTotal) bool { return stored[day.field()] == "" })
	for i, day := range totals {
		totals[i].Total, totals[i].Evicted = number(stored[day.field()]), stored[day.evictedField()] != ""
	}
	return totals
}
