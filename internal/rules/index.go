package rules

import (
	"slices"
	"sync"
)

// index is the rules arranged for looking pages up. Each part is made on first use.
type index struct {
	sorting, reversing, resolving sync.Once

	patterns []patternMove       // the narrowest first
	movedTo  map[string][]string // the moves of single pages, the other way round
	hiddenAs map[string]string   // a page's present name, to a former one that is hidden
}

func (r *Rules) patternMoves() []patternMove {
	r.sorting.Do(func() {
		for from, to := range r.Moved {
			if IsPattern(from) {
				r.patterns = append(r.patterns, patternMove{frameOf(from), frameOf(to)})
			}
		}
		slices.SortFunc(r.patterns, narrowestFirst)
	})
	return r.patterns
}

func (r *Rules) pagesMovedTo(path string) []string {
	r.reversing.Do(func() {
		r.movedTo = map[string][]string{}
		for from, to := range r.Moved {
			if !IsPattern(from) {
				r.movedTo[to] = append(r.movedTo[to], from)
			}
		}
	})
	return r.movedTo[path]
}

func (r *Rules) hiddenFormerName(path string) (name string, hidden bool) {
	r.resolving.Do(func() {
		r.hiddenAs = map[string]string{}
		for _, name := range r.Hidden {
			if !IsPattern(name) {
				r.hiddenAs[r.Resolve(name)] = name
			}
		}
	})
	name, hidden = r.hiddenAs[path]
	return name, hidden
}
