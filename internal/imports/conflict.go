package imports

import (
	"fmt"
	"strings"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/record"
)

// Conflict is what the owner has to decide before an import goes ahead.
type Conflict struct {
	Overlaps []OverlappingImport // settled by Request.Add or Request.Replace
	Lowering *Lowering           // settled by Request.Lower; nil if there is none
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

func (c *Conflict) Error() string {
	var causes []string
	for _, overlap := range c.Overlaps {
		causes = append(causes, fmt.Sprintf("the import %q covers the same pages", overlap.Name))
	}
	if c.Lowering != nil {
		causes = append(causes, "this repeat would lower numbers")
	}
	return strings.Join(causes, "; ")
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
