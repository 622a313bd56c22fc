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
	"github.com/tally/tally/store/record"
)

func printRemarks(source *formats.Source) {
	for _, skipped := range source.Skipped {
		fmt.Println(escapeControls("Skipped " + skipped.Where + ": " + skipped.Text))
	}
	if listed := len(source.Skipped); source.SkippedRows > listed {
		fmt.Printf("Only the first %d skipped rows are listed.\n", listed)
	}
	for _, host := range source.OtherHosts {
		verdict := "left out"
		if source.HostsUndecided {
			verdict = "to be decided"
		} else if host.Taken {
			verdict = "taken"
		}
		fmt.Printf("Host %s: %s with %s, %s\n", host.Name, english.Plural(host.Rows, "row", ""), english.Plural(int(host.Views), "view", ""), verdict)
	}
	for _, note := range source.Notes {
		fmt.Println("Note:", escapeControls(note.Text))
	}
}

func printChanges(changes []imports.PageChange) {
	for _, change := range changes {
		var moves []string
		for _, name := range slices.Sorted(maps.Keys(change.Difference())) {
			moves = append(moves, fmt.Sprintf("%s %d -> %d", name, change.Before.Get(name), change.After.Get(name)))
		}
		fmt.Println(escapeControls(change.Path + "  " + strings.Join(moves, ", ")))
	}
}

func printSummary(verb string, request imports.Request, plan *imports.Plan) {
	sum := plan.Summary
	line := func(label, format string, args ...any) {
		fmt.Printf("  %-10s %s\n", label, fmt.Sprintf(format, args...))
	}

	fmt.Printf("%s %s as %q into site %q.\n", verb, sum.Format, plan.Name, request.Site)
	line("Rows", "%d read, %d skipped in whole or in part", sum.Rows, sum.SkippedRows)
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
	line("Change", "%s", siteChange(plan))
	if len(request.Replace) > 0 && !slices.Contains(request.Replace, plan.Name) {
		line("Withdrawn", "%s", cmp.Or(escapeControls(strings.Join(sum.Replaced, ", ")), "nothing: no import of that name is left"))
	}
}

// siteChange tells how the site's totals move. After a repeat or a replacement, that is not what the source adds up to.
func siteChange(plan *imports.Plan) string {
	change := plan.SiteDifference()
	return fmt.Sprintf("%+d views, %+d visitors and %+d reactions for the site", change[record.Views], change[record.Uniques], change.Sum(record.IsKind))
}

// printChoices names the flags that settle a conflict.
func printChoices(conflict *imports.Conflict) {
	say := func(format string, args ...any) {
		fmt.Fprintln(os.Stderr, escapeControls(fmt.Sprintf(format, args...)))
	}

	if conflict.Hosts {
		say("The hosts above may not be this site's.")
		say("  --hosts none leaves their rows out.")
		say("  --hosts all, or a list such as --hosts a.example,b.example, takes them.")
	}
	if conflict.Counted > 0 {
		say("Tally wrote this table, and the site has counts on %d of its pages, which may be the same ones.", conflict.Counted)
		say("  --top-up replaces the site's numbers with the table's where those are higher, which is right if it came from this site.")
		say("  --add counts both, which is right if it came from another.")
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
