package formats

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const noColumn = -1

// layout says where a table begins and what its columns hold.
type layout struct {
	separator             rune
	header                row      // without cells if there is none
	names                 []string // the header, folded
	firstLine             int      // rows before this line are not data
	width                 int
	path, views, visitors int
	relative              bool // paths are written without a leading slash
	guessed               bool // the views are the only column of numbers
	report                bool // it begins as Google's reports do, which may hold several tables
}

// chooseColumns finds the columns of paths, views and visitors: by the owner's options, or else by the header,
// or else by what the cells hold.
func (l *layout) chooseColumns(sample []row, opts Options) error {
	var pathErr, viewsErr, visitorsErr error
	l.path, pathErr = l.flagged("--path-column", opts.PathColumn)
	l.views, viewsErr = l.flagged("--views-column", opts.ViewsColumn)
	l.visitors, visitorsErr = l.flagged("--visitors-column", opts.VisitorsColumn)
	if err := cmp.Or(pathErr, viewsErr, visitorsErr); err != nil {
		return err
	}
	if l.path != noColumn && (l.path == l.views || l.path == l.visitors) {
		return errors.New("one column cannot hold both paths and counts; give --path-column a column of its own")
	}
	if l.isGoatCounter() {
		l.path = l.named(goatPathHeader)
		return nil
	}
	if err := l.choosePath(sample); err != nil {
		return err
	}
	return l.chooseCounts(sample)
}

func (l *layout) choosePath(sample []row) error {
	withPaths := l.holding(sample, isPath)
	for _, name := range pathHeaders {
		if column := l.named(name); l.path == noColumn && slices.Contains(withPaths, column) {
			l.path = column
		}
	}
	if l.path == noColumn && len(withPaths) == 1 {
		l.path = withPaths[0]
	}
	if l.path == noColumn {
		l.path = l.named(surePathHeaders...)
	}
	if l.path == noColumn {
		return l.cannotTell("paths, such as /posts/hello/", "--path-column", sample)
	}
	rooted := 0
	for _, r := range sample {
		if cell := r.cell(l.path); isPath(cell) {
			rooted++
		} else if isPageLike(cell) {
			rooted--
		}
	}
	l.relative = rooted < 0
	return nil
}

func (l *layout) chooseCounts(sample []row) error {
	if l.isUmamiShort() && l.views == noColumn {
		l.visitors = l.named("y")
		return nil
	}
	if column := l.named(viewsHeaders...); l.views == noColumn && column != l.visitors {
		l.views = column
	}
	if column := l.named(visitorsHeaders...); l.visitors == noColumn && column != l.views {
		l.visitors = column
	}
	if l.views != noColumn {
		return nil
	}
	numeric := slices.DeleteFunc(l.holding(sample, isNumber), func(column int) bool {
		return column == l.path || column == l.visitors || column == l.named(dateHeaders...)
	})
	switch {
	case len(numeric) == 0 && l.visitors != noColumn:
	case len(numeric) == 1 && l.visitors == noColumn:
		l.views, l.guessed = numeric[0], true
	default:
		return l.cannotTell("views", "--views-column", sample)
	}
	return nil
}

// flagged finds the column that a flag names.
func (l *layout) flagged(flag, value string) (int, error) {
	if value == "" {
		return noColumn, nil
	}
	if i := slices.IndexFunc(l.header.cells, func(cell string) bool { return strings.EqualFold(cell, value) }); i >= 0 {
		return i, nil
	}
	if n, err := strconv.Atoi(value); err == nil && 1 <= n && n <= l.width {
		return n - 1, nil
	}
	return noColumn, fmt.Errorf("line %d: %s %.60q is not one of the columns %.200q; give a header, or a number from 1 to %d",
		l.start(), flag, value, strings.Join(l.header.cells, ", "), l.width)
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

func (l *layout) cannotTell(what, flag string, sample []row) error {
	shown := l.header
	if shown.cells == nil {
		shown = sample[0]
	}
	return fmt.Errorf("line %d: cannot tell which of the columns %.200q holds the %s; name it with %s, by its header or its number",
		shown.line, strings.Join(shown.cells, ", "), what, flag)
}

// start is the line of the header, or else of the first row.
func (l *layout) start() int { return cmp.Or(l.header.line, l.firstLine) }

// label names a column in a message.
func (l *layout) label(column int) string {
	if name := l.header.cell(column); name != "" {
		return fmt.Sprintf("column %.40q", name)
	}
	return fmt.Sprintf("column %d", column+1)
}

func (l *layout) isGoatCounter() bool { return l.named(goatPathHeader) != noColumn }

func (l *layout) isUmamiShort() bool { return l.has("x", "y") }

func (l *layout) has(names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return l.named(name) == noColumn })
}

// format tells which tool wrote the table.
func (l *layout) format() string {
	switch {
	case l.isGoatCounter():
		return formatGoatCounter
	case l.report, l.named(ga4PathHeaders...) != noColumn:
		return formatGA4
	case l.has("name", "pageviews", "bounces"):
		return formatUmami
	case l.has("date", "hostname", "page", "visitors", "pageviews"), l.has("name", "visitors", "bouncerate"),
		l.has("name", "visitors", "pageviews") && l.named("visitors") < l.named("pageviews"):
		return formatPlausible
	case l.isUmamiShort(), l.has("name", "pageviews", "visitors"):
		return formatUmami
	}
	return formatTable
}
