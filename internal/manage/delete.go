package manage

import (
	"context"
	"slices"
	"strings"

	"github.com/tally/tally/internal/refusal"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/record"
)

// Find returns the stored pages that a name or a pattern means, to be shown before they are deleted.
// A name that was merged into another finds nothing, since that page may hold much more than this name ever counted.
func (m Manager) Find(ctx context.Context, spelling string) ([]store.Entry, error) {
	pattern, err := m.spelled(ctx, spelling)
	if err != nil {
		return nil, err
	}
	found, err := m.matching(ctx, pattern)
	if err != nil || len(found) > 0 {
		return found, err
	}
	current, err := m.numbers().Overrides(ctx)
	if err != nil {
		return nil, err
	}
	if now := current.Resolve(pattern); now != pattern {
		return nil, refusal.Mistake("no page with counts matches %s: it was merged into %s", pattern, now)
	}
	return nil, refusal.Mistake("no page with counts matches %s", pattern)
}

// FindExactly returns, once each, those of some stored names that still have counts. It is for names that Find gave earlier.
func (m Manager) FindExactly(ctx context.Context, paths []string) ([]store.Entry, error) {
	paths = slices.Compact(slices.Sorted(slices.Values(paths)))
	return m.stored(ctx, slices.DeleteFunc(paths, func(path string) bool { return !strings.HasPrefix(path, "/") }))
}

// LossFrom returns the views and reactions that deleting the pages would take off the site's totals.
func (m Manager) LossFrom(ctx context.Context, pages []store.Entry) (record.Figures, error) {
	counts, err := m.numbers().Counts(ctx, nil)
	loss := record.Figures{}
	for _, page := range pages {
		for name, count := range page.Record.Figures() {
			if record.IsSummed(name) {
				loss[name] = min(loss[name]+count, counts.Site.Get(name)) // the site may have been set below its pages
			}
		}
	}
	return loss, err
}

// Delete drops what Find or FindExactly found.
func (m Manager) Delete(ctx context.Context, pages []store.Entry) error {
	if len(pages) == 0 {
		return nil
	}
	if err := m.refuseIfArchiveStopped(ctx); err != nil {
		return err
	}
	return cutShort(m.numbers().Delete(ctx, store.PathsOf(pages)))
}
