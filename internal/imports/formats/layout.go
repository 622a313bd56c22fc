package formats

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
)

const noColumn = -1

// layout says where a table begins and what its columns hold.
type layout struct {
	separator rune
	header    row      // without cells if there is none
	names     []string // the header, folded
	firstLine int      // rows before this line are not data
	width     int
	report    bool // it begins as Google's reports do, which may hold several tables

	path, host, views, visitors int
	kinds                       map[int]string // by column; "" for a kind that is not configured
	unused                      []int          // other columns of numbers

	slugs    bool // the column of paths holds slugs or ids
	relative bool // paths are written without a leading slash
	guessed  bool // the views are the only column of numbers
	byEvent  bool // each row is one event, and holds no count
}

// named finds the column of the first of the names that the header has.
func (l *layout) named(names ...string) int {
	for _, name := range names {
		if i := slices.Index(l.names, name); i >= 0 {
			return i
		}
	}
	return noColumn
}

// isNamed reports whether a column's header is one of the names.
func (l *layout) isNamed(column int, names []string) bool {
	return column < len(l.names) && slices.Contains(names, l.names[column])
}

func (l *layout) has(names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return l.named(name) == noColumn })
}

// holding lists the columns in which some cell of the sample passes a test.
func (l *layout) holding(sample []row, test func(string) bool) []int {
	var found []int
	for column := range l.width {
		if slices.ContainsFunc(sample, func(r row) bool { return test(r.cell(column)) }) {
			found = append(found, column)
		}
	}
	return found
}

// start is the line of the header, or else of the first row.
func (l *layout) start() int { return cmp.Or(l.header.line, l.firstLine) }

// label is a column's header, or else its number.
func (l *layout) label(column int) string {
	const longest = 40
	name := l.header.cell(column)
	if len(name) > longest {
		return fmt.Sprintf("%.*s", longest, name)
	}
	return cmp.Or(name, strconv.Itoa(column+1))
}
