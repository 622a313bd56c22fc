package formats

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// sampleRows is how many rows below a header show what its columns hold.
const sampleRows = 20

// separatorLine is Excel's way to declare a separator.
var separatorLine = regexp.MustCompile(`^"?sep=([[:punct:]\t])`)

// findLayout looks for a table of pages in the beginning of a text, and takes
// the separator that finds one soonest. Commas lose a tie, since they also
// occur inside numbers: /about;1,234.
func findLayout(head []byte, opts Options) (layout, error) {
	separators := "\t;,"
	if declared := separatorLine.FindSubmatch(head); declared != nil && declared[1][0] != '"' {
		separators = string(declared[1])
	}
	var best layout
	var sample []row
	for _, separator := range separators {
		rows := headRows(head, separator)
		for i := range rows {
			if l, ok := tableAt(rows, i, opts); ok {
				if best.width == 0 || l.start() < best.start() {
					best, sample = l, sampleOf(rows, l.firstLine)
					best.separator = separator
				}
				break
			}
		}
	}
	switch {
	case best.width == 0:
		firstLine, _, _ := bytes.Cut(bytes.TrimSpace(head), []byte("\n"))
		return best, fmt.Errorf("the file begins with %.60q and is neither a known export nor a table with a column of paths and one of counts; "+
			"separate columns with commas, semicolons or tabs, and name them with --path-column and --views-column", firstLine)
	case len(sample) == 0:
		return best, fmt.Errorf("line %d: the header has no rows below it; export the file again, for a period that has views", best.start())
	}
	best.report = bytes.HasPrefix(bytes.TrimLeft(head, "\"\n"), []byte("# ----------")) && best.header.cells != nil
	err := best.chooseColumns(sample, opts)
	return best, err
}

// tableAt reports whether a table of pages begins at rows[i], with a header or without.
func tableAt(rows []row, i int, opts Options) (layout, bool) {
	r := rows[i]
	if r.width() < 2 || r.isRemark() && r.cell(0) != "#" {
		return layout{}, false
	}
	below := rows[i+1 : min(i+1+sampleRows, len(rows))]
	isHeader := func(r row) bool { return r.isHeader(opts.PathColumn) }
	if slices.ContainsFunc(r.cells, isPath) {
		// A title can look like data, as "example.com/blog, 2026" does, but a header follows it.
		hasData := r.isData() || len(below) > 0 && below[0].isData()
		return layout{firstLine: r.line, width: r.width()}, hasData && !slices.ContainsFunc(below[:min(3, len(below))], isHeader)
	}
	l := layout{header: r, firstLine: r.line + 1, width: r.width()}
	for _, cell := range r.cells[:l.width] {
		l.names = append(l.names, fold(cell))
	}
	if isHeader(r) {
		// "Name: My blog" above the real header is a title too.
		next := slices.IndexFunc(below, func(r row) bool { return r.isData() || isHeader(r) })
		return l, next < 0 || below[next].isData() || slices.Equal(below[next].cells, r.cells)
	}
	// Unknown words are a header only as the last heading above rows that fit them.
	next := slices.IndexFunc(below, func(r row) bool { return r.isData() || r.isHeading() })
	return l, r.isHeading() && next >= 0 && below[next].isData() && below[next].width() <= l.width
}

// isHeader reports whether a row names a column of paths, by a known name or the given one.
func (r row) isHeader(given string) bool {
	names := func(cell string) bool {
		return slices.Contains(pathHeaders, fold(cell)) || fold(cell) == goatPathHeader || given != "" && strings.EqualFold(cell, given) && !isNumber(given)
	}
	return r.width() > 1 && !slices.ContainsFunc(r.cells, isPath) && slices.ContainsFunc(r.cells, names)
}

// sampleOf gives the first rows from a line on, up to the next header.
func sampleOf(rows []row, line int) []row {
	start, _ := slices.BinarySearchFunc(rows, line, func(r row, line int) int { return r.line - line })
	var sample []row
	for _, r := range rows[start:] {
		if len(sample) == sampleRows || len(sample) > 0 && r.isHeader("") {
			break
		}
		if !r.isRemark() && !r.isHeading() {
			sample = append(sample, r)
		}
	}
	return sample
}
