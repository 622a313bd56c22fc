// Package owner is the owner's corrections, for the commands and the dashboard alike.
// An error that does not wrap conn.ErrUnavailable is a mistake in what was asked, and nothing has changed.
package owner

import (
	"context"
	"slices"
	"strings"

	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/store"
)

// Site corrects one site's numbers. It takes pages in any spelling.
type Site struct {
	Config  *config.Config
	Numbers *store.Numbers
}

// pattern names a page, or with a * in it, spells a pattern as names are spelled.
func (s Site) pattern(spelling string) (string, error) {
	const wildcard = "\uf8f0" // stands in for *, which a name would hold as %2A
	spelling = strings.TrimSpace(spelling)
	name, err := s.Config.Pages.FromPath(strings.ReplaceAll(spelling, "*", wildcard))
	if strings.HasSuffix(spelling, "*") {
		name = strings.TrimSuffix(name, "/")
	}
	if page.IsPattern(spelling) {
		name = strings.ReplaceAll(name, wildcard, "*")
	}
	return name, err
}

// matching returns the stored pages that a name or a pattern means, following no merge.
func (s Site) matching(ctx context.Context, pattern string) ([]store.Entry, error) {
	if !page.IsPattern(pattern) {
		return s.stored(ctx, []string{pattern})
	}
	paths, err := s.Numbers.Paths(ctx, func(path string) bool { return page.Matches(pattern, path) })
	if err != nil {
		return nil, err
	}
	return s.stored(ctx, paths)
}

// stored returns those of the pages that have counts.
func (s Site) stored(ctx context.Context, paths []string) ([]store.Entry, error) {
	records, err := s.Numbers.Records(ctx, paths)
	pages := make([]store.Entry, len(records))
	for i, record := range records {
		pages[i] = store.Entry{Path: paths[i], Record: record}
	}
	return slices.DeleteFunc(pages, func(page store.Entry) bool { return page.Record == "" }), err
}
