package store

import (
	"regexp"
	"strconv"
	"strings"
)

// Record is the numbers of a page, a site or a ticket, as Redis holds them:
// "views=12 uniques=7 like=3". What it does not name is 0.
type Record string

// Views is how often the page or site was read.
func (r Record) Views() int64 { return r.Get("views") }

// Uniques is how many visitors read it.
func (r Record) Uniques() int64 { return r.Get("uniques") }

// NamedBySlug reports whether a caller named the page by a slug that no template turned into an address.
func (r Record) NamedBySlug() bool { return r.Get("named:slug") > 0 }

// NamedByPath reports whether a page that was named by slug has been named by its path too.
func (r Record) NamedByPath() bool { return r.Get("named:path") > 0 }

var wellFormed = regexp.MustCompile(`^views=\d+ uniques=\d+( [^\s=]+=-?\d+)*$`)

// IsDamaged reports whether a stored page's record is not as Tally writes one, as after an edit by hand.
func (r Record) IsDamaged() bool { return !wellFormed.MatchString(string(r)) }

// Get returns one number, such as the count of a kind of reaction.
func (r Record) Get(name string) int64 {
	for rest := string(r); rest != ""; {
		var entry string
		entry, rest, _ = strings.Cut(rest, " ")
		if len(entry) > len(name) && entry[len(name)] == '=' && entry[:len(name)] == name {
			return number(entry[len(name)+1:])
		}
	}
	return 0
}

// number reads what Tally stored. A missing value is 0.
func number(text string) int64 {
	value, _ := strconv.ParseInt(text, 10, 64)
	return value
}

func asRecord(text string) Record { return Record(text) }
