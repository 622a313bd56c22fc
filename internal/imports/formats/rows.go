package formats

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
)

// row is a record of a table, with tidied cells.
type row struct {
	line  int
	cells []string
}

// cell is empty for a column that the row lacks.
func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// width leaves out the empty cells at the end.
func (r row) width() int {
	n := len(r.cells)
	for n > 0 && r.cells[n-1] == "" {
		n--
	}
	return n
}

// isRemark tells a # comment from a row whose first cell is a title such as "#1".
func (r row) isRemark() bool {
	return strings.HasPrefix(r.cell(0), "#") && !slices.ContainsFunc(r.cells, isPath)
}

// isHeading reports whether a row has several cells, and neither paths nor numbers.
func (r row) isHeading() bool {
	return r.width() > 1 && !slices.ContainsFunc(r.cells, isPath) && !slices.ContainsFunc(r.cells, isNumber)
}

// isData reports whether a row has a path and a number.
func (r row) isData() bool {
	return slices.ContainsFunc(r.cells, isPath) && r.hasNumber()
}

// hasNumber reports whether a row has several cells, and a number among them.
func (r row) hasNumber() bool { return r.width() > 1 && slices.ContainsFunc(r.cells, isNumber) }

// rowReader reads the rows of a table that are not empty.
type rowReader struct {
	input  cappedReader
	parser *csv.Reader
}

func newRowReader(text io.Reader, separator rune) *rowReader {
	r := &rowReader{input: cappedReader{r: text, err: errLongRow}}
	r.parser = csv.NewReader(&r.input)
	r.parser.Comma = separator
	r.parser.FieldsPerRecord = -1
	r.parser.TrimLeadingSpace = separator != '\t' // It would swallow empty cells between tabs.
	return r
}

func (r *rowReader) next() (row, error) {
	for {
		r.input.left = maxRowBytes
		cells, err := r.parser.Read()
		if r.input.left < 0 {
			return row{}, errLongRow
		}
		if err != nil {
			return row{}, err
		}
		for i, cell := range cells {
			// An apostrophe keeps a spreadsheet from reading a cell as a formula.
			cells[i] = strings.TrimPrefix(strings.TrimSpace(cell), "'")
		}
		line, _ := r.parser.FieldPos(0)
		if next := (row{line, cells}); next.width() > 0 {
			return next, nil
		}
	}
}

// headRows parses the beginning of a table, passing over what does not parse.
func headRows(head []byte, separator rune) []row {
	const enough = 5000
	var rows []row
	for r := newRowReader(bytes.NewReader(head), separator); len(rows) < enough; {
		next, err := r.next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil {
			rows = append(rows, next)
		}
	}
	return rows
}
