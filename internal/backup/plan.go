package backup

import (
	"context"
	"slices"

	"github.com/tally/tally/internal/phrase"
)

// replacing is how the owner asks for the mode Replace.
var replacing = phrase.Fixed("“Replace”").OnTerminal("--replace")

// plan finds any reason to refuse the site, and decides whose secret it will have. It writes nothing.
func (l *loader) plan(ctx context.Context) error {
	backup := l.result.SiteSummary
	status, err := l.into.Status(ctx)
	if err != nil {
		return err
	}
	hasCounts := status.Pages > 0 || status.Site.Views() > 0 || status.Site.Uniques() > 0
	last := status.LastRestore
	l.status, l.result.HeldPages, l.result.HeldViews = status, status.Pages, status.Site.Views()
	l.result.Resumes = last.ID == l.id() && !last.Done
	switch {
	case l.mode == Replace:
		l.adopts = backup.secret != ""
		return nil
	case last.ID == l.id() && last.Done:
		l.result.WasThere = true
		return nil
	case l.result.Resumes: // it was checked when it began
		if backup.secret != "" && backup.secret != status.Secret {
			l.result.TicketsSkipped = backup.tickets
		}
		return nil
	case last.IsUnfinished():
		return phrase.Errorf("another restore is running or was interrupted: run that one again, or start over with %s", replacing)
	case hasCounts && l.mode == IntoEmpty:
		return phrase.Errorf("it %w (%d pages, %d views)", ErrNotEmpty, status.Pages, status.Site.Views())
	}

	if backup.secret != "" && backup.secret != status.Secret {
		// Visitors and tickets are known by hashes made with the secret, and the site can have only one.
		// Keep that of the side with more views, which has more visitors to recognise.
		l.adopts = !hasCounts || backup.Views > status.Site.Views()
		l.result.SecretReplaced = l.adopts && hasCounts
		if !l.adopts {
			l.result.TicketsSkipped = backup.tickets
		}
	}
	if _, err := l.uniteOverrides(status.Overrides); err != nil {
		return phrase.Errorf("its merged and hidden pages do not go with the backup's: %w", err)
	}
	if err := l.checkImports(ctx); err != nil {
		return err
	}
	if hasCounts && slices.ContainsFunc(backup.origins, func(origin string) bool { return slices.Contains(status.Origins(), origin) }) {
		return phrase.Errorf("it has some of this backup's counts already, and adding would count them twice; %s goes back to the backup", replacing)
	}
	return nil
}

func (l *loader) checkImports(ctx context.Context) error {
	imports, err := l.into.Imports(ctx)
	for _, source := range imports {
		if _, both := l.result.imports[source.Name]; both {
			return phrase.Errorf("the import %q is in both the store and the backup, and adding would count it twice", source.Name)
		}
	}
	return err
}
