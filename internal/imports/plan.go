// Package imports adds another tool's counts to a site.
//
// A share is the counts that one import gave one page, and the store remembers each. An import that
// runs again replaces its shares, which makes it safe to repeat and to resume.
package imports

import (
	"context"
	"crypto/sha256"
	"fmt"
	"time"

	"github.com/tally/tally/internal/phrase"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/record"
)

// ErrPlanChanged refuses an import that would not change what Request.Plan stands for.
var ErrPlanChanged = phrase.Errorf("the file or the site has changed since the preview, so the import would do something else; preview it again")

// Request is an import and what the owner has decided about it.
type Request struct {
	Site     string
	Name     string // if empty, it comes from the source's format or from File
	File     string
	Add      bool     // count on top of other imports that cover the same pages
	Replace  []string // imports to withdraw
	Lower    bool     // let a repeat give less than it did before
	TopUp    bool     // give each number only what it falls short of the source's
	Plan     string   // the ID of a plan that the owner has seen, if any
	MaxPages int
}

// Plan is what an import would do. Making one changes nothing.
type Plan struct {
	// ID is the same for any plan that changes the same numbers by as much, whatever readers have counted since.
	ID       string
	Name     string
	Summary  Summary
	Changes  []PageChange // by path, and the site's last
	Conflict *Conflict    // nil if the plan may be applied

	numbers *store.Numbers
	record  store.Import
	writes  []store.Entry
	seenID  string
}

// Summary is what the source adds up to, and how many of the site's pages it would change.
type Summary struct {
	Format            string
	Rows, SkippedRows int

	Pages      int
	PageViews  int64
	ExtraViews int64 // in the source's site total, but on none of its pages
	Reactions  int64
	Visitors   int64 // the site's
	// VisitorsAreLowerBound is set when the source has no figure for the site, so its largest page's stands in.
	VisitorsAreLowerBound bool

	ChangedPages int
	NewPages     int
	Replaced     []string // those of Request.Replace that are still there to withdraw
}

// PageChange is the views, visitors and reactions of a page, or of store.SiteEntry, before and after.
type PageChange struct {
	Path          string
	Before, After record.Record
}

// Difference is by how much each figure changes. Those that stay are left out.
func (c PageChange) Difference() record.Figures {
	return c.After.Figures().Add(c.Before.Figures(), -1).Only(record.IsShown)
}

// SiteDifference is by how much each of the site's own figures changes.
func (p *Plan) SiteDifference() record.Figures {
	if last := len(p.Changes) - 1; last >= 0 && p.Changes[last].Path == store.SiteEntry {
		return p.Changes[last].Difference()
	}
	return record.Figures{}
}

func (p *Plan) digest(site string) string {
	sum := sha256.New()
	fmt.Fprintln(sum, site, p.Name, p.Summary.Replaced)
	for _, change := range p.Changes {
		fmt.Fprintln(sum, change.Path, change.Difference().Record())
	}
	return fmt.Sprintf("%.8x", sum.Sum(nil))
}

// Check returns why the plan may not be applied: ErrPlanChanged, or its *Conflict.
func (p *Plan) Check() error {
	if p.seenID != "" && p.seenID != p.ID {
		return ErrPlanChanged
	}
	if p.Conflict != nil {
		return p.Conflict
	}
	return nil
}

// Apply carries the plan out, if Check lets it.
// If it is cut short, a new plan from the same source and request does the rest.
func (p *Plan) Apply(ctx context.Context, now time.Time) error {
	if err := p.Check(); err != nil {
		return err
	}
	replaced := p.Summary.Replaced
	if len(p.writes)+len(replaced) > 0 {
		p.record.At = now
		if err := p.numbers.ReplaceShares(ctx, p.record, p.writes, replaced...); err != nil {
			return fmt.Errorf("importing %s: %w", p.record.Name, err)
		}
	}
	// The replaced imports are forgotten last, so that a run that resumes still finds them and can finish withdrawing them.
	for _, name := range replaced {
		if err := p.numbers.ForgetImport(ctx, name); err != nil {
			return fmt.Errorf("withdrawing %s: %w", name, err)
		}
	}
	return nil
}
