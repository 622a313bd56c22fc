package archive

import (
	"cmp"
	"context"
	"database/sql"
	"slices"
	"strings"

	"github.com/tally/tally/store"
)

// pageRow is a page as the database has it. Its zero value is a page not yet archived.
type pageRow struct {
	path, slug, title string
	total, lost       store.Record
}

func (p pageRow) account() account { return newAccount(p.total, p.lost) }

func (p pageRow) with(a account) pageRow {
	p.total, p.lost = a.total.Record(), a.lost.Record()
	return p
}

// settled returns the page once Redis holds this entry.
func (p pageRow) settled(held store.Entry, absorb bool) pageRow {
	p.path = held.Path
	if p.total == held.Record && p.lost == "" { // as most pages of a full pass are
		return p
	}
	figures := p.account()
	figures.settle(held.Record.Figures(), absorb)
	return p.with(figures)
}

// selectPages returns the site's pages that meet a further clause. The first argument is the site.
func (s *lockedSite) selectPages(ctx context.Context, clause string, args []any) (pages []pageRow, err error) {
	var p pageRow
	err = s.each(ctx, []any{&p.path, &p.slug, &p.title, &p.total, &p.lost}, func() { pages = append(pages, p) },
		"SELECT path, COALESCE(slug, ''), COALESCE(title, ''), figures, lost FROM tally_pages WHERE site = ?"+clause, args...)
	return pages, err
}

// readPages takes one batch of paths.
func (s *lockedSite) readPages(ctx context.Context, paths []string) (map[string]pageRow, error) {
	clause, args := among(paths, s.name)
	pages, err := s.selectPages(ctx, clause, args)
	byPath := make(map[string]pageRow, len(pages))
	for _, p := range pages {
		byPath[p.path] = p
	}
	return byPath, err
}

// copyPages settles pages against their records in Redis, and writes those that differ.
// With nil for titles, it spends a command on them only where a page is new.
func (s *lockedSite) copyPages(ctx context.Context, entries []store.Entry, titles map[string]string) error {
	for entries := range slices.Chunk(entries, batch) {
		paths := store.PathsOf(entries)
		archived, err := s.readPages(ctx, paths)
		if err != nil {
			return err
		}
		batchTitles := titles
		if titles == nil && len(archived) < len(paths) {
			if batchTitles, err = s.readTitles(ctx, paths); err != nil {
				return err
			}
		}
		var differing []pageRow
		for _, entry := range entries {
			old := archived[entry.Path]
			p := old.settled(entry, s.absorb)
			p.slug, _ = s.namer.Slug(p.path)
			p.title = cmp.Or(batchTitles[p.path], p.title)
			if p != old && s.fits(p.path) {
				differing = append(differing, p)
			}
		}
		if err := s.writePages(ctx, differing); err != nil {
			return err
		}
	}
	return nil
}

// readTitles is keyed by path.
func (s *lockedSite) readTitles(ctx context.Context, paths []string) (map[string]string, error) {
	titles, err := s.numbers.Titles(ctx, paths)
	texts := make(map[string]string, len(titles))
	for i, title := range titles {
		// PostgreSQL has no NUL in text, and one title must not hold up the rest.
		texts[paths[i]] = strings.ReplaceAll(title.Text, "\x00", "")
	}
	return texts, err
}

// writePages takes one batch.
func (s *lockedSite) writePages(ctx context.Context, pages []pageRow) error {
	var paths []string
	var rows, reactions [][]any
	for _, p := range pages {
		paths = append(paths, p.path)
		rows = append(rows, []any{
			s.name, p.path, orNull(p.slug), orNull(p.title), p.total.Views(), p.total.Uniques(), p.lost.Views(), p.total, p.lost,
		})
		for name, total := range p.total.Figures() {
			if store.IsKind(name) {
				reactions = append(reactions, []any{s.name, p.path, name, total})
			}
		}
	}
	if err := s.drop(ctx, paths, reactionsTable); err != nil {
		return err
	}
	if err := s.put(ctx, reactionsTable, reactions...); err != nil {
		return err
	}
	return s.put(ctx, pagesTable, rows...)
}

// drop deletes the rows of one batch of pages.
func (s *lockedSite) drop(ctx context.Context, paths []string, from ...table) error {
	if len(paths) == 0 {
		return nil
	}
	clause, args := among(paths, s.name)
	for _, table := range from {
		if err := s.exec(ctx, "DELETE FROM "+table.name+" WHERE site = ?"+clause, args...); err != nil {
			return err
		}
	}
	return nil
}

func orNull(text string) sql.NullString { return sql.NullString{String: text, Valid: text != ""} }
