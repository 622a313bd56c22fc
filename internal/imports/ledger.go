package imports

import (
	"maps"
	"slices"
	"strings"

	"github.com/tally/tally/internal/rules"
	"github.com/tally/tally/store"
)

// ledger works out how shares that come and go move the numbers that readers see.
type ledger struct {
	rules *rules.Rules
	pages map[string]store.Record // by the page that counts them now; records are far smaller than maps
	site  store.Figures
}

func newLedger(rules *rules.Rules) *ledger {
	return &ledger{rules: rules, pages: map[string]store.Record{}, site: store.Figures{}}
}

func (l *ledger) credit(shares []store.Entry) { l.post(shares, 1) }
func (l *ledger) debit(shares []store.Entry)  { l.post(shares, -1) }

func (l *ledger) post(shares []store.Entry, sign int64) {
	for _, share := range shares {
		figures := shown(share.Record)
		if share.Path != store.SiteEntry {
			path := l.rules.Resolve(share.Path)
			l.pages[path] = add(l.pages[path].Figures(), figures, sign).Record()
			delete(figures, "uniques") // a site's visitors are not the sum of its pages'
		}
		add(l.site, figures, sign)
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

// shown returns a record's views, visitors and reactions, without the store's bookkeeping.
func shown(record store.Record) store.Figures {
	figures := record.Figures()
	maps.DeleteFunc(figures, func(name string, _ int64) bool { return strings.Contains(name, ":") })
	return figures
}

func add(sum, figures store.Figures, sign int64) store.Figures {
	for name, count := range figures {
		sum[name] += sign * count
	}
	return sum
}
