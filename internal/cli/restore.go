package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/tally/tally/internal/backup"
)

type restoreCommand struct {
	File  string
	Local bool
	Site  string

	Add, Replace, Archive bool
}

func newRestore() *cobra.Command {
	var c restoreCommand
	cmd := &cobra.Command{
		Use:   "restore [FILE]",
		Short: "Bring a backup back.",
		Long: `Bring a backup back.

FILE is a backup that tally export wrote, plain or as .gz.`,
		Args:    takes(0, &c.File),
		PreRunE: func(*cobra.Command, []string) error { return c.validate() },
		RunE:    runs(c.Run),
	}
	flags := cmd.Flags()
	flags.BoolVar(&c.Local, "local", false, localUsage)
	flags.StringVar(&c.Site, "site", "", "Only the site of this `NAME`, instead of all.")
	flags.BoolVar(&c.Add, "add", false, "Add the backup's counts to those that a site has.")
	flags.BoolVar(&c.Replace, "replace", false, "Drop all that a site has, then restore it.")
	flags.BoolVar(&c.Archive, "archive", false, "Rebuild Redis from TALLY_ARCHIVE_URL, keeping what was counted since the loss.")
	return cmd
}

func (c *restoreCommand) validate() error {
	switch {
	case c.Archive == (c.File != ""):
		return errors.New("give either a FILE or --archive")
	case c.Archive && c.Site != "":
		return errors.New("--archive restores every site; leave out --site")
	case c.Add && c.Replace:
		return errors.New("--add and --replace can't be used together")
	case c.Archive && (c.Add || c.Replace):
		return errors.New("--archive can't be used together with --add or --replace")
	}
	return nil
}

func (c *restoreCommand) Run(ctx context.Context) error {
	w, err := siteFlags{Local: c.Local}.open() // the sites need not be in the settings
	if err != nil {
		return err
	}
	if c.Archive {
		fmt.Fprintf(os.Stderr, "Restoring the archive's sites into %s.\n", w.Where)
		return errors.Join(restoreArchive(ctx, w), w.Close())
	}
	return errors.Join(c.restoreFile(ctx, w), w.Close())
}

func (c *restoreCommand) restoreFile(ctx context.Context, w *workplace) error {
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a file; a backup is read twice, so save it to one first", c.File)
	}
	saved, err := backup.Open(ctx, file)
	if err == nil && c.Site != "" {
		saved, err = saved.Only(c.Site)
	}
	if err == nil && c.Add {
		err = archiveOf(w.Config, w.Store).RefuseToAdd(ctx, saved.SiteNames())
	}
	if err != nil {
		return fmt.Errorf("%s: %w\nNothing was changed", c.File, err)
	}

	fmt.Fprintf(os.Stderr, "Restoring %s, saved %s, into %s.\n",
		sitesInWords(saved.SiteNames()), saved.At.Format(time.RFC3339), w.Where)

	results, err := saved.Restore(ctx, w.Store, c.mode())
	if err != nil {
		return fmt.Errorf("%w\n%s", err, restoreAdvice(err))
	}
	if err := w.saveLocal(); err != nil {
		return err
	}
	for _, result := range results {
		_, served := w.Config.Sites.Named(result.Name)
		printRestored(result, served, w.Config.MaxPages)
	}
	return syncArchive(ctx, w, saved.SiteNames()...)
}

func (c *restoreCommand) mode() backup.Mode {
	switch {
	case c.Add:
		return backup.Add
	case c.Replace:
		return backup.Replace
	default:
		return backup.IntoEmpty
	}
}
