package imports

import (
	"context"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/internal/phrase"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/record"
)

// Conflict is what the owner has to decide before an import goes ahead.
type Conflict struct {
	Overlaps []OverlappingImport // settled by Request.Add or Request.Replace
	Lowering *Lowering           // settled by Request.Lower; nil if there is none
	// Counted is how many pages of Tally's own table have counts on the site already, which may be the very same.
	// Request.Add or Request.TopUp settles it.
	Counted int
	Hosts   bool // settled by formats.Options.Hosts
}

func (c *Conflict) exists() bool {
	return c.Overlaps != nil || c.Lowering != nil || c.Counted > 0 || c.Hosts
}

// OverlappingImport is another import that covers some of the same pages.
type OverlappingImport struct {
	Name    string
	Pages   int
	Example string
}

// Lowering is an import that runs again with smaller numbers than it had before.
type Lowering struct {
	Pages   int    // 0 if only the site's totals fall
	Example string // a page, or store.SiteEntry
}

func (c *Conflict) Error() string { return c.Phrase().String() }

// Phrase implements phrase.Error.
func (c *Conflict) Phrase() phrase.Phrase {
	var causes []phrase.Phrase
	if c.Hosts {
		causes = append(causes, phrase.Fixed("the file has rows of hosts that may not be the site's"))
	}
	if c.Counted > 0 {
		causes = append(causes, phrase.Fixed("the site may hold these very counts already"))
	}
	for _, overlap := range c.Overlaps {
		causes = append(causes, phrase.New("the import %q covers the same pages", overlap.Name))
	}
	if c.Lowering != nil {
		causes = append(causes, phrase.Fixed("this repeat would lower numbers"))
	}
	return phrase.Join(causes)
}

// coverage returns the pages that shares belong to, under the names that they have after any merge.
func coverage(shares []store.Entry, overrides *page.Overrides) map[string]bool {
	pages := make(map[string]bool, len(shares))
	for _, share := range shares {
		if share.Path != store.SiteEntry {
			pages[overrides.Resolve(share.Path)] = true
		}
	}
	return pages
}

// findOverlaps lists those of the other imports that cover pages which are new to this one.
// The owner decided about its previous pages when it first ran.
func findOverlaps(ctx context.Context, numbers *store.Numbers, overrides *page.Overrides, others []string, previous, shares []store.Entry) (overlaps []OverlappingImport, err error) {
	if len(others) == 0 {
		return nil, nil
	}
	claimed := coverage(shares, overrides)
	for _, share := range previous {
		delete(claimed, overrides.Resolve(share.Path))
	}
	for _, name := range others {
		theirs, err := numbers.Shares(ctx, name)
		if err != nil {
			return nil, err
		}
		if overlap, ok := findOverlap(name, coverage(theirs, overrides), claimed); ok {
			overlaps = append(overlaps, overlap)
		}
	}
	return overlaps, nil
}

// findOverlap counts the pages that another import covers and this one claims too.
func findOverlap(name string, theirs, claimed map[string]bool) (OverlappingImport, bool) {
	overlap := OverlappingImport{Name: name}
	for path := range theirs {
		if !claimed[path] {
			continue
		}
		if overlap.Pages++; overlap.Pages == 1 || path < overlap.Example {
			overlap.Example = path
		}
	}
	return overlap, overlap.Pages > 0
}

// findLowering returns nil if no number falls.
func findLowering(deltas []store.Entry) (lowering *Lowering) {
	for _, delta := range deltas {
		if !falls(delta.Record) {
			continue
		}
		if lowering == nil {
			lowering = &Lowering{Example: delta.Path}
		}
		if delta.Path != store.SiteEntry {
			lowering.Pages++
		}
	}
	return lowering
}

func falls(delta record.Record) bool {
	for _, count := range delta.Figures() {
		if count < 0 {
			return true
		}
	}
	return false
}
