// Package report is what the owner sees of a site: totals, days and every page.
// An error that does not wrap conn.ErrUnavailable is a mistake in what was asked.
package report

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/internal/site"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/record"
)

// Site reports on one site.
type Site struct {
	Config *config.Config
	Store  *store.Store
	Site   *site.Site
}

func (s Site) numbers() *store.Numbers { return s.Store.Site(s.Site.Name) }

// Figures are the numbers of a page or a site.
type Figures struct {
	Views     int64            `json:"views"`
	Uniques   int64            `json:"uniques"`
	Reactions map[string]int64 `json:"reactions"`
}

func (s Site) figuresOf(record record.Record) Figures {
	figures := Figures{record.Views(), record.Uniques(), map[string]int64{}}
	for _, kind := range s.Config.Reactions {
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
	Figures
	Online int      `json:"online"` // for the caller to fill in
	Days   []Day    `json:"days"`
	Hidden []string `json:"hidden"`
	Moved  []Move   `json:"moved"`
}

// Day is one point of a chart.
type Day struct {
	Day       store.Day `json:"day"`
	Views     int64     `json:"views"`
	Reactions int64     `json:"reactions"`
}

// Move is a merge that is in force.
type Move struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// Overview covers the last so many days.
func (s Site) Overview(ctx context.Context, days int) (o Overview, err error) {
	o = Overview{
		Site: s.Site.Name, Hosts: append([]string{}, s.Site.Hosts...), Moved: []Move{},
		Kinds: s.Config.Reactions.Names(), Timezone: s.Config.Timezone.String(),
	}
	for _, site := range s.Config.Sites.All() {
		o.Sites = append(o.Sites, site.Name)
	}
	if o.Days, err = s.chart(ctx, days, store.SiteEntry); err != nil {
		return o, err
	}
	rules, err := s.numbers().Overrides(ctx)
	if err != nil {
		return o, err
	}
	o.Hidden = append([]string{}, rules.Hidden...)
	for _, from := range slices.Sorted(maps.Keys(rules.Moved)) {
		o.Moved = append(o.Moved, Move{from, rules.Moved[from]})
	}
	counts, err := s.numbers().Counts(ctx, nil)
	if err != nil {
		return o, err
	}
	o.Figures = s.figuresOf(counts.Site)
	o.Pages, err = s.numbers().PageCount(ctx)
	return o, err
}

// chart returns the last days of a page or store.SiteEntry, oldest first.
func (s Site) chart(ctx context.Context, length int, path string) ([]Day, error) {
	if length < 1 || length > store.DaysKept {
		return nil, fmt.Errorf("days must be from 1 to %d", store.DaysKept)
	}
	dates := s.Store.LastDays(length)
	slices.Reverse(dates)
	totals, err := s.numbers().DayTotals(ctx, dates)
	if err == nil && path != store.SiteEntry {
		var shares []int64
		shares, err = s.numbers().PageDays(ctx, path, totals)
		for i, share := range shares {
			totals[i].Total = share
		}
	}
	days := make([]Day, length)
	for i, date := range dates {
		days[i].Day = date
	}
	for _, total := range totals {
		if day := &days[slices.Index(dates, total.Day)]; total.Metric == store.Views {
			day.Views = total.Total
		} else {
			day.Reactions = max(0, total.Total) // more may have been taken back than given
		}
	}
	return days, err
}
