package backup

import (
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"

	"github.com/tally/tally/store"
	"github.com/tally/tally/store/record"
)

// ExportCSV writes a row for each page of the named sites, with a column for each kind of reaction that any has.
func ExportCSV(ctx context.Context, out io.Writer, from *store.Store, sites []string) error {
	pages := make([][]store.Entry, len(sites))
	for i, name := range sites {
		err := undisturbed(ctx, from.Site(name), func(store.Status) error {
			snapshot, err := from.Site(name).Snapshot(ctx)
			if err == nil {
				pages[i] = snapshot.Pages
			}
			return err
		})
		if err != nil {
			return fmt.Errorf("export site %s: %w", name, err)
		}
	}
	figures := append([]string{"views", "uniques"}, kindsOf(pages)...)

	// Without a byte-order mark, Excel reads the file in the system's code page.
	if _, err := io.WriteString(out, "\uFEFF"); err != nil {
		return err
	}
	table := csv.NewWriter(out)
	table.UseCRLF = true
	if err := table.Write(append([]string{"site", "path", "title"}, figures...)); err != nil {
		return err
	}
	for i, name := range sites {
		for some := range slices.Chunk(pages[i], chunk) {
			titles, err := from.Site(name).Titles(ctx, store.PathsOf(some))
			if err != nil {
				return fmt.Errorf("export site %s: %w", name, err)
			}
			for j, page := range some {
				row := []string{asText(name), asText(page.Path), asText(titles[j].Text)}
				for _, figure := range figures {
					row = append(row, strconv.FormatInt(page.Record.Get(figure), 10))
				}
				if err := table.Write(row); err != nil {
					return err
				}
			}
		}
	}
	table.Flush()
	return table.Error()
}

func kindsOf(sites [][]store.Entry) []string {
	kinds := map[string]bool{}
	for _, pages := range sites {
		for _, page := range pages {
			for name := range page.Record.Figures() {
				if record.IsKind(name) {
					kinds[name] = true
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(kinds))
}

// formulaStart also looks after semicolons, where Excel begins a new cell in much of Europe.
var formulaStart = regexp.MustCompile(`(^|[;\t\r\n])([ "]*[-=+@－＝＋＠])`)

// asText keeps a spreadsheet from running a cell as a formula.
func asText(cell string) string { return formulaStart.ReplaceAllString(cell, "$1'$2") }
