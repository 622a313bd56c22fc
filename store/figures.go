package store

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

const (
	// SiteEntry stands for the site itself where a page's path is taken.
	SiteEntry = fieldSite
	// MaxCount bounds a figure from outside, so that sums stay exact in Lua's floating point.
	MaxCount = 1_000_000_000_000
)

func isSite(path string) bool { return path == SiteEntry }

// Entry is a page, or SiteEntry, with a record.
type Entry struct {
	Path   string
	Record Record
}

// Figures is a Record taken apart.
type Figures map[string]int64

// Figures returns the numbers that are not 0.
func (r Record) Figures() Figures {
	figures := Figures{}
	for entry := range strings.FieldsSeq(string(r)) {
		name, value, _ := strings.Cut(entry, "=")
		if figure := number(value); figure != 0 {
			figures[name] = figure
		}
	}
	return figures
}

// Record puts the figures in a fixed order, leaving out those that are 0.
func (f Figures) Record() Record {
	var text []byte
	for i, name := range append([]string{"views", "uniques"}, slices.Sorted(maps.Keys(f))...) {
		if f[name] != 0 && (i < 2 || (name != "views" && name != "uniques")) {
			text = strconv.AppendInt(append(append(text, name...), '='), f[name], 10)
			text = append(text, ' ')
		}
	}
	return Record(strings.TrimSpace(string(text)))
}

// IsKind reports whether a figure's name is that of a kind of reaction.
func IsKind(name string) bool {
	return name != "views" && name != "uniques" && !strings.Contains(name, ":")
}

// Reactions returns the figures that are kinds of reaction.
func (f Figures) Reactions() Figures {
	kinds := maps.Clone(f)
	maps.DeleteFunc(kinds, func(name string, _ int64) bool { return !IsKind(name) })
	return kinds
}

// SetSince lists the figures that the owner has set later here than in another record of the same page.
func (f Figures) SetSince(other Figures) (names []string) {
	for name, at := range f {
		if figure, isSet := strings.CutSuffix(name, ":set"); isSet && at > other[name] {
			names = append(names, figure)
		}
	}
	return names
}

// IsCount tells counts from the notes that a record also holds, which do not add up.
func IsCount(name string) bool {
	return !strings.HasSuffix(name, ":set") && !strings.HasPrefix(name, "named:")
}

// Add adds another record's counts, so many times, and takes the later of each note.
func (f Figures) Add(other Figures, times int64) {
	for name, figure := range other {
		if IsCount(name) {
			f[name] += times * figure
		} else {
			f[name] = max(f[name], figure)
		}
	}
}
