package manage

import (
	"context"
	"slices"

	"github.com/tally/tally/internal/ranking/titles"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/record"
)

// Suspect is a page that the site may not have.
type Suspect struct {
	store.Entry
	Kept History // why pruning keeps it even so
}

// History is a sign that a page was once real, and has moved or been taken down.
type History string

// The signs.
const (
	Imported History = "imported"
	Popular  History = "popular" // it has more views, or more reactions, than pruning may take
)

// Reactions is how many the page has, of all kinds.
func (s Suspect) Reactions() int64 { return s.Record.Figures().Sum(record.IsKind) }

func (m Manager) asSuspects(ctx context.Context, pages []store.Entry, upTo int64) ([]Suspect, error) {
	imported, err := m.importedPages(ctx)
	suspects := make([]Suspect, len(pages))
	for i, page := range pages {
		switch suspects[i].Entry = page; {
		case imported[page.Path]:
			suspects[i].Kept = Imported
		case max(page.Record.Views(), suspects[i].Reactions()) > upTo:
			suspects[i].Kept = Popular
		}
	}
	return suspects, err
}

// importedPages returns the pages that any import added to, under their present names.
func (m Manager) importedPages(ctx context.Context) (map[string]bool, error) {
	overrides, err := m.numbers().Overrides(ctx)
	if err != nil {
		return nil, err
	}
	imports, err := m.numbers().Imports(ctx)
	if err != nil {
		return nil, err
	}
	imported := map[string]bool{}
	for _, source := range imports {
		shares, err := m.numbers().Shares(ctx, source.Name)
		if err != nil {
			return nil, err
		}
		for _, share := range shares {
			imported[overrides.Resolve(share.Path)] = true
		}
	}
	return imported, nil
}

// askable returns, once each, those of some exact names that have counts and an address.
func (m Manager) askable(ctx context.Context, paths []string) ([]store.Entry, error) {
	pages, err := m.FindExactly(ctx, paths)
	return slices.DeleteFunc(pages, func(page store.Entry) bool { return !m.hasAddress(page) }), err
}

// hasAddress reports whether a 404 for a page's name would mean that the site lacks it.
func (m Manager) hasAddress(page store.Entry) bool {
	return !page.Record.NamedBySlug() && !titles.IsHashRoute(page.Path) &&
		!m.Site.IsHome(page.Path) && m.Config.SourceOf(m.Site, page.Path) == m.Site
}
