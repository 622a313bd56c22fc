package archive

import (
	"maps"
	"strings"

	"github.com/tally/tally/store"
)

// figure is one archived number, and the part of it that Redis has lost.
type figure struct{ total, lost int64 }

// settled returns the figure once Redis holds this much. To absorb is to take what
// Redis has gained as the lost part coming back, rather than as newly counted.
func (f figure) settled(held int64, absorb bool) figure {
	if absorb {
		f.lost = min(max(f.total-held, min(f.lost, 0)), max(f.lost, 0))
	}
	return figure{f.lost + held, f.lost}
}

// account is the figures of a page or a site, by the names that they have in a store.Record.
type account struct{ total, lost store.Figures }

func newAccount(total, lost store.Record) account {
	a := account{store.Figures{}, store.Figures{}}
	maps.Copy(a.total, total.Figures())
	maps.Copy(a.lost, lost.Figures())
	return a
}

const (
	setSuffix   = ":set"
	namedPrefix = "named:"
	carried     = "uniques:carried"
	extraViews  = "views:extra"
)

// isCount tells counts from the notes that a record also holds.
func isCount(name string) bool {
	return !strings.HasSuffix(name, setSuffix) && !strings.HasPrefix(name, namedPrefix)
}

// settle brings the account in line with what Redis holds.
func (a account) settle(held store.Figures, absorb bool) {
	for name := range held {
		a.total[name] += 0
		if figure, ok := strings.CutSuffix(name, setSuffix); ok && a.wasSet(figure, held) {
			delete(a.lost, figure)
			delete(a.lost, figure+":pool")
		}
	}
	delete(a.total, carried) // it is part of uniques
	for name, total := range a.total {
		f := figure{total: max(total, held[name])}
		switch {
		case isCount(name):
			f = figure{total, a.lost[name]}.settled(held[name], absorb)
		case strings.HasPrefix(name, namedPrefix):
			f.lost = f.total - held[name]
		}
		a.total[name], a.lost[name] = f.total, f.lost
	}
}

// wasSet reports whether the owner has set a figure since it was archived.
func (a account) wasSet(name string, held store.Figures) bool {
	return held[name+setSuffix] > a.total[name+setSuffix]
}

// add takes in the account of a page that was merged into this one.
func (a account) add(other account) {
	for name, total := range other.total {
		if isCount(name) {
			a.total[name] += total
			a.lost[name] += other.lost[name]
		}
	}
}

// whollyLost reports whether Redis held none of it at the last sync.
func (a account) whollyLost() bool {
	for name, total := range a.total {
		if isCount(name) && total != a.lost[name] {
			return false
		}
	}
	return len(a.lost) > 0
}

// addition is what brings the lost part back. The visitors themselves are gone, so their number becomes a base.
func (a account) addition(path string) store.Addition {
	lost := maps.Clone(a.lost)
	lost[carried] = lost["uniques"]
	lost["views"] += lost[extraViews]
	return store.Addition{Path: path, Record: lost.Record()}
}
