package manage

import (
	"context"
	"strings"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/store"
)

// ListedPage is one row of the dashboard's table of pages.
type ListedPage struct {
	Path  string `json:"path"`
	Title string `json:"title,omitempty"`
	URL   string `json:"url,omitempty"`
	ShownFigures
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

// Page returns a page's row, and its chart for the last so many days.
func (m Manager) Page(ctx context.Context, spelling string, days int) (history PageHistory, err error) {
	path, err := m.spelled(ctx, strings.ReplaceAll(spelling, "*", "%2A"))
	if err != nil {
		return history, err
	}
	overrides, err := m.numbers().Overrides(ctx)
	if err != nil {
		return history, err
	}
	path = overrides.Resolve(path)
	rows, err := m.rows(ctx, overrides, []string{path})
	if err != nil {
		return history, err
	}
	history.Page = rows[0]
	history.Days, err = m.chart(ctx, days, path)
	return history, err
}

func (m Manager) rows(ctx context.Context, overrides *page.Overrides, paths []string) ([]ListedPage, error) {
	pages, err := m.numbers().Describe(ctx, paths)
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
	return rows, err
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
