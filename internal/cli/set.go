package cli

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tally/tally/internal/owner"
	"github.com/tally/tally/store"
)

type setCommand struct {
	target
	Page    string
	Figures []string
}

func newSet() *cobra.Command {
	var c setCommand
	cmd := &cobra.Command{
		Use:   "set PAGE FIGURE...",
		Short: "Set a page's or the site's figures.",
		Long: `Set a page's or the site's figures.

PAGE is a path, or the word site for the whole site.
FIGURE is a number of views, or any of views=N, uniques=N and KIND=N.`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) < 2 {
				return missingArguments(cmd)
			}
			c.Page, c.Figures = args[0], args[1:]
			return nil
		},
		RunE: runs(c.Run),
	}
	c.addFlags(cmd)
	return cmd
}

func (c *setCommand) Run(ctx context.Context) error {
	figures := store.Figures{}
	for _, figure := range c.Figures {
		name, digits, named := strings.Cut(figure, "=")
		if !named {
			name, digits = "views", figure
		}
		value, err := strconv.ParseInt(digits, 10, 64)
		if _, twice := figures[name]; err != nil || twice {
			return fmt.Errorf("%q: give each figure once, in digits only, as in 18815 or uniques=920", figure)
		}
		figures[name] = value
	}
	return c.correct(ctx, func(site owner.Site) error {
		changes, err := site.Set(ctx, c.Page, figures)
		for _, change := range changes {
			fmt.Printf("%s: %s went from %d to %d.\n", change.Path, change.Figure, change.From, change.To)
		}
		return err
	})
}
