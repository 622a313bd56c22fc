package formats

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"
)

// table reads the rows of a CSV or TSV file.
type table struct {
	*collector
	layout
	kinds     map[int]string // by column; "" for a kind that is not configured
	ownExport bool           // from tally export --csv
	site      string         // in Tally's own export
	ended     bool           // a report has gone on to another table
}

func (c *collector) readTable(text io.Reader, head []byte) error {
	l, err := findLayout(head, c.opts)
	if err != nil {
		// A header in another encoding is why its columns could not be told.
		lines := strings.Split(string(head), "\n")
		if i := slices.IndexFunc(lines[:len(lines)-1], notUTF8); i >= 0 {
			return errNotUTF8(c.line(i+1), lines[i])
		}
		return err
	}
	t := &table{collector: c, layout: l, ownExport: l.has(tallyHeaders...)}
	c.Format = l.format()
	t.findKinds()
	if err := t.readRows(newRowReader(text, l.separator)); err != nil {
		return err
	}
	t.explain()
	return nil
}

func (t *table) findKinds() {
	t.kinds = map[int]string{}
	for column, name := range t.header.cells[:len(t.names)] {
		kind, known := t.opts.Reactions.Find(name)
		if !known {
			kind, known = t.opts.Reactions.Find(strings.ToLower(name))
		}
		if (known || t.ownExport && !slices.Contains(tallyHeaders, t.names[column])) && column != t.path {
			t.kinds[column] = kind.Name
		}
	}
}

func (t *table) readRows(rows *rowReader) error {
	var last row
	for {
		r, err := rows.next()
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			if bad.Line < t.firstLine {
				continue // A title may hold anything.
			}
			return fmt.Errorf(`%s: a quote is not closed or out of place; if the file is cut short, export it again, or else quote the cell and write " as ""`, t.line(bad.StartLine))
		}
		switch {
		case errors.Is(err, io.EOF):
			return t.checkEnd(last, rows.input.last == '\n')
		case err != nil:
			return fmt.Errorf("after %s: %w", t.line(last.line), err)
		}
		if i := slices.IndexFunc(r.cells, notUTF8); i >= 0 {
			return errNotUTF8(t.line(r.line), r.cells[i])
		}
		apart := r.line > last.line+1 || last.isRemark()
		last = r
		if t.Format == formatGA4 && apart && t.Rows > 0 && !t.ended && !r.isRemark() && r.isHeading() {
			t.ended = true
			t.note("Only the first table of pages was read. The tables from line %d on were left out.", r.line)
		}
		if r.line >= t.firstLine && !t.ended && !r.isRemark() {
			if err := t.readRow(r); err != nil {
				return err
			}
		}
	}
}

// checkEnd refuses a file whose last row was cut short. A footer may have fewer cells, and so may a row whose
// empty cells at the end were left off.
func (t *table) checkEnd(last row, lineEnded bool) error {
	if t.ended || last.isRemark() || len(last.cells) >= t.width {
		return nil
	}
	cut := !lineEnded && t.path > 0
	if _, isPage := t.pathOf(last); isPage {
		cut = !lineEnded || len(last.cells) <= max(t.views, t.visitors)
	}
	if !cut {
		return nil
	}
	return fmt.Errorf("%s: the last row has %d of %d cells, so the file seems cut short; export it again, or complete the row", t.line(last.line), len(last.cells), t.width)
}

func (t *table) pathOf(r row) (string, bool) {
	path, ok := asPath(r.cell(t.path))
	return path, ok || t.relative && isPageLike(path)
}

