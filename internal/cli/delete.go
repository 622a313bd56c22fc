package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tally/tally/internal/manage"
	"github.com/tally/tally/store"
)

type deleteCommand struct {
	siteFlags
	Pattern string
	Yes     bool
	DryRun  bool
}

func newDelete() *cobra.Command {
	var c deleteCommand
	cmd := &cobra.Command{
		Use:   "delete PATTERN",
		Short: "Drop a page and its counts.",
		Long: `Drop a page and its counts.

PATTERN is a path, or a pattern such as '/spam/*'.`,
		Args: takes(1, &c.Pattern),
		RunE: runs(c.Run),
	}
	c.addFlags(cmd)
	cmd.Flags().BoolVar(&c.Yes, "yes", false, "Go ahead when more than one page matches.")
	cmd.Flags().BoolVar(&c.DryRun, "dry-run", false, dryRunUsage)
	return cmd
}

func (c *deleteCommand) Run(ctx context.Context) error {
	if c.DryRun {
		return c.preview(func(manager manage.Manager) error { return c.show(ctx, manager) })
	}
	return c.correct(ctx, func(manager manage.Manager) error {
		pages, err := manager.Find(ctx, c.Pattern)
		if err != nil {
			return err
		}
		printPages(pages)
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

func (c *deleteCommand) show(ctx context.Context, manager manage.Manager) error {
	pages, err := manager.Find(ctx, c.Pattern)
	if err != nil {
		return err
	}
	loss, err := manager.LossFrom(ctx, pages)
	if err != nil {
		return err
	}
	printPages(pages)
	fmt.Printf("Pages to delete: %d. The site would lose %s.\n", len(pages), figuresText(loss))
	return nil
}

func printPages(pages []store.Entry) {
	for _, page := range pages {
		fmt.Printf("%s\t%s\n", page.Path, figuresText(page.Record.Figures()))
	}
}
