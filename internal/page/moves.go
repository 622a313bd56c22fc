package page

import (
	"maps"
	"slices"
	"strings"

	"github.com/tally/tally/internal/refusal"
)

// maxHops is how often one page may have moved.
const maxHops = 16

// Resolve returns the name under which a page is counted now.
func (o *Overrides) Resolve(path string) string {
	path, _ = o.follow(path)
	return path
}

// follow applies one move after another, and reports whether they come to an end. If they loop, the page keeps its name.
func (o *Overrides) follow(path string) (_ string, ends bool) {
	at := path
	for range maxHops {
		next := o.step(at)
		if next == at {
			return at, true
		}
		at = next
	}
	return path, false
}

// step makes one move: that of the page itself, or else that of the narrowest pattern that fits it.
func (o *Overrides) step(path string) string {
	if len(o.Moved) == 0 {
		return path
	}
	if to, moved := o.Moved[path]; moved && !IsPattern(path) {
		return to
	}
	for _, move := range o.patternMoves() {
		if to, moved := move.apply(path); moved {
			return to
		}
	}
	return path
}

func (o *Overrides) loops(name string) bool {
	_, ends := o.follow(name)
	return !ends
}

// WithMove returns the overrides with one more page or pattern moved. Moving one back drops the earlier move.
func (o *Overrides) WithMove(from, to string) (*Overrides, error) {
	if from == to {
		return nil, refusal.Mistake("both names mean %s", from)
	}
	if !areAlike(from, to) {
		return nil, refusal.Mistake("give two pages, two folders such as /old/* and /new/*, or two endings such as /*.html and /*/")
	}
	if earlier, moved := o.Moved[from]; moved && earlier != to {
		return nil, refusal.Mistake("%s was merged into %s, which has its counts now: merge that into %s instead", from, earlier, to)
	}
	next := o.withMoved(func(moved map[string]string) { moved[from] = to })
	if !IsPattern(from) && !next.loops(from) {
		return next, nil // any new loop would pass through that page
	}
	for _, earlier := range append([]string{to}, slices.Sorted(maps.Keys(o.Moved))...) {
		if earlier != from && next.loops(earlier) {
			next = next.withMoved(func(moved map[string]string) { delete(moved, earlier) })
		}
	}
	if next.loops(from) {
		return nil, refusal.Mistake("an earlier merge of a pattern leads from %s back to %s: merge that pattern back first", to, from)
	}
	return next, nil
}

// areAlike accepts two pages, two folders, or two patterns that have text after their only star.
func areAlike(from, to string) bool {
	stars, a, b := strings.Count(from, "*"), frameOf(from), frameOf(to)
	if stars != strings.Count(to, "*") || stars > 1 {
		return false
	}
	return stars == 0 || (a.isFolder() && b.isFolder()) || (a.after != "" && b.after != "")
}

// WithPagesRenamed returns the overrides with many single pages moved. Those that were hidden stay so.
// It leaves out a page that has moved already, or that its new name leads to.
func (o *Overrides) WithPagesRenamed(names map[string]string) *Overrides {
	var hidden []string
	next := o.withMoved(func(moved map[string]string) {
		for from, to := range names {
			if o.Resolve(from) != from || o.Resolve(to) == from {
				continue
			}
			moved[from] = to
			if by, _ := o.Hides(from); IsPattern(by) && o.shows(to) {
				hidden = append(hidden, to)
			}
		}
	})
	return next.WithHidden(hidden...)
}

func (o *Overrides) withMoved(change func(moved map[string]string)) *Overrides {
	moved := make(map[string]string, len(o.Moved)+1)
	maps.Copy(moved, o.Moved)
	change(moved)
	return &Overrides{Moved: moved, Hidden: o.Hidden}
}
