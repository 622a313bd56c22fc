// Package imports adds another tool's counts to a site.
//
// A share is the counts that one import gave one page, and the store remembers each. An import that
// runs again replaces its shares, which makes it safe to repeat and to resume.
package imports

import (
	"context"
	"fmt"
	"time"

	"github.com/tally/tally/store"
	"github.com/tally/tally/store/record"
)

// Request is an import's name and what the owner has decided about it.
type Request struct {
	Name     string
	Add      bool     // count on top of other imports that cover the same pages
	Replace  []string // imports to withdraw
	Lower    bool     // let a repeat give less than it did before
	MaxPages int
}

// Plan is what an import would do. Making one changes nothing.
type Plan struct {
	Summary  Summary
	Changes  []PageChange // by path, and the site's last
	Conflict *Conflict    // nil if the plan may be applied

	numbers *store.Numbers
	record  store.Import
	writes  []store.Entry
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

// Apply carries the plan out, or returns its *Conflict.
// If it is cut short, a new plan from the same source and request does the rest.
func (p *Plan) Apply(ctx context.Context, now time.Time) error {
	if p.Conflict != nil {
		return p.Conflict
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
