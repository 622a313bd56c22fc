package formats

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tally/tally/internal/refusal"
)

// sampleRows is how many rows below a header show what its columns hold.
const sampleRows = 20

// separatorLine is Excel's way to declare a separator.
var separatorLine = regexp.MustCompile(`^"?sep=([[:punct:]\t])`)

// findLayout looks for a table of pages in the beginning of a text.
func findLayout(head []byte, opts Options) (layout, error) {
	given := cmp.Or(opts.PathColumn, opts.SlugColumn)
	var l layout
	var sample []row
	if opts.SlugColumn == "" {
		l, sample = findTable(head, given, tableOfPathsAt)
	}
	if l.width == 0 {
		l, sample = findTable(head, given, tableOfNumbersAt)
	}
	switch {
	case l.width == 0:
		firstLine, _, _ := bytes.Cut(bytes.TrimSpace(head), []byte("\n"))
		return l, refusal.Mistake("the file begins with %.60q and is neither a known export nor a table with a column of pages and one of counts; "+
			"separate columns with commas, semicolons or tabs", firstLine)
	case len(sample) == 0:
		return l, refusal.Mistake("the header on line %d has no rows of counts below it; export the file again, for a period that has views", l.start())
	}
	l.report = bytes.HasPrefix(bytes.TrimLeft(head, "\"\n"), []byte("# ----------")) && l.header.cells != nil
	err := l.chooseColumns(sample, opts)
	return l, err
}

// tableTest reports whether a table begins at rows[i]. given is the owner's name for the column of pages, if any.
type tableTest func(rows []row, i int, given string) (layout, bool)

// findTable takes the separator that finds a table soonest. Commas lose a tie, since they also occur
// inside numbers: /about;1,234. With no table, the layout has no width.
func findTable(head []byte, given string, tableAt tableTest) (best layout, sample []row) {
	separators := "\t;,"
	if declared := separatorLine.FindSubmatch(head); declared != nil && declared[1][0] != '"' {
		separators = string(declared[1])
	}
	for _, separator := range separators {
		rows := headRows(head, separator)
		for i, r := range rows {
			if r.width() < 2 || r.isRemark() && r.cell(0) != "#" {
				continue
			}
			if l, ok := tableAt(rows, i, given); ok {
				if best.width == 0 || l.start() < best.start() {
					best, sample = l, sampleOf(rows, l.firstLine)
					best.separator = separator
				}
				break
			}
		}
	}
	return best, sample
}

// tableOfPathsAt finds a table by a known header or by its paths.
func tableOfPathsAt(rows []row, i int, given string) (layout, bool) {
	r, below := rows[i], rowsBelow(rows, i, sampleRows)
	isHeader := func(r row) bool { return r.isHeader(given) }
	if slices.ContainsFunc(r.cells, isPath) {
		// A title can look like data, as "example.com/blog, 2026" does, but a header follows it.
		hasData := r.isData() || len(below) > 0 && below[0].isData()
		// A table of titles or slugs can have a stray address in it.
		isAmidRows := i >= 2 && r.continues(rows[i-1]) && rows[i-1].continues(rows[i-2])
		return headerless(r), hasData && !isAmidRows && !slices.ContainsFunc(rowsBelow(rows, i, 3), isHeader)
	}
	if isHeader(r) {
		// "Name: My blog" above the real header is a title too. A row for the slug "link" is no header.
		next := slices.IndexFunc(below, func(next row) bool { return next.isData() || isHeader(next) && !r.continues(next) })
		return headed(r), next < 0 || below[next].isData() || slices.Equal(below[next].cells, r.cells)
	}
	// Unknown words are a header only as the last heading above rows that fit them.
	next := slices.IndexFunc(below, func(r row) bool { return r.isData() || r.isHeading() })
	return headed(r), r.isHeading() && next >= 0 && below[next].isData() && below[next].width() <= r.width()
}

// tableOfNumbersAt finds any table with numbers, such as one of slugs under an unknown header.
func tableOfNumbersAt(rows []row, i int, given string) (layout, bool) {
	r, below := rows[i], rowsBelow(rows, i, 3)
	switch {
	case r.hasNumber():
		return headerless(r), !slices.ContainsFunc(below, row.isHeading)
	case r.isHeader(given) && !isNumber(given) && given != "":
		return headed(r), true
	}
	return headed(r), len(below) > 0 && below[0].hasNumber() && below[0].width() <= r.width()
}

func rowsBelow(rows []row, i, most int) []row { return rows[i+1 : min(i+1+most, len(rows))] }

// continues reports whether a row of numbers fits the same table as r.
func (r row) continues(other row) bool { return other.hasNumber() && other.width() == r.width() }

func headerless(first row) layout { return layout{firstLine: first.line, width: first.width()} }

func headed(header row) layout {
	l := layout{header: header, firstLine: header.line + 1, width: header.width()}
	for _, cell := range header.cells[:l.width] {
		l.names = append(l.names, fold(cell))
	}
	return l
}

// isHeader reports whether a row names a column of pages, by a known name or the given one.
func (r row) isHeader(given string) bool {
	names := func(cell string) bool {
		return slices.Contains(pageHeaders, fold(cell)) || given != "" && strings.EqualFold(cell, given) && !isNumber(given)
	}
	return r.width() > 1 && !slices.ContainsFunc(r.cells, isPath) && slices.ContainsFunc(r.cells, names)
}

// sampleOf gives the first rows from a line on, up to the next header.
func sampleOf(rows []row, line int) []row {
	start, _ := slices.BinarySearchFunc(rows, line, func(r row, line int) int { return r.line - line })
	var sample []row
	for _, r := range rows[start:] {
		if len(sample) == sampleRows || len(sample) > 0 && r.isHeading() && r.isHeader("") {
			break
		}
		if !r.isRemark() && !r.isHeading() {
			sample = append(sample, r)
		}
	}
	return sample
}
