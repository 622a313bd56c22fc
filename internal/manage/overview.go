package manage

import (
	"context"
	"maps"
	"slices"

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
	Online         int  `json:"online"`
	OnlineMeasured bool `json:"onlineMeasured"` // if not, an Online of 0 means nothing

	Today    store.Day     `json:"today"`
	KeptFrom store.Day     `json:"keptFrom"`
	Days     []ChartDay    `json:"days"`
	Period   PeriodTotals  `json:"period"`
	Previous *PeriodTotals `json:"previous,omitempty"`

	Hidden []string      `json:"hidden"`
	Moved  []ActiveMerge `json:"moved"`

	HasArchive bool `json:"hasArchive"`
	MaxUpload  int  `json:"maxUpload"`
}

// ActiveMerge is a merge that is in force.
type ActiveMerge struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// Overview returns the site's totals and overrides, and its chart and totals for a period. online is how many tabs are open.
func (m Manager) Overview(ctx context.Context, p Period, online int) (o Overview, err error) {
	o = Overview{
		Site: m.Site.Name, Sites: m.Config.Sites.Names(), Hosts: append([]string{}, m.Site.Hosts...), Moved: []ActiveMerge{},
		Kinds: m.Config.Reactions.Names(), Timezone: m.Config.Timezone.String(), Today: m.Store.Today(), KeptFrom: m.keptFrom(),
		HasArchive: m.Config.ArchiveURL != "", MaxUpload: m.Config.MaxUpload,
	}
	if o.Days, err = m.siteChart(ctx, p); err != nil {
		return o, err
	}
	o.Period = totalsOf(o.Days)
	if !p.isAll {
		before, err := m.siteChart(ctx, p.previous())
		if err != nil {
			return o, err
		}
		o.Previous = new(totalsOf(before))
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
	if o.Online, o.OnlineMeasured = online, online > 0; online == 0 {
		if o.OnlineMeasured, err = m.numbers().MeasuresOnline(ctx); err != nil {
			return o, err
		}
	}
	o.ShownFigures = m.figuresOf(counts.Site)
	o.Pages, err = m.numbers().PageCount(ctx)
	return o, err
}
