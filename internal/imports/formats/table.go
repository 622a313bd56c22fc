package formats

import (
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// table reads the rows of a CSV or TSV file.
type table struct {
	*collector
	layout
	siteColumn int    // in the exports of Tally and Umami, which can hold several sites
	site       string // the first in that column
	ended      bool   // a report has gone on to another table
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
	t := &table{collector: c, layout: l, siteColumn: l.named("websiteid")}
	if l.isTally() {
		t.siteColumn = l.named("site")
	}
	c.Format, c.BySlug = l.format(), l.slugs && !c.opts.Pages.HasSlugPath()
	if err := t.readRows(newRowReader(text, l.separator)); err != nil {
		return err
	}
	t.explain()
	t.dropVisitorsByDate()
	return nil
}

func (t *table) readRows(rows *rowReader) error {
	var last row
	for {
		r, err := rows.next()
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			if bad.Line < t.firstLine {
				continue // A title may hold anything.
			}
			return t.line(bad.StartLine).mistake(`a quote is not closed or out of place; if the file is cut short, export it again, or else quote the cell and write " as ""`)
		}
		switch {
		case errors.Is(err, io.EOF):
			return t.checkEnd(last, rows.input.last == '\n')
		case err != nil:
			return t.line(last.line + 1).locate(err)
		}
		if i := slices.IndexFunc(r.cells, notUTF8); i >= 0 {
			return errNotUTF8(t.line(r.line), r.cells[i])
		}
		apart := r.line > last.line+1 || last.isRemark()
		last = r
		if t.Format == formatGA4 && apart && t.Rows > 0 && !t.ended && !r.isRemark() && r.isHeading() {
			t.ended = true
			t.note(noteFirstTableOnly.about(r.line))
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
	if _, isPage := t.pageOf(last); isPage {
		cut = !lineEnded || len(last.cells) <= max(t.views, t.visitors)
	}
	if !cut {
		return nil
	}
	return t.line(last.line).mistake("the last row has %d of %d cells, so the file seems cut short; export it again, or complete the row", len(last.cells), t.width)
}

// pageOf returns the page that a row names, if it names one.
func (t *table) pageOf(r row) (address, bool) {
	text, isPath := asPath(r.cell(t.path))
	page := address{host: r.cell(t.host), text: text, isSlug: t.slugs && !isPath}
	switch {
	case !page.isSlug:
		return page, isPath || t.relative && isPageLike(text)
	case !t.isNamed(t.path, idHeaders): // A slug may have spaces, but then so may a footer.
		return page, isPageLike(text) || !isLabel(text) && r.hasNumber()
	case strings.Trim(text, "0123456789") != "": // A spreadsheet may write the id 1042 as 1,042 or 1042.0.
		if id, fault := t.numbers.count(t.line(r.line), text); fault == nil && id > 0 {
			page.text = strconv.FormatInt(id, 10)
		}
	}
	return page, isPageLike(page.text)
}

func (t *table) readRow(r row) error {
	at := t.line(r.line)
	if slices.Equal(r.cells, t.header.cells) {
		return nil // Files that were joined repeat their header.
	}
	if t.Format == formatGoatCounter {
		t.Rows++
		return t.readHit(at, r)
	}
	if !isPath(r.cell(t.path)) && r.isHeading() && r.isHeader(cmp.Or(t.opts.PathColumn, t.opts.SlugColumn)) {
		return at.mistake("a second table begins with %.60q; save each table as a file of its own", strings.Join(r.cells, ", "))
	}
	t.Rows++
	page, isPage := t.pageOf(r)
	if !isPage {
		t.readOther(at, r)
		return nil
	}
	if r.width() > t.width {
		return at.mistake(`%.60q has %d cells, but the table has %d columns; quote a cell that holds the separator, as in "1,234"`,
			strings.Join(r.cells, string(t.separator)), r.width(), t.width)
	}
	if site := r.cell(t.siteColumn); t.site == "" {
		t.site = site
	} else if site != t.site {
		return at.mistake("the file holds the sites %.60q and %.60q; keep one site's rows in each file, and import each into its own site", t.site, site)
	}
	if t.byEvent {
		return t.readEvent(at, r, page)
	}
	if r.cell(t.views) == "" && r.cell(t.visitors) == "" && len(t.kinds) == 0 {
		t.skip(at, skipNoCount)
		return nil
	}
	return t.add(at, page, t.counts(at, r))
}

// readOther deals with a row that is not a page's.
func (t *table) readOther(at place, r row) {
	switch label := r.cell(t.path); {
	// Google's totals come first, unnamed. Unlike a sum, they count each visitor once.
	case t.Format == formatGA4 && label == "" && len(t.Pages) == 0 && len(t.hosts.others) == 0 && t.Site.Views == 0 && isNumber(r.cell(t.views)):
		t.Site = t.counts(at, r)
	case slices.ContainsFunc(r.cells, isTotal):
		t.skip(at, skipTotals)
	case t.Format == formatMatomo && isPageLike(r.cell(t.named("label"))):
		t.skip(at, skipFolder.about(r.cell(t.named("label"))))
	case label == "":
		t.skip(at, skipNoPath)
	default:
		t.skip(at, skipNotAPage.about(label))
	}
}

// counts reads each cell on its own, so that a bad one costs no other.
func (t *table) counts(at place, r row) (counts Totals) {
	for column, cell := range r.cells {
		kind, isKind := t.kinds[column]
		// A column of remarks may have been added to Tally's own export.
		if column != t.views && column != t.visitors && (!isKind || kind == "" && !isNumber(cell)) {
			t.numbers.hint(cell)
			continue
		}
		switch n, _ := t.count(at, t.label(column), cell); {
		case column == t.views:
			counts.Views = n
		case column == t.visitors:
			counts.Visitors = n
		case kind != "":
			counts.react(kind, n)
		case n > 0:
			t.skipCell(at, t.label(column), skipUnknownKind.about(n))
		}
	}
	return counts
}

// explain notes what was decided.
func (t *table) explain() {
	t.warnOfTopList()
	switch {
	case t.Format == formatGoatCounter:
		t.note(noteFirstVisits)
	case t.byEvent:
		t.note(notePageViewsOnly)
	case t.guessed:
		t.note(noteViewsGuessed.about(t.label(t.views)))
	case t.views == noColumn:
		t.note(noteNoViews)
	case t.Format == formatMatomo && t.visitors == noColumn:
		t.note(noteVisitorsUnknown)
	}
	if t.slugs {
		t.note(noteSlugs.about(t.label(t.path)))
	}
	if t.Format == formatTable && len(t.unused) > 0 {
		labels := make([]string, len(t.unused))
		for i, column := range t.unused {
			labels[i] = t.label(column)
		}
		t.note(noteUnusedColumns.about(strings.Join(labels, ", ")))
	}
}

// dropVisitorsByDate leaves out visitors whose sum would be untrue.
func (t *table) dropVisitorsByDate() {
	// A date with one row for each page is more likely the day of publication.
	if t.visitors == noColumn || t.named(dateHeaders...) == noColumn || !t.repeated && t.Format != formatPlausible {
		return
	}
	t.note(noteVisitorsByDate)
	t.repeated = false
	for name, counts := range t.Pages {
		counts.Visitors = 0
		if t.Pages[name] = counts; counts.isEmpty() {
			delete(t.Pages, name)
		}
	}
}

func notUTF8(text string) bool { return !utf8.ValidString(text) }

func errNotUTF8(at place, text string) error {
	return at.mistake("%.60q is not UTF-8; save the file as UTF-8 (in a spreadsheet, as CSV UTF-8)", text)
}
