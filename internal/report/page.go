package report

import (
	"context"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/store"
)

// Page is one row of the table.
type Page struct {
	Path  string `json:"path"`
	Title string `json:"title,omitempty"`
	URL   string `json:"url,omitempty"`
	Figures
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
	Page Page  `json:"page"`
	Days []Day `json:"days"`
}

// Page covers the last so many days of a page in any spelling.
func (s Site) Page(ctx context.Context, spelling string, days int) (history PageHistory, err error) {
	path, err := s.Config.Pages.FromPath(spelling)
	if err != nil {
		return history, err
	}
	rules, err := s.numbers().Overrides(ctx)
	if err != nil {
		return history, err
	}
	path = rules.Resolve(path)
	rows, err := s.rows(ctx, rules, []string{path})
	if err != nil {
		return history, err
	}
	history.Page = rows[0]
	history.Days, err = s.chart(ctx, days, path)
	return history, err
}

func (s Site) rows(ctx context.Context, rules *page.Overrides, paths []string) ([]Page, error) {
	pages, err := s.numbers().Describe(ctx, paths)
	rows := make([]Page, len(pages))
	for i, page := range pages {
		rows[i] = Page{Path: page.Path, Title: page.Title.Text, Figures: s.figuresOf(page.Record), Stored: page}
		if home := s.Config.SourceOf(s.Site, page.Path).URL; home != nil && page.Title.Link != "" {
			rows[i].URL = home.Scheme + "://" + home.Host + page.Title.Link
		}
		if rows[i].Unranked = s.keptOut(rules, page.Path); rows[i].Unranked == nil && page.IsUnlisted() {
			rows[i].Unranked = &Unranked{Reason: page.Title.Unlisted}
		}
	}
	return rows, err
}

// keptOut gives the reasons that the path alone tells.
func (s Site) keptOut(rules *page.Overrides, path string) *Unranked {
	if pattern, hidden := rules.Hides(path); hidden {
		return &Unranked{"hidden", pattern}
	}
	if s.Site.IsHome(path) {
		return &Unranked{Reason: "home"}
	}
	return nil
}
