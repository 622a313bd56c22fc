package manage

import (
	"cmp"
	"context"
	"slices"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/store"
)

// ListedPage is one row of the dashboard's table of pages.
type ListedPage struct {
	Path  string `json:"path"`
	Title string `json:"title,omitempty"`
	URL   string `json:"url,omitempty"`
	ShownFigures
	Period   *Activity `json:"period,omitempty"`
	Previous *Activity `json:"previous,omitempty"` // nil if those days are no longer kept
	Unranked *Unranked `json:"unranked,omitempty"`

	// Stored is what the row was made from.
	Stored store.Ranked `json:"-"`
}

// Unranked says why a page stays out of public rankings.
type Unranked struct {
	Reason  string `json:"reason"`
	Pattern string `json:"pattern,omitempty"`
}

// PageHistory is a page with its chart.
type PageHistory struct {
	Page ListedPage `json:"page"`
	Days []ChartDay `json:"days"`
}

// Page returns a page's row and its chart for a period.
func (m Manager) Page(ctx context.Context, spelling string, p Period) (history PageHistory, err error) {
	if err := m.requireKept(p); err != nil {
		return history, err
	}
	path, overrides, err := m.present(ctx, spelling)
	if err != nil {
		return history, err
	}
	rows, err := m.rows(ctx, overrides, []string{path}, p)
	if err != nil {
		return history, err
	}
	history.Page = rows[0]
	history.Days, err = m.pageChart(ctx, p, path)
	return history, err
}

// present returns the name under which one page counts now, and the overrides that say so.
func (m Manager) present(ctx context.Context, spelling string) (string, *page.Overrides, error) {
	path, err := m.spelled(ctx, withoutStars(spelling))
	if err != nil {
		return "", nil, err
	}
	overrides, err := m.numbers().Overrides(ctx)
	if err != nil {
		return "", nil, err
	}
	return overrides.Resolve(path), overrides, nil
}

func (m Manager) rows(ctx context.Context, overrides *page.Overrides, paths []string, p Period) ([]ListedPage, error) {
	pages, err := m.numbers().Describe(ctx, paths)
	if err != nil {
		return nil, err
	}
	rows := make([]ListedPage, len(pages))
	for i, page := range pages {
		rows[i] = ListedPage{Path: page.Path, Title: page.Title.Text, ShownFigures: m.figuresOf(page.Record), Stored: page}
		if home := m.Config.SourceOf(m.Site, page.Path).URL; home != nil && page.Title.Link != "" {
			rows[i].URL = home.Scheme + "://" + home.Host + page.Title.Link
		}
		if rows[i].Unranked = m.keptOut(overrides, page.Path); rows[i].Unranked == nil && page.IsUnlisted() {
			rows[i].Unranked = &Unranked{Reason: page.Title.Unlisted}
		}
	}
	if p == (Period{}) {
		return rows, nil
	}
	return rows, m.addPeriod(ctx, rows, paths, p)
}

func (m Manager) addPeriod(ctx context.Context, rows []ListedPage, paths []string, p Period) error {
	during, err := m.activityOf(ctx, paths, p)
	if err != nil {
		return err
	}
	for i := range rows {
		rows[i].Period = &during[i]
	}
	if isWhole, err := m.hasPagesOf(ctx, p.previous()); !isWhole {
		return err
	}
	before, err := m.activityOf(ctx, paths, p.previous())
	for i := range rows {
		rows[i].Previous = &before[i]
	}
	return err
}

// hasPagesOf reports whether Redis still has the pages' figures for every day of a period.
func (m Manager) hasPagesOf(ctx context.Context, p Period) (bool, error) {
	if p.first() < m.keptFrom() {
		return false, nil
	}
	totals, err := m.numbers().DayTotals(ctx, p.days())
	return err == nil && !slices.ContainsFunc(totals, func(day store.DayTotal) bool { return day.Evicted }), err
}

func (m Manager) activityOf(ctx context.Context, paths []string, p Period) ([]Activity, error) {
	views, viewsErr := m.numbers().PeriodScores(ctx, store.Views, p.days(), paths)
	reactions, reactionsErr := m.numbers().PeriodScores(ctx, store.Reactions, p.days(), paths)
	activity := make([]Activity, len(paths))
	for i, path := range paths {
		activity[i] = Activity{Views: views[path], Reactions: max(0, reactions[path])}
	}
	return activity, cmp.Or(viewsErr, reactionsErr)
}

// keptOut tells whether a page is out of public rankings for being hidden or the home page. It returns nil if neither.
func (m Manager) keptOut(overrides *page.Overrides, path string) *Unranked {
	if pattern, hidden := overrides.Hides(path); hidden {
		return &Unranked{"hidden", pattern}
	}
	if m.Site.IsHome(path) {
		return &Unranked{Reason: "home"}
	}
	return nil
}
