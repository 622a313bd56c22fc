package importer

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	noColumn = -1
	// sampleRows is how many rows below a header show what its columns hold.
	sampleRows = 20
)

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
	commented             bool // # lines come before the header
}

// findLayout looks for a table of pages in the beginning of a text. Commas are
// tried last, since they also occur inside numbers: /about;1,234.
func findLayout(head []byte, opts Options) (layout, error) {
	var problem error
	for _, separator := range "\t;," {
		rows := headRows(head, separator)
		for i := range rows {
			l, ok := tableAt(rows, i, opts)
			if !ok {
				continue
			}
			l.separator = separator
			l.commented = slices.ContainsFunc(rows[:i], row.isRemark)
			err := l.chooseColumns(sampleOf(rows, l.firstLine), opts)
			if err == nil {
				return l, nil
			}
			problem = cmp.Or(problem, err)
			if !l.commented { // Only a report has further tables to try.
				break
			}
		}
	}
	firstLine, _, _ := strings.Cut(strings.TrimSpace(string(head)), "\n")
	return layout{}, cmp.Or(problem, fmt.Errorf("the file begins with %.60q and is neither a known export nor a table of paths and counts; "+
		"separate columns with commas, semicolons or tabs, and name them with --path-column and --views-column", firstLine))
}

// tableAt reports whether a table of pages begins at rows[i], with a header or without.
func tableAt(rows []row, i int, opts Options) (layout, bool) {
	r := rows[i]
	isData := func(r row) bool {
		return slices.ContainsFunc(r.cells, isPath) && slices.ContainsFunc(r.cells, isNumber)
	}
	if r.width() < 2 || r.isRemark() && r.cell(0) != "#" {
		return layout{}, false
	}
	if isData(r) {
		// A comma inside a title can make it look like data: "example.com/blog, 2026".
		isTitle := i+1 < len(rows) && rows[i+1].isHeading() && namesPath(rows[i+1], opts)
		return layout{firstLine: r.line, width: r.width()}, !isTitle
	}
	if slices.ContainsFunc(r.cells, isPath) {
		return layout{}, false
	}
	l := layout{header: r, firstLine: r.line + 1, width: r.width()}
	for _, cell := range r.cells[:l.width] {
		l.names = append(l.names, fold(cell))
	}
	sample := sampleOf(rows, l.firstLine)
	if namesPath(r, opts) && len(sample) > 0 {
		return l, true
	}
	// Unknown words are a header only above data of the same width, or they are a title.
	first := slices.IndexFunc(sample, isData)
	return l, first >= 0 && sample[first].width() <= l.width && r.isHeading()
}

func namesPath(r row, opts Options) bool {
	return slices.ContainsFunc(r.cells, func(cell string) bool {
		name := fold(cell)
		return slices.Contains(pathHeaders, name) || name == goatPathHeader || cell != "" && strings.EqualFold(cell, opts.PathColumn) && !isNumber(cell)
	})
}

// sampleOf gives the first rows from a line on, up to the next header.
func sampleOf(rows []row, line int) []row {
	start, _ := slices.BinarySearchFunc(rows, line, func(r row, line int) int { return r.line - line })
	var sample []row
	for _, r := range rows[start:min(start+sampleRows, len(rows))] {
		if r.isRemark() || r.width() < 2 {
			continue
		}
		if r.isHeading() && (len(sample) == 0 || namesPath(r, Options{})) {
			break
		}
		sample = append(sample, r)
	}
	return sample
}

// chooseColumns goes by the flags, then by the header, then by the cells.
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
		cmp.Or(l.header.line, l.firstLine), flag, value, strings.Join(l.header.cells, ", "), l.width)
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

// label names a column in a message.
func (l *layout) label(column int) string {
	if name := l.header.cell(column); name != "" {
		return fmt.Sprintf("column %.40q", name)
	}
	return fmt.Sprintf("column %d", column+1)
}

func (l *layout) isGoatCounter() bool { return l.named(goatPathHeader) != noColumn }

func (l *layout) isUmamiShort() bool { return slices.Equal(l.names, []string{"x", "y"}) }

func (l *layout) has(names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return l.named(name) == noColumn })
}

// isTallyExport recognises the output of tally export --csv.
func (l *layout) isTallyExport() bool { return l.has("site", "path", "title", "views", "uniques") }

// format tells which tool wrote the table.
func (l *layout) format() string {
	switch {
	case l.isGoatCounter():
		return formatGoatCounter
	case l.named(ga4PathHeaders...) != noColumn:
		return formatGA4
	case l.has("date", "hostname", "page", "visitors", "pageviews"),
		l.has("name", "visitors", "pageviews") && l.named("visitors") < l.named("pageviews"):
		return formatPlausible
	case l.isUmamiShort(), l.has("name", "pageviews", "visitors"):
		return formatUmami
	}
	return formatTable
}
