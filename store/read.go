package store

import (
	"context"
	"time"

	"github.com/tally/tally/store/conn"
	"github.com/tally/tally/store/record"
)

// Counts is the numbers of a site and of some of its pages.
type Counts struct {
	Site  record.Record
	Today Today
	Paths []string        // after any merge, and spelled as they are stored
	Pages []record.Record // in the order asked for; empty for a page never seen
}

// RecentCounts is Counts from memory, if all of it was read or written in the last few seconds.
func (n *Numbers) RecentCounts(paths []string) (counts Counts, ok bool) {
	now := n.store.options.Now()
	return n.countsInMemory(paths, now, now)
}

// LastCounts is RecentCounts of any age, for a caller who may cost no command.
func (n *Numbers) LastCounts(paths []string) (counts Counts, ok bool) {
	return n.countsInMemory(paths, n.store.options.Now(), time.Time{})
}

func (n *Numbers) countsInMemory(paths []string, now, freshAt time.Time) (counts Counts, ok bool) {
	state := n.state.Load()
	site, ok := n.store.recent.get(state, freshAt, SiteEntry)
	if !ok {
		return Counts{}, false
	}
	if counts.Site = site.record; now.Before(site.midnight) {
		counts.Today = site.today
	}
	counts.Paths, counts.Pages = mapped(paths, state.overrides.Resolve), make([]record.Record, len(paths))
	for i, path := range counts.Paths {
		isSettled := func(name string) bool { // it has the counts, or only Redis can tell
			known, isKnown := n.store.recent.get(state, freshAt, name)
			counts.Pages[i], ok = known.record, isKnown
			return counts.Pages[i] != "" || !ok
		}
		if !isSettled(path) {
			counts.Paths[i] = n.spellings(state, path).Pick(isSettled)
		}
		if !ok {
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
	views, visitors := DayTotal{Day: dayOf(now), Metric: Views}.field(), DayTotal{Day: dayOf(now), Metric: Visitors}.field()
	err = n.withState(ctx, func(state *siteState) error {
		names, stored, err := n.readSpellings(ctx, state, paths, fieldSerial, SiteEntry, views, visitors)
		if err != nil {
			return err
		}
		read := func(name string) string { return stored[name] }
		kept := mapped(paths, state.overrides.Resolve)
		for _, path := range kept {
			if stored[path] == "" {
				kept = append(kept, n.spellings(state, path).Names[1:]...)
			}
		}
		site := siteNumbers{record.Record(stored[SiteEntry]), newToday(number(stored[views]), number(stored[visitors]))}
		n.store.recent.keep(state, now, number(stored[fieldSerial]), site, kept, mapped(kept, read))
		counts = Counts{Site: site.record, Today: site.today, Paths: names, Pages: mapped(mapped(names, read), asRecord)}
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
