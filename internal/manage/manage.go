// Package manage is what the owner sees and corrects of a site, from the command line and the dashboard alike.
// A mistake in what was asked gives a *refusal.Refusal, and changes nothing.
package manage

import (
	"context"
	"slices"
	"strings"

	"github.com/tally/tally/internal/archive"
	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/internal/site"
	"github.com/tally/tally/store"
)

// Manager reports on one site and corrects its numbers. It takes pages in any spelling.
type Manager struct {
	Config *config.Config
	Store  *store.Store
	Site   *site.Site
}

func (m Manager) numbers() *store.Numbers { return m.Store.Site(m.Site.Name) }

// refuseIfArchiveStopped is for the corrections that leave no trace in Redis, and that a restore would therefore undo.
func (m Manager) refuseIfArchiveStopped(ctx context.Context) error {
	return (&archive.Archive{URL: m.Config.ArchiveURL, Store: m.Store}).RefuseIfStopped(ctx, m.Site.Name)
}

// pattern gives the stored name of a page. Text with a * in it is tidied in the same way, and keeps its stars.
func (m Manager) pattern(spelling string) (string, error) {
	if address, isAddress := m.asAddress(spelling); isAddress {
		spelling = address
	}
	const wildcard = "\uf8f0" // stands in for *, which a name would hold as %2A
	spelling = strings.TrimSpace(spelling)
	name, err := m.Config.Pages.FromPath(strings.ReplaceAll(spelling, "*", wildcard))
	if strings.HasSuffix(spelling, "*") {
		name = strings.TrimSuffix(name, "/")
	}
	if page.IsPattern(spelling) {
		name = strings.ReplaceAll(name, wildcard, "*")
	}
	return name, err
}

// spelled is pattern, and gives a single page the spelling that it is stored under.
func (m Manager) spelled(ctx context.Context, spelling string) (string, error) {
	name, err := m.pattern(spelling)
	if err != nil || page.IsPattern(name) {
		return name, err
	}
	pages, err := m.numbers().Spelled(ctx, []string{name})
	if err != nil {
		return "", err
	}
	return pages[0].Path, nil
}

// matching returns the stored pages that fit a name or a pattern. A merged name is not followed to its new one.
func (m Manager) matching(ctx context.Context, pattern string) ([]store.Entry, error) {
	if !page.IsPattern(pattern) {
		return m.stored(ctx, []string{pattern})
	}
	paths, err := m.numbers().Paths(ctx, func(path string) bool { return page.Matches(pattern, path) })
	if err != nil {
		return nil, err
	}
	return m.stored(ctx, paths)
}

// stored returns those of the pages that have counts.
func (m Manager) stored(ctx context.Context, paths []string) ([]store.Entry, error) {
	records, err := m.numbers().Records(ctx, paths)
	pages := make([]store.Entry, len(records))
	for i, record := range records {
		pages[i] = store.Entry{Path: paths[i], Record: record}
	}
	return slices.DeleteFunc(pages, func(page store.Entry) bool { return page.Record == "" }), err
}
