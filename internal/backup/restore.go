package backup

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/tally/tally/store"
)

// Mode says what becomes of the counts that a site already has.
type Mode int

const (
	IntoEmpty Mode = iota // there must be none
	Add                   // the backup's are added to them
	Replace               // they are dropped
)

// Options say how a backup is restored.
type Options struct {
	Mode     Mode
	MaxPages int // for each site
}

// Result is what a restore did to one site.
type Result struct {
	*Site
	TicketsSkipped int  // the backup's, because the store kept its own secret
	SecretReplaced bool // so the tickets that the store already had no longer work
	UniquesAsBase  bool // the store cannot take sketches, so returning visitors will count again
}

var (
	// ErrNotEmpty is the refusal of IntoEmpty.
	ErrNotEmpty = errors.New("already has counts")
	// ErrInterrupted is wrapped by any error after writing began. Other errors leave the store as it was.
	ErrInterrupted = errors.New("the restore stopped partway")
)

// Restore writes the backup's sites to a store, once it knows that all of them fit.
func (b *Backup) Restore(ctx context.Context, into *store.Store, options Options) ([]Result, error) {
	takesSketches, err := into.MovesSketches(ctx)
	if err != nil {
		return nil, err
	}
	results, loaders := make([]Result, len(b.Sites)), map[string]*loader{}
	for i, site := range b.Sites {
		results[i].Site = site
		l := &loader{result: &results[i], into: into.Site(site.Name), mode: options.Mode, takesSketches: takesSketches}
		if err := l.plan(ctx, options.MaxPages); err != nil {
			return nil, fmt.Errorf("site %s: %w", site.Name, err)
		}
		loaders[site.Name] = l
	}
	if err := b.load(ctx, loaders); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrInterrupted, err)
	}
	return results, nil
}

// load is the second pass over the file. It skips the sites that have no loader.
func (b *Backup) load(ctx context.Context, loaders map[string]*loader) error {
	var current *loader
	finish := func() error {
		if current == nil {
			return nil
		}
		return current.finish(ctx)
	}
	_, err := readLines(ctx, b.file, func(l *line) error {
		if l.kind() == siteLine {
			if err := finish(); err != nil {
				return err
			}
			current = loaders[l.Site]
		}
		if current == nil {
			return nil
		}
		return current.take(ctx, l)
	})
	if err != nil {
		return err
	}
	return finish()
}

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
