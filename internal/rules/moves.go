package rules

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// maxHops is how often one page may have moved.
const maxHops = 16

// Resolve returns the name under which a page is counted now.
func (r *Rules) Resolve(path string) string {
	path, _ = r.follow(path)
	return path
}

// follow reports whether the moves come to an end. A page on which they do not, stays where it is.
func (r *Rules) follow(path string) (_ string, ends bool) {
	at := path
	for range maxHops {
		next := r.step(at)
		if next == at {
			return at, true
		}
		at = next
	}
	return path, false
}

// step applies the page's own rule, or else the narrowest pattern that moves it.
func (r *Rules) step(path string) string {
	if len(r.Moved) == 0 {
		return path
	}
	if to, moved := r.Moved[path]; moved && !IsPattern(path) {
		return to
	}
	for _, move := range r.patternMoves() {
		if to, moved := move.apply(path); moved {
			return to
		}
	}
	return path
}

func (r *Rules) loops(name string) bool {
	_, ends := r.follow(name)
	return !ends
}

// WithMove returns the rules with one more page or pattern moved. Moving one back drops the earlier rule.
func (r *Rules) WithMove(from, to string) (*Rules, error) {
	if from == to {
		return nil, fmt.Errorf("both names mean %s", from)
	}
	if !areAlike(from, to) {
		return nil, errors.New("give two pages, two folders such as /old/* and /new/*, or two endings such as /*.html and /*/")
	}
	if earlier, moved := r.Moved[from]; moved && earlier != to {
		return nil, fmt.Errorf("%s was merged into %s, which has its counts now: merge that into %s instead", from, earlier, to)
	}
	next := r.withMoved(func(moved map[string]string) { moved[from] = to })
	if !IsPattern(from) && !next.loops(from) {
		return next, nil // any new loop would pass through that page
	}
	for _, earlier := range append([]string{to}, slices.Sorted(maps.Keys(r.Moved))...) {
		if earlier != from && next.loops(earlier) {
			next = next.withMoved(func(moved map[string]string) { delete(moved, earlier) })
		}
	}
	if next.loops(from) {
		return nil, fmt.Errorf("an earlier merge of a pattern leads from %s back to %s: merge that pattern back first", to, from)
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

// WithPagesRenamed returns the rules with many single pages moved. Those that were hidden stay so.
// It leaves out a page that has moved already, or that its new name leads to.
func (r *Rules) WithPagesRenamed(names map[string]string) *Rules {
	var hidden []string
	next := r.withMoved(func(moved map[string]string) {
		for from, to := range names {
			if r.Resolve(from) != from || r.Resolve(to) == from {
				continue
			}
			moved[from] = to
			if by, _ := r.Hides(from); IsPattern(by) && r.shows(to) {
				hidden = append(hidden, to)
			}
		}
	})
	return next.WithHidden(hidden...)
}

func (r *Rules) withMoved(change func(moved map[string]string)) *Rules {
	moved := make(map[string]string, len(r.Moved)+1)
	maps.Copy(moved, r.Moved)
	change(moved)
	return &Rules{Moved: moved, Hidden: r.Hidden}
}
