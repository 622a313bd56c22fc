package manage

import (
	"context"
	"maps"
	"slices"

	"github.com/tally/tally/internal/refusal"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/record"
)

// ShownFigures are the numbers of a page or a site.
type ShownFigures struct {
	Views     int64            `json:"views"`
	Uniques   int64            `json:"uniques"`
	Reactions map[string]int64 `json:"reactions"`
}

func (m Manager) figuresOf(record record.Record) ShownFigures {
	figures := ShownFigures{record.Views(), record.Uniques(), map[string]int64{}}
	for _, kind := range m.Config.Reactions {
		figures.Reactions[kind.Name] = record.Get(kind.Name)
	}
	return figures
}

// Overview is a site at a glance.
type Overview struct {
	Site     string   `json:"site"`
	Sites    []string `json:"sites"`
	Hosts    []string `json:"hosts"`
	Kinds    []string `json:"kinds"`
	Timezone string   `json:"timezone"`
	Pages    int      `json:"pages"`
	ShownFigures
	Online int           `json:"online"` // for the caller to fill in
	Days   []ChartDay    `json:"days"`
	Hidden []string      `json:"hidden"`
	Moved  []ActiveMerge `json:"moved"`
}

// ChartDay is one point of a chart.
type ChartDay struct {
	Day       store.Day `json:"day"`
	Views     int64     `json:"views"`
	Reactions int64     `json:"reactions"`
}

// ActiveMerge is a merge that is in force.
type ActiveMerge struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// Overview returns the site's totals and overrides, and its chart for the last so many days.
func (m Manager) Overview(ctx context.Context, days int) (o Overview, err error) {
	o = Overview{
		Site: m.Site.Name, Sites: m.Config.Sites.Names(), Hosts: append([]string{}, m.Site.Hosts...), Moved: []ActiveMerge{},
		Kinds: m.Config.Reactions.Names(), Timezone: m.Config.Timezone.String(),
	}
	if o.Days, err = m.chart(ctx, days, store.SiteEntry); err != nil {
		return o, err
	}
	overrides, err := m.numbers().Overrides(ctx)
	if err != nil {
		return o, err
	}
	o.Hidden = append([]string{}, overrides.Hidden...)
	for _, from := range slices.Sorted(maps.Keys(overrides.Moved)) {
		o.Moved = append(o.Moved, ActiveMerge{from, overrides.Moved[from]})
	}
	counts, err := m.numbers().Counts(ctx, nil)
	if err != nil {
		return o, err
	}
	o.ShownFigures = m.figuresOf(counts.Site)
	o.Pages, err = m.numbers().PageCount(ctx)
	return o, err
}

// chart returns the last days of a page or store.SiteEntry, oldest first.
func (m Manager) chart(ctx context.Context, length int, path string) ([]ChartDay, error) {
	if length < 1 || length > store.DaysKept {
		return nil, refusal.Mistake("days must be from 1 to %d", store.DaysKept)
	}
	dates := m.Store.LastDays(length)
	slices.Reverse(dates)
	totals, err := m.numbers().DayTotals(ctx, dates)
	if err == nil && path != store.SiteEntry {
		var pageTotals []int64
		pageTotals, err = m.numbers().PageDays(ctx, path, totals)
		for i, total := range pageTotals {
			totals[i].Total = total
		}
	}
	days := make([]ChartDay, length)
	for i, date := range dates {
		days[i].Day = date
	}
	for _, total := range totals {
		if day := &days[slices.Index(dates, total.Day)]; total.Metric == store.Views {
			day.Views = total.Total
		} else if total.Metric == store.Reactions {
			day.Reactions = max(0, total.Total) // more may have been taken back than given
		}
	}
	return days, err
}
