package cli

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/tally/tally/internal/imports"
	"github.com/tally/tally/internal/imports/formats"
	"github.com/tally/tally/store"
)

func printRemarks(source *formats.Source) {
	for _, skipped := range source.Skipped {
		fmt.Println(escapeControls("Skipped " + skipped.Where + ": " + skipped.Reason))
	}
	for _, note := range source.Notes {
		fmt.Println("Note:", escapeControls(note))
	}
}

func printChanges(changes []imports.PageChange) {
	for _, change := range changes {
		before, after := change.Before.Figures(), change.After.Figures()
		either := maps.Clone(before)
		maps.Copy(either, after)
		var moves []string
		for _, name := range slices.Sorted(maps.Keys(either)) {
			if before[name] != after[name] {
				moves = append(moves, fmt.Sprintf("%s %d -> %d", name, before[name], after[name]))
			}
		}
		fmt.Println(escapeControls(change.Path + "  " + strings.Join(moves, ", ")))
	}
}

func printSummary(verb string, request imports.Request, sum imports.Summary) {
	line := func(label, format string, args ...any) {
		fmt.Printf("  %-10s %s\n", label, fmt.Sprintf(format, args...))
	}

	fmt.Printf("%s %s as %q.\n", verb, sum.Format, request.Name)
	line("Rows", "%d read, %d skipped", sum.Rows, sum.SkippedRows)
	line("Pages", "%d in the source, %d changed, %d new", sum.Pages, sum.ChangedPages, sum.NewPages)
	if sum.ExtraViews > 0 {
		line("Views", "%d on pages, and %d more in the site's total", sum.PageViews, sum.ExtraViews)
	} else {
		line("Views", "%d", sum.PageViews)
	}
	if sum.VisitorsAreLowerBound {
		line("Visitors", "%d, a lower bound: the source has no figure for the site, so this is its largest page's", sum.Visitors)
	} else {
		line("Visitors", "%d", sum.Visitors)
	}
	line("Reactions", "%d", sum.Reactions)
	if len(request.Replace) > 0 {
		line("Withdrawn", "%s", cmp.Or(escapeControls(strings.Join(sum.Replaced, ", ")), "nothing: no import of that name is left"))
	}
}

// printChoices names the flags that settle a conflict.
func printChoices(conflict *imports.Conflict) {
	say := func(format string, args ...any) {
		fmt.Fprintln(os.Stderr, escapeControls(fmt.Sprintf(format, args...)))
	}

	for _, overlap := range conflict.Overlaps {
		say("The import %q already covers %d of these pages, such as %s", overlap.Name, overlap.Pages, overlap.Example)
		say("  --add counts both, which is right if they cover different times.")
		say("  --replace %s withdraws all of that import.", overlap.Name)
	}
	if lowering := conflict.Lowering; lowering != nil {
		what := "the site's totals"
		if lowering.Example != store.SiteEntry {
			what = english.Plural(lowering.Pages, "page", "") + ", such as " + lowering.Example
		}
		say("The last import of this name gave more to %s", what)
		say("  --lower takes the lower numbers, and withdraws the pages that are now missing.")
		say("  --name NAME records this as a different source.")
	}
}
