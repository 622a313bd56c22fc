package backup

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/tally/tally/store"
)

// plan finds any reason to refuse the site, and decides whose secret it will have. It writes nothing.
func (l *loader) plan(ctx context.Context, maxPages int) error {
	backup := l.result.Site
	if l.mode == Replace {
		l.adopts = backup.secret != ""
		return checkRoom(backup.Pages(), maxPages)
	}
	pages, err := l.into.PageCount(ctx)
	if err != nil {
		return err
	}
	totals, err := l.into.Records(ctx, []string{store.SiteEntry})
	if err != nil {
		return err
	}
	hasCounts := pages > 0 || totals[0].Views() > 0 || totals[0].Uniques() > 0
	if hasCounts && l.mode == IntoEmpty {
		return fmt.Errorf("it %w (%d pages, %d views)", ErrNotEmpty, pages, totals[0].Views())
	}

	secret, err := l.into.Secret(ctx)
	if err != nil {
		return err
	}
	if backup.secret != "" && backup.secret != secret {
		// The side with more views has more visitors to recognise.
		l.adopts = !hasCounts || backup.Views > totals[0].Views()
		l.skipsTickets, l.result.SecretReplaced = !l.adopts, l.adopts && hasCounts
	}
	if err := l.checkCorrectionsAndImports(ctx); err != nil {
		return err
	}
	if pages+backup.Pages() <= maxPages {
		return nil
	}
	shared, err := l.sharedPages(ctx)
	if err != nil {
		return err
	}
	return checkRoom(pages+backup.Pages()-shared, maxPages)
}

func (l *loader) checkCorrectionsAndImports(ctx context.Context) error {
	known, err := l.into.Rules(ctx)
	if err != nil {
		return err
	}
	if _, err := l.uniteRules(known); err != nil {
		return fmt.Errorf("its merged and hidden pages do not go with the backup's: %w", err)
	}
	imports, err := l.into.Imports(ctx)
	for _, source := range imports {
		if _, both := l.result.imports[source.Name]; both {
			return fmt.Errorf("the import %q is in both the store and the backup, and adding would count it twice", source.Name)
		}
	}
	return err
}

// sharedPages counts the backup's pages that the store has too.
func (l *loader) sharedPages(ctx context.Context) (int, error) {
	records, err := l.into.Records(ctx, slices.Collect(maps.Keys(l.result.pages)))
	return len(slices.DeleteFunc(records, func(r store.Record) bool { return r == "" })), err
}

func checkRoom(pages, maxPages int) error {
	if pages > maxPages {
		return fmt.Errorf("it would have %d pages and TALLY_MAX_PAGES is %d; raise that setting", pages, maxPages)
	}
	return nil
}
