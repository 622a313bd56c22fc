package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/tally/tally/internal/backup"
)

type restoreCommand struct {
	File    string `arg:"" optional:"" help:"A backup that tally export wrote, plain or as .gz."`
	Local   bool   `help:"Use the data of tally local, whether it is running or not."`
	Site    string `help:"Only this site, instead of all." placeholder:"NAME"`
	Add     bool   `xor:"mode" help:"Add the backup's counts to those that a site has."`
	Replace bool   `xor:"mode" help:"Drop all that a site has, then restore it."`
	Archive bool   `xor:"mode" help:"Rebuild Redis from TALLY_ARCHIVE_URL, keeping what was counted since the loss."`
}

func (c *restoreCommand) Validate() error {
	if c.Archive == (c.File != "") {
		return errors.New("give either a FILE or --archive")
	}
	if c.Archive && c.Site != "" {
		return errors.New("--archive restores every site; leave out --site")
	}
	return nil
}

func (c *restoreCommand) Run(ctx context.Context) error {
	w, err := target{Local: c.Local}.open(ctx) // the sites need not be in the settings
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
	if err != nil {
		return fmt.Errorf("%s: %w\nNothing was changed", c.File, err)
	}

	fmt.Fprintf(os.Stderr, "Restoring %s, saved %s, into %s.\n",
		sitesInWords(saved.SiteNames()), saved.At.Format(time.RFC3339), w.Where)

	results, err := saved.Restore(ctx, w.Store, backup.Options{Mode: c.mode(), MaxPages: w.Config.MaxPages})
	if err != nil {
		return fmt.Errorf("%w\n%s", err, c.advice(err))
	}
	for _, result := range results {
		_, served := w.Config.Sites.Named(result.Name)
		printRestored(result, served)
	}
	return syncArchive(ctx, w)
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

func (c *restoreCommand) advice(err error) string {
	switch interrupted := errors.Is(err, backup.ErrInterrupted); {
	case interrupted && c.Add:
		return "Part of the backup may have been added, and --add again would count it twice. See docs/backups.md"
	case interrupted:
		return "To start over, run the same command with --replace"
	case errors.Is(err, backup.ErrNotEmpty):
		return "Nothing was changed. Use --add to keep both, or --replace to keep only the backup's"
	default:
		return "Nothing was changed"
	}
}

func printRestored(result backup.Result, served bool) {
	fmt.Printf("Restored site %q: %d pages, %d views.\n", result.Name, result.Pages(), result.Views)
	if result.UniquesAsBase {
		fmt.Println("  This store cannot take HyperLogLogs. Visitors carry over as a number, and returning ones will count again.")
	}
	if result.TicketsSkipped > 0 {
		fmt.Printf("  The store kept its own secret, so the reactions of %d tickets count but cannot be taken back.\n", result.TicketsSkipped)
	}
	if result.SecretReplaced {
		fmt.Println("  The site now has the backup's secret, so reactions that the store already had cannot be taken back.")
	}
	if !served {
		fmt.Println("  Add it to TALLY_SITES to serve it.")
	}
}
