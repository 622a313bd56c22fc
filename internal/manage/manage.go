// Package manage is what the owner sees and corrects of a site, from the command line and the dashboard alike.
// A mistake in what was asked gives a *refusal.Refusal, and changes nothing.
package manage

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tally/tally/internal/archive"
	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/internal/site"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/conn"
)

// Manager reports on one site and corrects its numbers. It takes pages as paths in any spelling, as addresses and as slugs.
type Manager struct {
	Config *config.Config
	Store  *store.Store
	Site   *site.Site
}

func (m Manager) numbers() *store.Numbers { return m.Store.Site(m.Site.Name) }

// Archive returns the archive of all sites. Its URL is empty if none is set.
func (m Manager) Archive() *archive.Archive {
	return &archive.Archive{URL: m.Config.ArchiveURL, Store: m.Store, Pages: m.Config.Pages}
}

// refuseIfArchiveStopped is for the corrections that leave no trace in Redis, and that a restore would therefore undo.
func (m Manager) refuseIfArchiveStopped(ctx context.Context) error {
	return m.Archive().RefuseIfStopped(ctx, m.Site.Name)
}

// ErrCutShort is in the error of a correction that had begun to write. Any other error means that nothing was changed.
var ErrCutShort = errors.New("the change may have been made in part or in full, and is safe to repeat")

func cutShort(err error) error {
	if errors.Is(err, conn.ErrUnavailable) {
		return fmt.Errorf("%w: %w", ErrCutShort, err)
	}
	return err
}

// Titles returns the titles that are known of some pages.
func (m Manager) Titles(ctx context.Context, paths []string) (map[string]string, error) {
	known, err := m.numbers().Titles(ctx, paths)
	titles := map[string]string{}
	for i, title := range known {
		titles[paths[i]] = title.Text
	}
	return titles, err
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
