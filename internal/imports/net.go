package imports

import (
	"maps"
	"slices"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/record"
)

// netChange works out how shares that come and go move the numbers that readers see.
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
			delete(figures, "uniques") // a site's visitors are not the sum of its pages'
		}
		n.site.Add(figures, sign)
	}
}

// moves lists the pages whose numbers move, in order, and then the site.
func (n *netChange) moves() []store.Entry {
	moves := make([]store.Entry, 0, len(n.pages)+1)
	for _, path := range slices.Sorted(maps.Keys(n.pages)) {
		moves = append(moves, store.Entry{Path: path, Record: n.pages[path]})
	}
	moves = slices.DeleteFunc(moves, func(move store.Entry) bool { return move.Record == "" })
	return append(moves, store.Entry{Path: store.SiteEntry, Record: n.site.Record()})
}

// shown returns a record's views, visitors and reactions.
func shown(held record.Record) record.Figures { return held.Figures().Only(record.IsShown) }
