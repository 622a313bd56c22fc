package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/tally/tally/internal/imports"
	"github.com/tally/tally/internal/imports/busuanzi"
	"github.com/tally/tally/internal/imports/formats"
)

type importCommand struct {
	siteFlags
	File, Sitemap string // the source is one of them

	Request imports.Request
	Options formats.Options
	Scraper busuanzi.Scraper
}

func newImport() *cobra.Command {
	var c importCommand
	cmd := &cobra.Command{
		Use:   "import [FILE]",
		Short: "Take counts from another tool.",
		Long: `Take counts from another tool.

FILE is an export of LeanCloud, Waline, Twikoo, GoatCounter, Google Analytics 4, Plausible, Umami,
Matomo or Vercel, or a table of counts by path, slug or id.`,
		Args:    takes(0, &c.File),
		PreRunE: func(*cobra.Command, []string) error { return c.validate() },
		RunE:    runs(c.Run),
	}
	c.addFlags(cmd)
	flags := cmd.Flags()
	flags.StringVar(&c.Request.Name, "name", "", "Record the import under this `NAME` (default: the file's name, or a counter's format).")
	flags.BoolVar(&c.DryRun, "dry-run", false, dryRunUsage)
	flags.StringVar(&c.Request.Plan, "plan", "", "Change only what the dry run that printed this `ID` showed, or else nothing.")
	flags.BoolVar(&c.Request.Add, "add", false, "Where another import covers the same pages, count both.")
	flags.StringSliceVar(&c.Request.Replace, "replace", nil, "Withdraw the other import of this `NAME`.")
	flags.BoolVar(&c.Request.Lower, "lower", false, "Let a repeat of this import lower numbers.")
	flags.BoolVar(&c.Request.TopUp, "top-up", false, "Raise each number to the source's, and add nothing on top.")
	flags.StringVar(&c.Options.Hosts, "hosts", "", "Take the rows of these `HOSTS` too, besides the site's own: none, all, or a list with commas.")
	flags.StringVar(&c.Options.PathColumn, "path-column", "", "A table's `COLUMN` of paths.")
	flags.StringVar(&c.Options.SlugColumn, "slug-column", "", "A table's `COLUMN` of slugs or ids.")
	flags.StringVar(&c.Options.ViewsColumn, "views-column", "", "A table's `COLUMN` of views, or none.")
	flags.StringVar(&c.Options.VisitorsColumn, "visitors-column", "", "A table's `COLUMN` of visitors.")
	flags.StringVar(&c.Sitemap, "busuanzi", "", "Instead of a file, read Busuanzi's live counts for the pages of this `SITEMAP` (an address or a file).")
	flags.StringVar(&c.Scraper.Service, "busuanzi-url", "", "The `URL` to ask, instead of TALLY_BUSUANZI_URL.")
	flags.DurationVar(&c.Scraper.Pause, "busuanzi-pause", busuanzi.DefaultPause, "The `TIME` to wait between pages.")
	return cmd
}

func (c *importCommand) validate() error {
	if (c.File == "") == (c.Sitemap == "") {
		return errors.New("give either a FILE or --busuanzi SITEMAP")
	}
	if c.Request.Name != "" {
		return imports.CheckName(c.Request.Name)
	}
	return nil
}

func (c *importCommand) Run(ctx context.Context) error {
	open := c.open
	if c.DryRun {
		open = c.openToRead
	}
	w, err := open()
	if err != nil {
		return err
	}
	if err = c.run(ctx, w); err != nil {
		err = escapedError{err} // it may quote the source
	}
	return errors.Join(err, w.Close())
}

func (c *importCommand) run(ctx context.Context, w *workplace) error {
	source, err := c.read(ctx, w)
	if err != nil {
		return err
	}
	printRemarks(source)
	c.Request.Site, c.Request.File, c.Request.MaxPages = w.Site.Name, c.File, w.Config.MaxPages
	plan, err := imports.Prepare(ctx, w.Numbers, source, c.Request)
	if err != nil {
		return err
	}

	if c.DryRun {
		w.announce("Dry run: changing nothing in")
		printChanges(plan.Changes)
		printSummary("Would import", c.Request, plan)
	}
	if err := plan.Check(); err != nil {
		if plan.Conflict != nil {
			printChoices(plan.Conflict)
		}
		return fmt.Errorf("nothing was changed in site %q: %w", w.Site.Name, err)
	}
	if c.DryRun {
		fmt.Printf("To make just these changes or none, put --plan %s in place of --dry-run.\n", plan.ID)
		return nil
	}

	w.announce("Importing into")
	if err := plan.Apply(ctx, time.Now()); err != nil {
		return fmt.Errorf("the import was cut short; run the same command to finish it: %w", err)
	}
	if err := w.saveLocal(); err != nil {
		return err
	}
	printSummary("Imported", c.Request, plan)
	return syncArchive(ctx, w, w.Site.Name)
}
