package backup

import (
	"context"
	"strings"

	"github.com/tally/tally/internal/phrase"
	"github.com/tally/tally/store"
)

// Mode says what becomes of the counts that a site already has.
type Mode int

const (
	IntoEmpty Mode = iota // there must be none
	Add                   // the backup's are added to them
	Replace               // they are dropped
)

// SiteResult is what a restore does to one site.
type SiteResult struct {
	*SiteSummary
	HeldPages      int   // before the restore
	HeldViews      int64 // likewise
	WasThere       bool  // an earlier run restored it, and this one changes nothing
	Resumes        bool  // an earlier run was interrupted, and this one finishes it
	TicketsSkipped int   // the backup's, because the store keeps its own secret
	SecretReplaced bool  // so the tickets that the store already had no longer work
	UniquesAsBase  bool  // the store cannot take HyperLogLogs, so returning visitors will count again
}

var (
	// ErrNotEmpty refuses a restore in mode IntoEmpty to a site that has counts.
	ErrNotEmpty = phrase.Errorf("already has counts")
	// ErrPlanChanged refuses a restore that would no longer do what its preview showed.
	ErrPlanChanged = phrase.Errorf("the file is another, or a site was corrected, imported into or restored after the dry run")
	// ErrInterrupted is wrapped by any error after writing began. Other errors leave the store as it was.
	ErrInterrupted = phrase.Errorf("the restore stopped partway")
)

// Plan is a restore that no site refuses, and that has written nothing yet.
type Plan struct {
	Sites []SiteResult

	backup  *Backup
	loaders []*loader // one for each of Sites
}

// Restore plans a restore and applies it.
func (b *Backup) Restore(ctx context.Context, into *store.Store, mode Mode) ([]SiteResult, error) {
	plan, err := b.Plan(ctx, into, mode)
	if err != nil {
		return nil, err
	}
	return plan.Sites, plan.Apply(ctx)
}

// Plan works out what a restore would do to each site, or why it must be refused.
func (b *Backup) Plan(ctx context.Context, into *store.Store, mode Mode) (*Plan, error) {
	takesSketches, err := into.MovesSketches(ctx)
	if err != nil {
		return nil, err
	}
	p := &Plan{Sites: make([]SiteResult, len(b.Sites)), backup: b}
	isAllThere := len(b.Sites) > 0
	for i, site := range b.Sites {
		p.Sites[i] = SiteResult{SiteSummary: site, UniquesAsBase: site.hasSketches && !takesSketches}
		l := &loader{result: &p.Sites[i], into: into.Site(site.Name), mode: mode, takesSketches: takesSketches}
		if err := l.plan(ctx); err != nil {
			return nil, phrase.Errorf("site %s: %w", site.Name, err)
		}
		p.loaders, isAllThere = append(p.loaders, l), isAllThere && l.result.WasThere
	}
	if isAllThere && mode == IntoEmpty {
		return nil, phrase.Errorf("site %s: it %w: this backup has been restored before", b.Sites[0].Name, ErrNotEmpty)
	}
	return p, nil
}

// ID names the backup, the mode, and each site as its owner last left it. What readers count does not change it.
func (p *Plan) ID() string {
	parts := make([]string, len(p.loaders))
	for i, l := range p.loaders {
		parts[i] = l.planID()
	}
	return strings.Join(parts, ".")
}

// KeepTo holds the plan to an earlier one's ID. A site may have changed since only by this same restore.
// If that has ended, the site is left alone, so that a request which is sent twice replaces once.
func (p *Plan) KeepTo(id string) error {
	parts := strings.Split(id, ".")
	if len(parts) != len(p.loaders) {
		return ErrPlanChanged
	}
	for i, l := range p.loaders {
		if parts[i] == l.planID() {
			continue
		}
		if l.status.LastRestore.ID != l.id() {
			return ErrPlanChanged
		}
		l.result.WasThere = l.status.LastRestore.Done
	}
	return nil
}

// Apply is the second pass over the file, which writes. If it is interrupted, the same restore finishes it.
func (p *Plan) Apply(ctx context.Context) error {
	loaders := map[string]*loader{}
	for _, l := range p.loaders {
		if !l.result.WasThere {
			loaders[l.result.Name] = l
		}
	}
	if err := p.backup.load(ctx, loaders); err != nil {
		return phrase.Errorf("%w: %w", ErrInterrupted, err)
	}
	return nil
}

// load skips the sites that have no loader.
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
