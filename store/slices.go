package store

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tally/tally/store/record"
)

// Entry is a page, or SiteEntry, with a record.
type Entry struct {
	Path   string
	Record record.Record
}

// Score is a page with one number, such as its views on a day.
type Score struct {
	Path  string
	Score int64
}

// ofPage is something that belongs to a page.
type ofPage interface{ path() string }

func (e Entry) path() string  { return e.Path }
func (r Ranked) path() string { return r.Path }
func (s Score) path() string  { return s.Path }

// PathsOf returns the path of each Entry, Ranked or Score.
func PathsOf[T ofPage](items []T) []string { return mapped(items, T.path) }

func byPath[T ofPage](a, b T) int { return cmp.Compare(a.path(), b.path()) }

// sortedOnce orders what a scan found, and drops what it found twice.
func sortedOnce[T any](items []T, compare func(a, b T) int) []T {
	slices.SortFunc(items, compare)
	return slices.CompactFunc(items, func(a, b T) bool { return compare(a, b) == 0 })
}

func union(lists ...[]string) []string { return sortedOnce(slices.Concat(lists...), strings.Compare) }

func mapped[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// number reads what Tally stored. A missing value is 0.
func number(text string) int64 {
	value, _ := strconv.ParseInt(text, 10, 64)
	return value
}

func digits(value int64) string { return strconv.FormatInt(value, 10) }
