package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tally/tally/internal/manage"
)

// pruneBatch is how many pages are deleted together. Each batch scans the site's counts.
const pruneBatch = 1000

type pruneCommand struct {
	siteFlags
	Yes  bool
	UpTo int64

	missing, kept, unclear, deleted int
}

func newPrune() *cobra.Command {
	var c pruneCommand
	cmd := &cobra.Command{
		Use:   "prune",
		Short: "List, or delete, the pages that the site does not have.",
		Long: `List, or delete, the pages that the site does not have.

It asks the site about each page that may be invented, about seven a second.
A page that was imported, or has many views or reactions, is listed but kept.`,
		Args: takes(0),
		RunE: runs(c.Run),
	}
	c.addFlags(cmd)
	cmd.Flags().BoolVar(&c.Yes, "yes", false, "Delete them.")
	cmd.Flags().Int64Var(&c.UpTo, "up-to", manage.PruneUpTo, "Keep pages with more than `N` views or reactions.")
	return cmd
}

func (c *pruneCommand) Run(ctx context.Context) error {
	c.DryRun = !c.Yes
	return c.correct(ctx, func(manager manage.Manager) error {
		suspects, err := manager.Suspects(ctx, c.UpTo)
		if err != nil {
			return err
		}
		fmt.Fprintf(os.Stderr, "Pages to ask %s about: %d.\n", manager.Site.URL.Host, len(suspects))
		err = c.prune(ctx, manager, suspects)
		c.summarize()
		return err
	})
}

// prune deletes as it goes, so a run that is cut short need not start over.
func (c *pruneCommand) prune(ctx context.Context, manager manage.Manager, suspects []manage.Suspect) error {
	var doomed []string
	asked := 0
	for slice := range slices.Chunk(suspects, manage.PruneSlice) {
		found, err := c.list(ctx, manager, slice)
		doomed, asked = append(doomed, found...), asked+len(slice)
		if c.Yes && ctx.Err() == nil && (len(doomed) >= pruneBatch || asked == len(suspects) || err != nil) {
			deleted, failure := manager.Prune(ctx, doomed, c.UpTo)
			doomed, c.deleted, err = nil, c.deleted+deleted, errors.Join(err, failure)
		}
		if err != nil {
			return err
		}
		fmt.Fprintf(os.Stderr, "Asked about %d of %d.\n", asked, len(suspects))
	}
	return nil
}

// list prints the suspects that the site lacks, and returns those that are not kept.
func (c *pruneCommand) list(ctx context.Context, manager manage.Manager, suspects []manage.Suspect) (doomed []string, _ error) {
	paths := make([]string, len(suspects))
	for i, suspect := range suspects {
		paths[i] = suspect.Path
	}
	missing, unclear, err := manager.Missing(ctx, paths)
	c.unclear += unclear
	for _, page := range suspects {
		switch {
		case !slices.Contains(missing, page.Path):
		case page.Kept != "":
			c.kept++
			fmt.Printf("%s\t%s\tkept: %s\n", page.Path, figuresText(page.Record.Figures()), page.Kept)
		default:
			c.missing++
			doomed = append(doomed, page.Path)
			fmt.Printf("%s\t%s\n", page.Path, figuresText(page.Record.Figures()))
		}
	}
	return doomed, err
}

func (c *pruneCommand) summarize() {
	if c.kept > 0 {
		fmt.Printf("Pages kept, since they may be old posts: %d. Use `tally merge` or `tally delete` on them, or raise --up-to for the popular ones.\n", c.kept)
	}
	if c.unclear > 0 {
		fmt.Printf("Pages kept, since the site gave no clear answer: %d.\n", c.unclear)
	}
	switch {
	case c.Yes:
		fmt.Printf("Pages deleted: %d.\n", c.deleted)
	case c.missing > 0:
		fmt.Printf("Pages to delete: %d. Add --yes to delete them.\n", c.missing)
	default:
		fmt.Println("Pages to delete: 0.")
	}
}
