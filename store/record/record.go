// Package record is the numbers of a page, a site or a ticket, and the only code that knows their bookkeeping.
// docs/storage.md describes the format.
package record

import (
	_ "embed"
	"regexp"
	"strconv"
	"strings"
)

// Lua is this package's part of the scripts that Redis runs.
//
//go:embed record.lua
var Lua string

// Record is figures as Redis holds them: "views=12 uniques=7 like=3". What it does not name is 0.
type Record string

// Views is how often the page or site was read.
func (r Record) Views() int64 { return r.Get(Views) }

// Uniques is how many visitors read it.
func (r Record) Uniques() int64 { return r.Get(Uniques) }

// ExtraViews is how many of a site's views belong to no page.
func (r Record) ExtraViews() int64 { return r.Get(extraViews) }

// NamedBySlug reports whether a caller named the page by a slug that no template turned into an address.
func (r Record) NamedBySlug() bool { return r.Get(namedBySlug) > 0 }

// NamedByPath reports whether a page that was named by slug has been named by its path too.
func (r Record) NamedByPath() bool { return r.Get(namedByPath) > 0 }

// Naming is the record with nothing but how the page was named.
func (r Record) Naming() Record {
	return Figures{namedBySlug: r.Get(namedBySlug), namedByPath: r.Get(namedByPath)}.Record()
}

var wellFormed = regexp.MustCompile(`^views=\d+ uniques=\d+( [^\s=]+=-?\d+)*$`)

// IsDamaged reports whether a stored page's record is not as Tally writes one, as after an edit by hand.
func (r Record) IsDamaged() bool { return !wellFormed.MatchString(string(r)) }

// Get returns one figure, such as the count of a kind of reaction.
func (r Record) Get(name string) int64 {
	for rest := string(r); rest != ""; {
		var entry string
		entry, rest, _ = strings.Cut(rest, " ")
		if len(entry) > len(name) && entry[len(name)] == '=' && entry[:len(name)] == name {
			value, _ := strconv.ParseInt(entry[len(name)+1:], 10, 64)
			return value
		}
	}
	return 0
}

// Figures returns the figures that are not 0. It passes over what it cannot read.
func (r Record) Figures() Figures {
	figures := Figures{}
	for entry := range strings.FieldsSeq(string(r)) {
		name, digits, _ := strings.Cut(entry, "=")
		if value, _ := strconv.ParseInt(digits, 10, 64); value != 0 && name != "" {
			figures[name] = value
		}
	}
	return figures
}
