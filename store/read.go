package store

import (
	"context"
	"slices"
	"time"

	"github.com/tally/tally/store/conn"
	"github.com/tally/tally/store/record"
)

// Counts is the numbers of a site and of some of its pages.
type Counts struct {
	Site  record.Record
	Paths []string        // after any merge
	Pages []record.Record // in the order asked for; empty for a page never seen
}

// RecentCounts is Counts from memory, if all of it was read or written in the last few seconds.
func (n *Numbers) RecentCounts(paths []string) (counts Counts, ok bool) {
	return n.countsInMemory(paths, n.store.options.Now())
}

// LastCounts is RecentCounts of any age, for a caller who may cost no command.
func (n *Numbers) LastCounts(paths []string) (counts Counts, ok bool) {
	return n.countsInMemory(paths, time.Time{})
}

func (n *Numbers) countsInMemory(paths []string, freshAt time.Time) (counts Counts, ok bool) {
	state := n.state.Load()
	if counts.Site, ok = n.store.recent.get(state, freshAt, SiteEntry); !ok {
		return Counts{}, false
	}
	counts.Paths, counts.Pages = mapped(paths, state.overrides.Resolve), make([]record.Record, len(paths))
	for i, path := range counts.Paths {
		if counts.Pages[i], ok = n.store.recent.get(state, freshAt, path); !ok {
			return Counts{}, false
		}
	}
	return counts, true
}

// Counts reads the site's totals and the pages' numbers with one command.
func (n *Numbers) Counts(ctx context.Context, paths []string) (counts Counts, err error) {
	ctx, cancel := conn.Bounded(ctx)
	defer cancel()
	n.store.recent.reading.Add(1)
	defer n.store.recent.reading.Add(-1)
	now := n.store.Now()
	err = n.withState(ctx, func(state *siteState) error {
		paths := mapped(paths, state.overrides.Resolve)
		stored, err := n.fieldsUnder(ctx, state, slices.Concat([]string{fieldSerial, SiteEntry}, paths)...)
		if err != nil {
			return err
		}
		pages := mapped(paths, func(path string) string { return stored[path] })
		n.store.recent.keep(state, now, number(stored[fieldSerial]), stored[SiteEntry], paths, pages)
		counts = Counts{Site: record.Record(stored[SiteEntry]), Paths: paths, Pages: mapped(pages, asRecord)}
		return nil
	})
	n.payBill(ctx, manyUnbilled)
	return counts, err
}

func asRecord(text string) record.Record { return record.Record(text) }

// Records reads pages by their exact names, following no merge. A missing one is empty.
func (n *Numbers) Records(ctx context.Context, paths []string) ([]record.Record, error) {
	values, err := n.fields(ctx, paths...)
	return mapped(values, asRecord), err
}

// Entries is Records, each with its path.
func (n *Numbers) Entries(ctx context.Context, paths []string) ([]Entry, error) {
	records, err := n.Records(ctx, paths)
	entries := make([]Entry, len(records))
	for i, record := range records {
		entries[i] = Entry{paths[i], record}
	}
	return entries, err
}

// PageCount returns how many pages the site has.
func (n *Numbers) PageCount(ctx context.Context) (int, error) {
	stored, err := n.fieldsByName(ctx, fieldPages)
	return int(number(stored[fieldPages])), err
}
