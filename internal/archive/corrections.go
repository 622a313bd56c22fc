package archive

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/internal/refusal"
	"github.com/tally/tally/store"
)

// tally_corrections says which sync found each of the owner's corrections, so that a restore can repeat
// those that a rollback has undone. It names a page that was set, lowered or deleted, or has one of these prefixes.
const (
	withdrawnPrefix = "import:"
	shownPrefix     = "shown:"
)

func (s *lockedSite) correction(name string) []any { return []any{s.name, name, s.last.Syncs + 1} }

// noteShown finds what the last sync had as hidden, and is no longer.
func (s *lockedSite) noteShown(ctx context.Context) error {
	archived, err := s.readOverrides(ctx)
	if err != nil {
		return err
	}
	for _, pattern := range archived.Hidden {
		if !slices.Contains(s.held.Overrides.Hidden, pattern) && s.fits(shownPrefix+pattern) {
			err = cmp.Or(err, s.put(ctx, correctionsTable, s.correction(shownPrefix+pattern)))
		}
	}
	return err
}

func (s *lockedSite) readOverrides(ctx context.Context) (*page.Overrides, error) {
	var text string
	if err := s.scan(ctx, []any{&text}, "SELECT COALESCE(rules, '') FROM tally_sites WHERE site = ?", s.name); err != nil {
		return nil, err
	}
	return page.ParseOverrides(text)
}

func (s *lockedSite) readCorrections(ctx context.Context, into *store.Copy) error {
	var name string
	return s.each(ctx, []any{&name}, func() {
		if source, isImport := strings.CutPrefix(name, withdrawnPrefix); isImport {
			into.Withdrawn = append(into.Withdrawn, source)
		} else if pattern, isShown := strings.CutPrefix(name, shownPrefix); isShown {
			into.Shown = append(into.Shown, pattern)
		} else {
			into.Corrected = append(into.Corrected, name)
		}
	}, "SELECT path FROM tally_corrections WHERE site = ? AND sync > ?", s.name, s.held.Mark.Syncs)
}

// RefuseIfStopped is for a change that a later restore would undo or miscount. An archive that cannot be reached holds up nothing.
func (a *Archive) RefuseIfStopped(ctx context.Context, site string) error {
	if a.URL == "" {
		return nil
	}
	if stopped, _ := a.Check(ctx); slices.Contains(stopped, Stopped{site}) {
		return refusal.Mistake("%v: %s first, which keeps what was counted since", Stopped{site}, HowToRestore)
	}
	return nil
}

// RefuseToAdd keeps a backup out of a Redis that has lost data. The archive could not tell its counts from those made since.
func (a *Archive) RefuseToAdd(ctx context.Context, sites []string) error {
	for _, site := range sites {
		status, err := a.Store.Site(site).Status(ctx)
		if err == nil && status.Pages > 0 && !status.LastRestore.IsUnfinished() {
			err = a.RefuseIfStopped(ctx, site)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
