package backup

import (
	"context"
	"encoding/csv"
	"fmt"
	"hash/maphash"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"

	"github.com/tally/tally/store"
	"github.com/tally/tally/store/record"
)

// ExportCSV writes a row for each page of the named sites, with a column for each kind of reaction that any has.
// It holds a few thousand pages at a time, and each such part is in order of path.
func ExportCSV(ctx context.Context, out io.Writer, from *store.Store, sites []string) error {
	kinds, err := kindsOf(ctx, from, sites)
	if err != nil {
		return err
	}
	table := csvTable{csv.NewWriter(out), append([]string{"views", "uniques"}, kinds...)}
	table.UseCRLF = true
	// Without a byte-order mark, Excel reads the file in the system's code page.
	if err := table.Write(append([]string{"\uFEFFsite", "path", "title"}, table.figures...)); err != nil {
		return err
	}
	for _, name := range sites {
		site := from.Site(name)
		if err := undisturbed(ctx, site, func(store.Status) error { return table.addSite(ctx, name, site) }); err != nil {
			return fmt.Errorf("export site %s: %w", name, err)
		}
	}
	table.Flush()
	return table.Error()
}

// kindsOf reads the sites' totals, which have every kind that one of their pages has.
func kindsOf(ctx context.Context, from *store.Store, sites []string) ([]string, error) {
	totals := record.Figures{}
	for _, name := range sites {
		counts, err := from.Site(name).Counts(ctx, nil)
		if err != nil {
			return nil, fmt.Errorf("export site %s: %w", name, err)
		}
		totals.Add(counts.Site.Figures().Only(record.IsKind), 1)
	}
	return slices.Sorted(maps.Keys(totals)), nil
}

type csvTable struct {
	*csv.Writer
	figures []string
}

func (t csvTable) addSite(ctx context.Context, name string, site *store.Numbers) error {
	seed, written := maphash.MakeSeed(), map[uint64]bool{} // a scan may give a page twice
	_, err := site.ScanPages(ctx, func(pages []store.Entry) error {
		titles, err := site.Titles(ctx, store.PathsOf(pages))
		for i := 0; i < len(pages) && err == nil; i++ {
			if hash := maphash.String(seed, pages[i].Path); !written[hash] {
				written[hash], err = true, t.addPage(name, pages[i], titles[i].Text)
			}
		}
		return err
	})
	return err
}

func (t csvTable) addPage(site string, page store.Entry, title string) error {
	row := []string{asText(site), asText(page.Path), asText(title)}
	for _, figure := range t.figures {
		row = append(row, strconv.FormatInt(page.Record.Get(figure), 10))
	}
	return t.Write(row)
}

// formulaStart also looks after semicolons, where Excel begins a new cell in much of Europe.
var formulaStart = regexp.MustCompile(`(^|[;\t\r\n])([ "]*[-=+@－＝＋＠])`)

// asText keeps a spreadsheet from running a cell as a formula.
func asText(cell string) string { return formulaStart.ReplaceAllString(cell, "$1'$2") }
