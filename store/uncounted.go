package store

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/tally/tally/store/record"
)

const (
	mostNoted  = 100 // reasons and pages that an instance keeps for a day
	mostListed = 20  // pages
)

// Uncounted is the writes that did not count today.
type Uncounted struct {
	Reasons map[string]int64
	Pages   []Score // on which an allowance ran out, the most first
}

// uncountedTally is this instance's part of Uncounted. Its figures are named by a reason, or by an escaped path.
type uncountedTally struct {
	mu      sync.Mutex
	day     Day
	all     record.Figures
	pending record.Figures // what Redis has yet to be told
}

// lockFor locks the tally, and starts afresh if the day is a new one.
func (t *uncountedTally) lockFor(day Day) *uncountedTally {
	if t.mu.Lock(); day > t.day {
		t.day, t.all, t.pending = day, record.Figures{}, record.Figures{}
	}
	return t
}

// NoteUncounted adds to the writes that did not count for a reason, and to those of a page unless the path is empty.
// It costs no command: the next write that does count takes it along to Redis.
func (n *Numbers) NoteUncounted(reason, path string, writes int64) {
	t := n.uncounted.lockFor(n.store.Today())
	defer t.mu.Unlock()
	t.add(reason, writes)
	if rest, isPage := strings.CutPrefix(path, "/"); isPage {
		name := "/" + url.QueryEscape(rest)
		if _, known := t.all[name]; known || len(t.all) < mostNoted {
			t.add(name, writes)
		}
	}
}

// add takes a note back only from the sum in Redis, since it may have been made on another instance.
func (t *uncountedTally) add(name string, writes int64) {
	t.all[name] += max(writes, 0)
	t.pending[name] += writes
}

// take returns what is pending, for a write to carry.
func (t *uncountedTally) take(day Day) record.Record {
	defer t.lockFor(day).mu.Unlock()
	if len(t.pending) == 0 {
		return ""
	}
	defer clear(t.pending)
	return t.pending.Record()
}

// putBack undoes take, for a write that stored nothing.
func (t *uncountedTally) putBack(day Day, taken record.Record) {
	defer t.lockFor(day).mu.Unlock()
	if t.day == day {
		t.pending.Add(taken.Figures(), 1)
	}
}

// UncountedHere is what this instance has noted today, whatever was taken back later.
func (n *Numbers) UncountedHere() Uncounted {
	t := n.uncounted.lockFor(n.store.Today())
	defer t.mu.Unlock()
	return uncountedOf(t.all)
}

// Uncounted returns what all instances have handed over, and what this one has yet to.
func (n *Numbers) Uncounted(ctx context.Context) (Uncounted, error) {
	stored, err := n.fieldsByName(ctx, fieldUncounted)
	t := n.uncounted.lockFor(n.store.Today())
	defer t.mu.Unlock()
	sum := record.Figures{}
	if day, figures, _ := strings.Cut(stored[fieldUncounted], " "); Day(day) == t.day {
		sum = record.Record(figures).Figures()
	}
	return uncountedOf(sum.Add(t.pending, 1)), err
}

func uncountedOf(figures record.Figures) Uncounted {
	u := Uncounted{Reasons: map[string]int64{}}
	for name, writes := range figures {
		if path, _ := url.QueryUnescape(name); writes > 0 && strings.HasPrefix(path, "/") {
			u.Pages = append(u.Pages, Score{path, writes})
		} else if writes > 0 {
			u.Reasons[name] = writes
		}
	}
	slices.SortFunc(u.Pages, func(a, b Score) int { return cmp.Or(cmp.Compare(b.Score, a.Score), byPath(a, b)) })
	u.Pages = u.Pages[:min(len(u.Pages), mostListed)]
	return u
}
