package page

import (
	"slices"
	"sync"
)

// index is the overrides arranged for looking pages up. Each part is made on first use.
type index struct {
	sorting, reversing, resolving sync.Once

	patterns []patternMove       // the narrowest first
	movedTo  map[string][]string // the moves of single pages, the other way round
	hiddenAs map[string]string   // a page's present name, to a former one that is hidden
}

func (o *Overrides) patternMoves() []patternMove {
	o.sorting.Do(func() {
		for from, to := range o.Moved {
			if IsPattern(from) {
				o.patterns = append(o.patterns, patternMove{frameOf(from), frameOf(to)})
			}
		}
		slices.SortFunc(o.patterns, narrowestFirst)
	})
	return o.patterns
}

func (o *Overrides) pagesMovedTo(path string) []string {
	o.reversing.Do(func() {
		o.movedTo = map[string][]string{}
		for from, to := range o.Moved {
			if !IsPattern(from) {
				o.movedTo[to] = append(o.movedTo[to], from)
			}
		}
	})
	return o.movedTo[path]
}

func (o *Overrides) hiddenFormerName(path string) (name string, hidden bool) {
	o.resolving.Do(func() {
		o.hiddenAs = map[string]string{}
		for _, name := range o.Hidden {
			if !IsPattern(name) {
				o.hiddenAs[o.Resolve(name)] = name
			}
		}
	})
	name, hidden = o.hiddenAs[path]
	return name, hidden
}
