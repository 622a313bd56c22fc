package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tally/tally/internal/owner"
)

type deleteCommand struct {
	target
	Pattern string
	Yes     bool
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
	return cmd
}

func (c *deleteCommand) Run(ctx context.Context) error {
	return c.correct(ctx, func(site owner.Site) error {
		pages, err := site.Find(ctx, c.Pattern)
		if err != nil {
			return err
		}
		for _, page := range pages {
			fmt.Printf("%s\t%s\n", page.Path, page.Record)
		}
		if len(pages) > 1 && !c.Yes {
			return fmt.Errorf("nothing was deleted: add --yes to delete these %d pages", len(pages))
		}
		if err := site.Delete(ctx, pages); err != nil {
			return err
		}
		fmt.Printf("Pages deleted: %d.\n", len(pages))
		return nil
	})
}
