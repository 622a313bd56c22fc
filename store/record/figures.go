package record

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Figures is a Record taken apart.
type Figures map[string]int64

// Record puts the figures in a fixed order, leaving out those that are 0.
func (f Figures) Record() Record {
	return Record(strings.TrimSpace(f.spell(Views, Uniques) + f.spell(f.others()...)))
}

// Stored is Record as a page's must be in Redis, which always begins with views and uniques.
// It is empty if every figure is 0.
func (f Figures) Stored() Record {
	rest := f.spell(f.others()...)
	if rest == "" && f[Views] == 0 && f[Uniques] == 0 {
		return ""
	}
	return Record(fmt.Sprintf("views=%d uniques=%d%s", f[Views], f[Uniques], rest))
}

func (f Figures) others() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(f)), func(name string) bool { return name == Views || name == Uniques })
}

func (f Figures) spell(names ...string) (text string) {
	for _, name := range names {
		if f[name] != 0 {
			text += " " + name + "=" + strconv.FormatInt(f[name], 10)
		}
	}
	return text
}

// Only returns the figures that are not 0 and whose names keep accepts, such as IsKind or IsShown.
func (f Figures) Only(keep func(name string) bool) Figures {
	kept := Figures{}
	for name, value := range f {
		if value != 0 && keep(name) {
			kept[name] = value
		}
	}
	return kept
}

// Sum adds up the figures whose names keep accepts.
func (f Figures) Sum(keep func(name string) bool) (sum int64) {
	for name, value := range f {
		if keep(name) {
			sum += value
		}
	}
	return sum
}

// Add adds another record's counts so many times, and takes the later of each note. It returns f.
func (f Figures) Add(other Figures, times int64) Figures {
	for name, value := range other {
		if isNote(name) {
			f[name] = max(f[name], value)
		} else {
			f[name] += times * value
		}
	}
	return f
}

// SetSince lists the figures that the owner has set later here than in another record of the same page.
func (f Figures) SetSince(other Figures) (names []string) {
	for name, at := range f {
		if figure, isSet := strings.CutSuffix(name, setSuffix); isSet && at > other[name] {
			names = append(names, figure)
		}
	}
	return names
}

// Notes returns the figures that are no counts.
func (f Figures) Notes() Figures { return f.Only(isNote) }

// Imported is views and visitors from another tool. The visitors are in no HyperLogLog.
func Imported(views, visitors int64) Figures {
	return Figures{Views: views, Uniques: visitors}.WithoutSketch()
}

// WithoutSketch makes the visitors a base that new ones add to, for a record that comes with no HyperLogLog. It returns f.
func (f Figures) WithoutSketch() Figures {
	if f[Uniques] != 0 {
		f[carried] = f[Uniques]
	} else {
		delete(f, carried)
	}
	return f
}

// NeedsSketch reports whether some of the visitors are in a HyperLogLog.
func (f Figures) NeedsSketch() bool { return f[Uniques] > f[carried] }

// OnNoPage makes the views a site's own, on top of its pages'. It returns f.
func (f Figures) OnNoPage() Figures {
	f[extraViews] = f[Views]
	return f
}
