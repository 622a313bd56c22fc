package imports

import (
	"maps"
	"slices"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/record"
)

// ledger works out how shares that come and go move the numbers that readers see.
type ledger struct {
	rules *page.Overrides
	pages map[string]record.Record // by the page that counts them now; records are far smaller than maps
	site  record.Figures
}

func newLedger(rules *page.Overrides) *ledger {
	return &ledger{rules: rules, pages: map[string]record.Record{}, site: record.Figures{}}
}

func (l *ledger) credit(shares []store.Entry) { l.post(shares, 1) }
func (l *ledger) debit(shares []store.Entry)  { l.post(shares, -1) }

func (l *ledger) post(shares []store.Entry, sign int64) {
	for _, share := range shares {
		figures := shown(share.Record)
		if share.Path != store.SiteEntry {
			path := l.rules.Resolve(share.Path)
			l.pages[path] = l.pages[path].Figures().Add(figures, sign).Record()
			delete(figures, "uniques") // a site's visitors are not the sum of its pages'
		}
		l.site.Add(figures, sign)
	}
}

// moves lists the pages whose numbers move, in order, and then the site.
func (l *ledger) moves() []store.Entry {
	moves := make([]store.Entry, 0, len(l.pages)+1)
	for _, path := range slices.Sorted(maps.Keys(l.pages)) {
		moves = append(moves, store.Entry{Path: path, Record: l.pages[path]})
	}
	moves = slices.DeleteFunc(moves, func(move store.Entry) bool { return move.Record == "" })
	return append(moves, store.Entry{Path: store.SiteEntry, Record: l.site.Record()})
}

// shown returns a record's views, visitors and reactions.
func shown(held record.Record) record.Figures { return held.Figures().Only(record.IsShown) }