func (t *table) readRow(r row) error {
	at := t.line(r.line)
	path, isPage := t.pathOf(r)
	if t.Format != formatGoatCounter && !isPath(path) && r.isHeading() && r.isHeader(t.opts.PathColumn) && !slices.Equal(r.cells, t.header.cells) {
		return fmt.Errorf("%s: a second table begins with %.60q; save each table as a file of its own", at, strings.Join(r.cells, ", "))
	}
	if slices.Equal(r.cells, t.header.cells) {
		return nil // Files that were joined repeat their header.
	}
	t.Rows++
	if t.Format == formatGoatCounter {
		return t.readHit(at, r)
	}
	if !isPage {
		t.readOther(at, r)
		return nil
	}
	if r.width() > t.width {
		return fmt.Errorf(`%s: %.60q has %d cells, but the table has %d columns; quote a cell that holds the separator, as in "1,234"`,
			at, strings.Join(r.cells, string(t.separator)), r.width(), t.width)
	}
	if err := t.checkSite(at, r); err != nil {
		return err
	}
	counts, err := t.counts(at, r)
	if err != nil {
		t.skip(at, "%v", err)
		return nil
	}
	return t.add(at, path, counts)
}

// readOther deals with a row that is not a page's.
func (t *table) readOther(at place, r row) {
	label := r.cell(t.path)
	// Google's totals come first, unnamed. Unlike a sum, they count each visitor once.
	if t.Format == formatGA4 && label == "" && len(t.Pages) == 0 && t.Site.Views == 0 {
		if totals, err := t.counts(at, r); err == nil {
			t.Site = totals
			return
		}
	}
	switch {
	case slices.ContainsFunc(r.cells, isTotal):
		t.skip(at, "a totals row")
	case label == "":
		t.skip(at, "the row has no path")
	default:
		t.skip(at, "%.60q is not a path", label)
	}
}

// checkSite keeps the sites of Tally's own export from being added together.
func (t *table) checkSite(at place, r row) error {
	if !t.ownExport {
		return nil
	}
	site := r.cell(t.named("site"))
	if t.site != "" && site != t.site {
		return fmt.Errorf("%s: the file holds both %.60q and %.60q; keep one site's rows in each file, and import it with --site", at, t.site, site)
	}
	t.site = site
	return nil
}

func (t *table) counts(at place, r row) (Totals, error) {
	var counts Totals
	if r.cell(t.views) == "" && r.cell(t.visitors) == "" && len(t.kinds) == 0 {
		return counts, errors.New("the row has no count")
	}
	for column, cell := range r.cells {
		kind, isKind := t.kinds[column]
		if !isKind && column != t.views && column != t.visitors {
			t.numbers.hint(cell)
			continue
		}
		n, err := t.numbers.count(at, cell)
		switch {
		case err != nil && kind == "" && column != t.views && column != t.visitors:
			// A column of remarks, added to Tally's own export.
		case err != nil:
			return Totals{}, fmt.Errorf("%s: %w", t.label(column), err)
		case column == t.views:
			counts.Views = n
		case column == t.visitors:
			counts.Visitors = n
		case kind != "":
			counts.react(kind, n)
		case n > 0:
			t.skip(at, "%d in %s, which is not a kind in TALLY_REACTIONS; the rest of the row was read", n, t.label(column))
		}
	}
	return counts, nil
}

// explain notes what was decided, and drops visitors that would be untrue.
func (t *table) explain() {
	if t.guessed {
		t.note("The views were taken from %s, the only one with numbers.", t.label(t.views))
	}
	if t.views == noColumn && t.visitors != noColumn {
		t.note("This file holds visitors, not views, so no views were taken.")
	}
	// A date with one row for each page is more likely the day of publication.
	if t.visitors != noColumn && t.named(dateHeaders...) != noColumn && (t.repeated || t.Format == formatPlausible) {
		t.note("Visitors were left out: the rows are by date, and adding them up would count a returning reader again.")
		t.repeated = false
		for name, counts := range t.Pages {
			counts.Visitors = 0
			t.Pages[name] = counts
			if counts.Views == 0 && counts.Reactions == nil {
				delete(t.Pages, name)
			}
		}
	}
}

func notUTF8(text string) bool { return !utf8.ValidString(text) }

func errNotUTF8(at place, text string) error {
	return fmt.Errorf("%s: %.60q is not UTF-8; save the file as UTF-8 (in a spreadsheet, as CSV UTF-8)", at, text)
}
