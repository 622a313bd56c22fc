package imports

import (
	"maps"
	"slices"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/record"
)

// netChange adds up by how much each page and the site change when some shares are given and others withdrawn.
type netChange struct {
	overrides *page.Overrides
	pages     map[string]record.Record // by the page that counts them now; records are far smaller than maps
	site      record.Figures
}

// add gives the shares if sign is 1, and withdraws them if it is -1.
func (n *netChange) add(shares []store.Entry, sign int64) {
	for _, share := range shares {
		figures := shown(share.Record)
		if share.Path != store.SiteEntry {
			path := n.overrides.Resolve(share.Path)
			n.pages[path] = n.pages[path].Figures().Add(figures, sign).Record()
			delete(figures, record.Uniques) // a site's visitors are not the sum of its pages'
		}
		n.site.Add(figures, sign)
	}
}

// entries lists by how much each page changes, in order of path, and then the site. Unchanged pages are left out.
func (n *netChange) entries() []store.Entry {
	deltas := make([]store.Entry, 0, len(n.pages)+1)
	for _, path := range slices.Sorted(maps.Keys(n.pages)) {
		if delta := n.pages[path]; delta != "" {
			deltas = append(deltas, store.Entry{Path: path, Record: delta})
		}
	}
	return append(deltas, store.Entry{Path: store.SiteEntry, Record: n.site.Record()})
}

// shown returns a record's views, visitors and reactions.
func shown(held record.Record) record.Figures { return held.Figures().Only(record.IsShown) }
