package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tally/tally/internal/manage"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/record"
)

type deleteCommand struct {
	siteFlags
	Pattern string
	Yes     bool
}

func newDelete() *cobra.Command {
	var c deleteCommand
	cmd := &cobra.Command{
		Use:   "delete PATTERN",
		Short: "Drop a page and its counts.",
		Long: `Drop a page and its counts.

PATTERN is a path, an address, a slug or an id, or a pattern such as '/spam/*'.`,
		Args: takes(1, &c.Pattern),
		RunE: runs(c.Run),
	}
	c.addFlags(cmd)
	cmd.Flags().BoolVar(&c.Yes, "yes", false, "Go ahead when more than one page matches.")
	cmd.Flags().BoolVar(&c.DryRun, "dry-run", false, dryRunUsage)
	return cmd
}

func (c *deleteCommand) Run(ctx context.Context) error {
	return c.correct(ctx, func(manager manage.Manager) error {
		pages, err := manager.Find(ctx, c.Pattern)
		if err != nil {
			return err
		}
		printPages(pages)
		if c.DryRun {
			loss, err := manager.LossFrom(ctx, pages)
			if err == nil {
				fmt.Printf("Pages to delete: %d. The site would lose %s.\n", len(pages), figuresText(loss))
			}
			return err
		}
		if len(pages) > 1 && !c.Yes {
			return fmt.Errorf("nothing was deleted: add --yes to delete these %d pages", len(pages))
		}
		if err := manager.Delete(ctx, pages); err != nil {
			return err
		}
		fmt.Printf("Pages deleted: %d.\n", len(pages))
		return nil
	})
}

func printPages(pages []store.Entry) {
	for _, page := range pages {
		fmt.Printf("%s\t%s\n", page.Path, figuresText(page.Record.Figures()))
	}
}

// figuresText spells views, visitors and reactions as `tally set` takes them, such as "views=3 like=1".
func figuresText(figures record.Figures) string {
	return cmp.Or(string(figures.Only(record.IsShown).Record()), "views=0")
}
