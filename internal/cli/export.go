package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/tally/tally/internal/backup"
)

type exportCommand struct {
	Local bool
	Site  string
	File  backup.File // without a name, standard output
}

func newExport() *cobra.Command {
	var c exportCommand
	cmd := &cobra.Command{
		Use:     "export",
		Short:   "Write a backup of every site to a file, or to standard output.",
		Args:    takes(0),
		PreRunE: c.validate,
		RunE:    runs(c.Run),
	}
	flags := cmd.Flags()
	flags.StringVarP(&c.File.Name, "output", "o", "", "Write to this `FILE`, gzipped if it ends in .gz. A backup with more counts is kept.")
	flags.BoolVar(&c.File.Force, "force", false, "Replace FILE even if it has counts that the export lacks, or is no backup.")
	flags.BoolVar(&c.Local, "local", false, localUsage)
	flags.StringVar(&c.Site, "site", "", "Only the site of this `NAME`, instead of all.")
	flags.BoolVar(&c.File.CSV, "csv", false, "Write a table for spreadsheets, instead of a backup.")
	return cmd
}

func (c *exportCommand) validate(cmd *cobra.Command, _ []string) error {
	switch given := cmd.Flags().Changed("output"); {
	case given && (c.File.Name == "" || strings.HasPrefix(c.File.Name, "-")): // an unset variable, or the next flag
		return fmt.Errorf("--output needs a file's name, not %q; leave it out for standard output", c.File.Name)
	case c.File.Force && !given:
		return errors.New("--force needs --output FILE")
	}
	return nil
}

func (c *exportCommand) Run(ctx context.Context) (err error) {
	w, err := siteFlags{Local: c.Local}.openToRead() // the site need not be in the settings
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
	if has, err := backup.HasCounts(ctx, w.Store, sites); err != nil {
		return err
	} else if !has {
		return c.nothingToExport(w)
	}

	fmt.Fprintf(os.Stderr, "Exporting %s from %s.\n", sitesInWords(sites), w.Where)
	export := func(out io.Writer) error {
		if c.File.CSV {
			return backup.ExportCSV(ctx, out, w.Store, sites)
		}
		unrecognised, err := backup.Export(ctx, out, w.Store, sites, time.Now())
		if unrecognised > 0 {
			fmt.Fprintf(os.Stderr, "Note: this Redis did not hand out the HyperLogLogs of %s. Their visitors are saved as a number, "+
				"so after a restore, returning ones will count again.\n", english.Plural(unrecognised, "page", ""))
		}
		return err
	}
	if c.File.Name == "" {
		return export(os.Stdout)
	}
	if err := c.File.Replace(ctx, export); err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "Wrote %s.\n", c.File.Name)
	return nil
}

func (c *exportCommand) nothingToExport(w *workplace) error {
	empty, setting := "no site has counts", "REDIS_URL"
	if c.Site != "" {
		empty = fmt.Sprintf("site %q has no counts", c.Site)
	}
	if c.Local {
		setting = "TALLY_DATA_DIR"
	}
	return fmt.Errorf("nothing was exported, because %s in %s.\n"+
		"Check %s and TALLY_PREFIX. If counts were lost, bring them back with tally restore", empty, w.Where, setting)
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
