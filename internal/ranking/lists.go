// Package ranking makes the public "most popular" lists.
package ranking

import (
	"context"
	"fmt"
	"time"

	"github.com/maypok86/otter/v2"
	"golang.org/x/sync/singleflight"

	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/internal/ranking/titles"
	"github.com/tally/tally/internal/site"
	"github.com/tally/tally/store"
)

const (
	// freshIfDear is how long the dearest lists are reused: those that add up days, or are sifted from invented pages.
	freshIfDear = 50 * time.Second
	cacheBytes  = 2 << 20
)

// Lists makes lists, and remembers them briefly.
type Lists struct {
	config  *config.Config
	readers map[*site.Site]*titles.Reader
	store   *store.Store
	now     func() time.Time
	recent  *otter.Cache[listKey, recentList]
	loading singleflight.Group
}

type listKey struct {
	site  string
	query Query
}

type recentList struct {
	list    *List
	writes  int64 // this instance's, before the list was read
	isDear  bool  // it may lag behind those writes
	expires time.Time
}

// New returns the lists of the sites in st.
func New(cfg *config.Config, st *store.Store, now func() time.Time) *Lists {
	l := &Lists{
		config: cfg, store: st, now: now,
		readers: map[*site.Site]*titles.Reader{},
		recent:  otter.Must(&otter.Options[listKey, recentList]{MaximumWeight: cacheBytes, Weigher: weigh}),
	}
	for _, site := range append([]*site.Site{cfg.Sample}, cfg.Sites.All()...) {
		if site != nil && site.URL != nil {
			l.readers[site] = titles.NewReader(site, cfg.Pages, st.Site(site.Name), now)
		}
	}
	return l
}

func weigh(key listKey, known recentList) uint32 {
	return uint32(len(key.query.Prefix) + known.list.size())
}

// Recent is Top from memory, if it is fresh enough.
func (l *Lists) Recent(site *site.Site, query Query) (*List, bool) {
	known, ok := l.recent.GetIfPresent(listKey{site.Name, query})
	current := known.isDear || known.writes == l.store.Site(site.Name).Writes(query.By)
	return known.list, ok && current && l.now().Before(known.expires)
}

// Top reads a list for a checked query. Callers who ask for the same one at once share the read.
func (l *Lists) Top(ctx context.Context, site *site.Site, query Query) (*List, error) {
	key := listKey{site.Name, query}
	asked, writes := l.now(), l.store.Site(site.Name).Writes(query.By)
	flight := fmt.Sprintf("%#v", key)
	if !query.spansDays() {
		flight += fmt.Sprint(writes) // a read that began before a write cannot answer for it
	}
	list, err, _ := l.loading.Do(flight, func() (any, error) {
		found, err := l.read(ctx, site, query)
		// An owner who tries the API on a new site must see the first view at once. A titled list is a page's, and asked for with every view.
		isDear := found.crowded || (query.spansDays() && (len(found.entries) > 0 || query.Titled))
		next := recentList{&List{Entries: found.entries}, writes, isDear, asked.Add(store.Fresh)}
		if isDear {
			next.expires = asked.Add(freshIfDear)
		}
		if found.final {
			l.recent.Set(key, next)
		}
		return next.list, err
	})
	return list.(*List), err
}
