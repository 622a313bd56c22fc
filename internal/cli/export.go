package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tally/tally/internal/backup"
)

type exportCommand struct {
	Local bool
	Site  string
	CSV   bool
}

func newExport() *cobra.Command {
	var c exportCommand
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Write a backup of every site to standard output.",
		Args:  takes(0),
		RunE:  runs(c.Run),
	}
	flags := cmd.Flags()
	flags.BoolVar(&c.Local, "local", false, localUsage)
	flags.StringVar(&c.Site, "site", "", "Only the site of this `NAME`, instead of all.")
	flags.BoolVar(&c.CSV, "csv", false, "Write a table for spreadsheets, instead of a backup.")
	return cmd
}

func (c *exportCommand) Run(ctx context.Context) (err error) {
	w, err := target{Local: c.Local}.open() // the site need not be in the settings
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, w.Close()) }()

	sites, err := w.Store.SiteNames(ctx)
	if err != nil {
		return err
	}
	if c.Site != "" {
		if !slices.Contains(sites, c.Site) {
			return fmt.Errorf("there is no site %q in %s, which has %s", c.Site, w.Where, sitesInWords(sites))
		}
		sites = []string{c.Site}
	}
	fmt.Fprintf(os.Stderr, "Exporting %s from %s.\n", sitesInWords(sites), w.Where)
	if c.CSV {
		return backup.ExportCSV(ctx, os.Stdout, w.Store, sites)
	}
	return backup.Export(ctx, os.Stdout, w.Store, sites, time.Now())
}

func sitesInWords(names []string) string {
	list := `"` + strings.Join(names, `", "`) + `"`
	switch len(names) {
	case 0:
		return "no sites"
	case 1:
		return "site " + list
	default:
		return "sites " + list
	}
}
