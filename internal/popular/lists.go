// Package popular makes the public "most popular" lists.
package popular

import (
	"context"
	"fmt"
	"time"

	"github.com/maypok86/otter/v2"
	"golang.org/x/sync/singleflight"

	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/internal/site"
	"github.com/tally/tally/internal/titles"
	"github.com/tally/tally/store"
)

const (
	// freshOverDays is how long a ranking of several days is reused: adding days up is the dearest read.
	freshOverDays = 50 * time.Second
	cacheBytes    = 2 << 20
)

// Entry is one line of a list.
type Entry struct {
	Path       string
	Score      float64
	Slug       string // if the page has one
	Title, URL string // if the site gave them
}

// Lists makes lists, and remembers them briefly.
type Lists struct {
	config  *config.Config
	readers map[*site.Site]*titles.Reader
	store   *store.Store
	now     func() time.Time
	recent  *otter.Cache[listKey, list]
	loading singleflight.Group
}

type listKey struct {
	site  string
	query Query
}

type list struct {
	entries  []Entry
	writes   int64 // this instance's, before the list was read
	overDays bool  // it may lag behind those writes
	expires  time.Time
}

// New returns the lists of the sites in st.
func New(cfg *config.Config, st *store.Store, now func() time.Time) *Lists {
	l := &Lists{
		config: cfg, store: st, now: now,
		readers: map[*site.Site]*titles.Reader{},
		recent:  otter.Must(&otter.Options[listKey, list]{MaximumWeight: cacheBytes, Weigher: weigh}),
	}
	for _, site := range append([]*site.Site{cfg.Sample}, cfg.Sites.All()...) {
		if site != nil && site.URL != nil {
			l.readers[site] = titles.NewReader(site, st.Site(site.Name), now)
		}
	}
	return l
}

func weigh(key listKey, l list) uint32 {
	const overhead = 200
	size := overhead + len(key.query.Prefix)
	for _, entry := range l.entries {
		size += overhead + 2*len(entry.Path) + len(entry.Title) + len(entry.URL)
	}
	return uint32(size)
}

// Recent is Top from memory, if it is fresh enough.
func (l *Lists) Recent(site *site.Site, query Query) ([]Entry, bool) {
	known, ok := l.recent.GetIfPresent(listKey{site.Name, query})
	current := known.overDays || known.writes == l.store.Site(site.Name).Writes(query.By)
	return known.entries, ok && current && l.now().Before(known.expires)
}

// Top reads a list for a checked query. Callers who ask for the same one at once share the read.
func (l *Lists) Top(ctx context.Context, site *site.Site, query Query) ([]Entry, error) {
	key := listKey{site.Name, query}
	asked, writes := l.now(), l.store.Site(site.Name).Writes(query.By)
	flight := fmt.Sprintf("%#v", key)
	if !query.spansDays() {
		flight += fmt.Sprint(writes) // a read that began before a write cannot answer for it
	}
	entries, err, _ := l.loading.Do(flight, func() (any, error) {
		entries, final, err := l.read(ctx, site, query)
		// An empty list is not kept for long, or a new owner would think that nothing is counted.
		next := list{entries, writes, query.spansDays() && len(entries) > 0, asked.Add(store.Fresh)}
		if next.overDays {
			next.expires = asked.Add(freshOverDays)
		}
		if final {
			l.recent.Set(key, next)
		}
		return entries, err
	})
	return entries.([]Entry), err
}
