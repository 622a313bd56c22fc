package manage

import (
	"context"
	"slices"

	"github.com/tally/tally/store"
)

// Activity is what was counted on a day, or in a period.
type Activity struct {
	Views     int64 `json:"views"`
	Reactions int64 `json:"reactions"`
	// Visitors is nil where they were not counted: for a page, and for a day that was imported or is older than the count.
	// Over a period it is the sum of the days', so a reader who came on two days counts twice.
	Visitors *int64 `json:"visitors,omitempty"`
}

// ChartDay is one point of a chart.
type ChartDay struct {
	Day store.Day `json:"day"`
	Activity
}

// PeriodTotals is the site's activity from one day to another.
type PeriodTotals struct {
	From store.Day `json:"from"`
	To   store.Day `json:"to"`
	Activity
}

// siteChart returns the site's days, oldest first.
func (m Manager) siteChart(ctx context.Context, p Period) ([]ChartDay, error) {
	totals, err := m.numbers().DayTotals(ctx, p.days())
	chart := chartOf(p, totals)
	for i, day := range chart {
		switch {
		case day.Views == 0:
			chart[i].Visitors = new(int64)
		case day.Visitors != nil: // a correction takes views off a day, but cannot tell whose they were
			chart[i].Visitors = new(min(*day.Visitors, day.Views))
		}
	}
	return chart, err
}

// pageChart returns a page's days, oldest first.
func (m Manager) pageChart(ctx context.Context, p Period, path string) ([]ChartDay, error) {
	totals, err := m.numbers().DayTotals(ctx, p.days())
	if err != nil {
		return nil, err
	}
	totals = slices.DeleteFunc(totals, func(day store.DayTotal) bool { return day.Metric != store.Views && day.Metric != store.Reactions })
	scores, err := m.numbers().PageDays(ctx, path, totals)
	for i, score := range scores {
		totals[i].Total = score
	}
	return chartOf(p, totals), err
}

func chartOf(p Period, totals []store.DayTotal) []ChartDay {
	chart, days := make([]ChartDay, p.length), map[store.Day]*ChartDay{}
	for i, date := range p.days() {
		days[date] = &chart[p.length-1-i]
		days[date].Day = date
	}
	for _, total := range totals {
		switch day := days[total.Day]; total.Metric {
		case store.Views:
			day.Views = total.Total
		case store.Reactions:
			day.Reactions = max(0, total.Total) // more may have been taken back than given
		case store.Visitors:
			day.Visitors = &total.Total
		case store.Referrers:
		}
	}
	return chart
}

func totalsOf(chart []ChartDay) PeriodTotals {
	sum := Activity{Visitors: new(int64)}
	for _, day := range chart {
		sum.Views += day.Views
		sum.Reactions += day.Reactions
		if sum.Visitors == nil || day.Visitors == nil {
			sum.Visitors = nil
		} else {
			*sum.Visitors += *day.Visitors
		}
	}
	return PeriodTotals{chart[0].Day, chart[len(chart)-1].Day, sum}
}
