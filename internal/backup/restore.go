package backup

import (
	"context"
	"errors"
	"fmt"

	"github.com/tally/tally/store"
)

// Mode says what becomes of the counts that a site already has.
type Mode int

const (
	IntoEmpty Mode = iota // there must be none
	Add                   // the backup's are added to them
	Replace               // they are dropped
)

// SiteResult is what a restore did to one site.
type SiteResult struct {
	*SiteSummary
	WasThere       bool // an earlier run restored it, and this one changed nothing
	TicketsSkipped int  // the backup's, because the store kept its own secret
	SecretReplaced bool // so the tickets that the store already had no longer work
	UniquesAsBase  bool // the store cannot take HyperLogLogs, so returning visitors will count again
}

var (
	// ErrNotEmpty refuses a restore in mode IntoEmpty to a site that has counts.
	ErrNotEmpty = errors.New("already has counts")
	// ErrInterrupted is wrapped by any error after writing began. Other errors leave the store as it was.
	ErrInterrupted = errors.New("the restore stopped partway")
)

// Restore writes the backup's sites to a store, once it knows that none must be refused.
// If it is interrupted, the same call finishes it.
func (b *Backup) Restore(ctx context.Context, into *store.Store, mode Mode) ([]SiteResult, error) {
	takesSketches, err := into.MovesSketches(ctx)
	if err != nil {
		return nil, err
	}
	results, loaders := make([]SiteResult, len(b.Sites)), map[string]*loader{}
	for i, site := range b.Sites {
		results[i].SiteSummary = site
		l := &loader{result: &results[i], into: into.Site(site.Name), mode: mode, takesSketches: takesSketches}
		if err := l.plan(ctx); err != nil {
			return nil, fmt.Errorf("site %s: %w", site.Name, err)
		}
		if !results[i].WasThere {
			loaders[site.Name] = l
		}
	}
	if len(loaders) == 0 && len(b.Sites) > 0 && mode == IntoEmpty {
		return nil, fmt.Errorf("site %s: it %w: this backup has been restored before", b.Sites[0].Name, ErrNotEmpty)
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
