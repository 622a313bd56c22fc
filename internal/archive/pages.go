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

// titleScope says when titles are worth a command of their own.
type titleScope int

const (
	allTitles titleScope = iota
	titlesOfNewPages
)

// copyPages settles pages against their records in Redis, and writes those that differ.
func (s *lockedSite) copyPages(ctx context.Context, entries []store.Entry, scope titleScope) error {
	for entries := range slices.Chunk(entries, batch) {
		paths := make([]string, len(entries))
		for i, entry := range entries {
			paths[i] = entry.Path
		}
		archived, err := s.readPages(ctx, paths)
		if err != nil {
			return err
		}
		titles := make([]store.Title, len(paths))
		if scope == allTitles || len(archived) < len(paths) {
			if titles, err = s.numbers.Titles(ctx, paths); err != nil {
				return err
			}
		}
		var differing []pageRow
		for i, entry := range entries {
			old := archived[entry.Path]
			figures := old.account()
			figures.settle(entry.Record.Figures(), s.absorb)
			// PostgreSQL has no NUL in text, and one title must not hold up the rest.
			p := pageRow{path: entry.Path, title: cmp.Or(strings.ReplaceAll(titles[i].Text, "\x00", ""), old.title)}.with(figures)
			p.slug, _ = s.namer.Slug(p.path)
			if p != old {
				differing = append(differing, p)
			}
		}
		if err := s.writePages(ctx, differing); err != nil {
			return err
		}
	}
	return nil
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

// drop deletes the rows of some pages.
func (s *lockedSite) drop(ctx context.Context, paths []string, from ...table) error {
	for paths := range slices.Chunk(paths, batch) {
		clause, args := among(paths, s.name)
		for _, table := range from {
			if err := s.exec(ctx, "DELETE FROM "+table.name+" WHERE site = ?"+clause, args...); err != nil {
				return err
			}
		}
	}
	return nil
}

func orNull(text string) sql.NullString { return sql.NullString{String: text, Valid: text != ""} }
