package formats

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tally/tally/internal/refusal"
)

// NoViews is the ViewsColumn of a table that has none.
const NoViews = "none"

// Need is what a column must hold.
type Need string

// The columns that a table may leave in doubt.
const (
	NeedsPages Need = "pages"
	NeedsViews Need = "views"
)

// WhichColumn refuses a table until the owner has named one of its columns in the Options.
type WhichColumn struct {
	error
	Needs   Need
	Columns []string // the header, or else the first row
}

func (w *WhichColumn) Unwrap() error { return w.error }

// chooseColumns finds what each column holds: by the owner's options, or else by the header, or else by its cells.
func (l *layout) chooseColumns(sample []row, opts Options) error {
	if opts.PathColumn != "" && opts.SlugColumn != "" {
		return refusal.Mistake("a table names its pages in one column; choose either that of paths or that of slugs")
	}
	var pathErr, viewsErr, visitorsErr error
	l.path, pathErr = l.chosen(cmp.Or(opts.PathColumn, opts.SlugColumn))
	l.visitors, visitorsErr = l.chosen(opts.VisitorsColumn)
	if l.views = noColumn; opts.ViewsColumn != NoViews {
		l.views, viewsErr = l.chosen(opts.ViewsColumn)
	}
	if err := cmp.Or(pathErr, viewsErr, visitorsErr); err != nil {
		return err
	}
	l.host = l.named(hostHeaders...)
	if l.isGoatCounter() {
		l.path = l.named(goatPathHeader)
		return nil
	}
	if err := l.choosePages(sample, opts); err != nil {
		return err
	}
	if l.path == l.views || l.path == l.visitors || l.views != noColumn && l.views == l.visitors {
		return refusal.Mistake("one column cannot hold two things; choose different ones for the pages, the views and the visitors")
	}
	if l.byEvent = l.isUmamiEvents() && l.views == noColumn; l.byEvent {
		return nil
	}
	l.findKinds(opts)
	return l.chooseCounts(sample, opts)
}

// chosen finds the column that the owner has named.
func (l *layout) chosen(name string) (int, error) {
	if name == "" {
		return noColumn, nil
	}
	if i := slices.IndexFunc(l.header.cells, func(cell string) bool { return strings.EqualFold(cell, name) }); i >= 0 {
		return i, nil
	}
	if n, err := strconv.Atoi(name); err == nil && 1 <= n && n <= l.width {
		return n - 1, nil
	}
	return noColumn, refusal.Mistake("%.60q is not one of the columns %.200q; give a header, or a number from 1 to %d",
		name, strings.Join(l.header.cells, ", "), l.width)
}

func (l *layout) choosePages(sample []row, opts Options) error {
	isChosen := l.path != noColumn
	if !isChosen {
		l.path = l.findPages(sample, opts.Pages.HasSlugPath())
	}
	if l.path == noColumn {
		return l.errNoPages(sample)
	}
	l.slugs = opts.SlugColumn != "" || l.isNamed(l.path, slugHeaders) || l.isNamed(l.path, idHeaders)
	rooted := 0
	for _, r := range sample {
		if cell := r.cell(l.path); isPath(cell) {
			rooted++
		} else if isPageLike(cell) {
			rooted--
		}
	}
	l.relative = rooted < 0 && (isChosen || !l.isMatomo()) // Matomo writes its folders so
	return nil
}

// findPages prefers paths to slugs, and slugs to ids.
func (l *layout) findPages(sample []row, hasSlugPath bool) int {
	// A page without a title may go by its address, which makes no column of paths.
	withPaths := slices.DeleteFunc(l.holding(sample, isPath), func(column int) bool { return l.isNamed(column, titleHeaders) })
	for _, name := range pathHeaders {
		if column := l.named(name); slices.Contains(withPaths, column) {
			return column
		}
	}
	if len(withPaths) == 1 && l.named(slugHeaders...) == noColumn {
		return withPaths[0]
	}
	if column := l.named(slices.Concat(surePathHeaders, slugHeaders)...); column != noColumn {
		return column
	}
	// Beside a title or a name, an id may be no more than the row's number.
	if len(withPaths) == 0 && (hasSlugPath || len(l.holding(sample, isNumber)) == l.width) {
		return l.named(idHeaders...)
	}
	return noColumn
}

func (l *layout) errNoPages(sample []row) error {
	hasKey := l.named(idHeaders...) != noColumn || l.width > 1+len(l.holding(sample, isNumber))
	switch {
	case l.named(titleHeaders...) != noColumn && (l.report || !hasKey):
		return refusal.Mistake("the table lists pages by title, and a title does not tell a page's address; export the report again by page path")
	case l.report:
		return refusal.Mistake(`this report of Google Analytics has no table of page paths; export "Pages and screens" by page path`)
	case l.holding(sample, isPath) == nil:
		return l.ask(NeedsPages, sample, "none of the columns %.200q holds paths such as /posts/hello/; choose one that holds slugs or ids, or export the report by page path")
	}
	return l.ask(NeedsPages, sample, "cannot tell which of the columns %.200q holds the paths; choose one, by its header or its number")
}

// findKinds takes "like", "Likes" and "like_count" for the kind like.
func (l *layout) findKinds(opts Options) {
	l.kinds = map[int]string{}
	for column, name := range l.names {
		if column == l.path || column == l.views || column == l.visitors {
			continue
		}
		header, stem := l.header.cell(column), strings.TrimSuffix(name, "count")
		for _, spelling := range []string{header, strings.ToLower(header), stem, strings.TrimSuffix(stem, "s")} {
			if kind, known := opts.Reactions.Find(spelling); known && l.kinds[column] == "" {
				l.kinds[column] = kind.Name
			}
		}
		if _, known := l.kinds[column]; !known && l.isTally() && !slices.Contains(tallyHeaders, name) {
			l.kinds[column] = ""
		}
	}
}

// chooseCounts takes a column for views only if its header says so, or the table has no header.
func (l *layout) chooseCounts(sample []row, opts Options) error {
	views, visitors := l.countHeaders()
	if l.views == noColumn && opts.ViewsColumn != NoViews && views != l.visitors {
		l.views = views
	}
	if l.visitors == noColumn && visitors != l.views {
		l.visitors = visitors
	}
	l.unused = slices.DeleteFunc(l.holding(sample, isNumber), func(column int) bool {
		_, isKind := l.kinds[column]
		return isKind || column == l.path || column == l.views || column == l.visitors || l.isNamed(column, dateHeaders) || l.isNamed(column, idHeaders)
	})
	hasOtherCounts := l.visitors != noColumn || len(l.kinds) > 0
	ownerDecided := opts.ViewsColumn == NoViews || opts.VisitorsColumn != "" && l.header.cells != nil
	switch {
	case l.views != noColumn, hasOtherCounts && (len(l.unused) == 0 || ownerDecided):
	case l.header.cells == nil && len(l.unused) == 1 && !ownerDecided:
		l.views, l.guessed, l.unused = l.unused[0], true, nil
	default:
		return l.ask(NeedsViews, sample, "cannot tell which of the columns %.200q holds the views, if any does; choose one, by its header or its number")
	}
	return nil
}

// ask words a question about the columns, which fill the format's one verb.
func (l *layout) ask(needs Need, sample []row, format string) error {
	shown := l.header
	if shown.cells == nil {
		shown = sample[0]
	}
	columns := shown.cells[:shown.width()]
	return &WhichColumn{refusal.Mistake(format, strings.Join(columns, ", ")), needs, columns}
}
