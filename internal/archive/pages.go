package archive

import (
	"cmp"
	"context"
	"database/sql"
	"slices"
	"strings"

	"github.com/tally/tally/store"
	"github.com/tally/tally/store/record"
)

// pageRow is a page as the database has it. Its zero value is a page not yet archived.
type pageRow struct {
	path, slug, title string
	figures           record.Record
	lostViews         int64
}

// copyAllPages holds only a part of the site at a time.
func (s *lockedSite) copyAllPages(ctx context.Context) error {
	totals, err := s.numbers.ScanPages(ctx, func(entries []store.Entry) error { return s.copyPages(ctx, entries, true) })
	if err != nil || !s.isCorrected() {
		return err
	}
	if err := s.dropGonePages(ctx); err != nil {
		return err
	}
	return s.copyTotals(ctx, totals)
}

// copyPages writes the pages that differ. Unless told to, it spends a command on titles only where a page is new.
func (s *lockedSite) copyPages(ctx context.Context, entries []store.Entry, withTitles bool) (err error) {
	entries = slices.DeleteFunc(entries, func(e store.Entry) bool { return !s.fits(e.Path) || e.Record.IsDamaged() })
	archived := make(map[string]pageRow, len(entries))
	for paths := range slices.Chunk(store.PathsOf(entries), batch) {
		var p pageRow
		clause, args := among("path", paths, s.name)
		err := s.each(ctx, []any{&p.path, &p.slug, &p.title, &p.figures, &p.lostViews}, func() { archived[p.path] = p },
			"SELECT path, COALESCE(slug, ''), COALESCE(title, ''), figures, lost_views FROM tally_pages WHERE site = ?"+clause, args...)
		if err != nil {
			return err
		}
	}
	titles := make([]store.Title, len(entries))
	if withTitles || len(archived) < len(entries) {
		if titles, err = s.numbers.Titles(ctx, store.PathsOf(entries)); err != nil {
			return err
		}
	}

	var changed []string
	var pages, reactions, corrections [][]any
	for i, entry := range entries {
		old := archived[entry.Path]
		// PostgreSQL has no NUL in text, and one title must not hold up the rest.
		p := pageRow{path: entry.Path, figures: entry.Record, title: cmp.Or(strings.ReplaceAll(titles[i].Text, "\x00", ""), old.title)}
		if p.slug, _ = s.namer.Slug(p.path); p == old {
			continue
		}
		changed = append(changed, p.path)
		pages = append(pages, []any{s.name, p.path, orNull(p.slug), orNull(p.title), p.figures.Views(), p.figures.Uniques(), 0, p.figures, ""})
		for kind, total := range p.figures.Figures().Only(record.IsKind) {
			reactions = append(reactions, []any{s.name, p.path, kind, total})
		}
		if old.path != "" && (p.figures.Views() < old.figures.Views() || p.figures.Figures().SetSince(old.figures.Figures()) != nil) {
			corrections = append(corrections, s.correction(p.path))
		}
	}
	return cmp.Or(s.drop(ctx, reactionsTable, []any{s.name}, "path", changed),
		s.put(ctx, reactionsTable, reactions...), s.put(ctx, pagesTable, pages...), s.put(ctx, correctionsTable, corrections...))
}

// dropGonePages follows merges and deletions. A merged page's days go to its new name, since Redis no longer has the old ones.
func (s *lockedSite) dropGonePages(ctx context.Context) error {
	var path string
	var paths, gone []string
	err := s.each(ctx, []any{&path}, func() { paths = append(paths, path) }, "SELECT path FROM tally_pages WHERE site = ?", s.name)
	for paths := range slices.Chunk(paths, stride) {
		held, readErr := s.numbers.Entries(ctx, paths)
		gone = append(gone, store.PathsOf(slices.DeleteFunc(held, func(e store.Entry) bool { return e.Record != "" }))...)
		err = cmp.Or(err, readErr)
	}
	var deleted [][]any
	slices.Sort(paths)
	for _, path := range gone {
		target := s.held.Overrides.Resolve(path)
		if _, isArchived := slices.BinarySearch(paths, target); target == path || !isArchived {
			deleted = append(deleted, s.correction(path))
		}
		if err == nil && target != path && s.fits(target) {
			err = cmp.Or(s.moveDays(ctx, pageDaysTable, path, target), s.moveDays(ctx, referrersTable, path, target))
		}
	}
	err = cmp.Or(err, s.put(ctx, correctionsTable, deleted...))
	for _, table := range []sqlTable{pagesTable, reactionsTable, pageDaysTable, referrersTable} {
		err = cmp.Or(err, s.drop(ctx, table, []any{s.name}, "path", gone))
	}
	return err
}

func orNull(text string) sql.NullString { return sql.NullString{String: text, Valid: text != ""} }
