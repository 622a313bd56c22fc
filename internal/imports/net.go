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

func newNetChange(overrides *page.Overrides) *netChange {
	return &netChange{overrides: overrides, pages: map[string]record.Record{}, site: record.Figures{}}
}

func (n *netChange) credit(shares []store.Entry) { n.post(shares, 1) }
func (n *netChange) debit(shares []store.Entry)  { n.post(shares, -1) }

func (n *netChange) post(shares []store.Entry, sign int64) {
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
		deltas = append(deltas, store.Entry{Path: path, Record: n.pages[path]})
	}
	deltas = slices.DeleteFunc(deltas, func(delta store.Entry) bool { return delta.Record == "" })
	return append(deltas, store.Entry{Path: store.SiteEntry, Record: n.site.Record()})
}

// shown returns a record's views, visitors and reactions.
func shown(held record.Record) record.Figures { return held.Figures().Only(record.IsShown) }
