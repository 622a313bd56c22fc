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
