package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tally/tally/internal/owner"
)

type hideCommand struct {
	target
	Pattern string
	Undo    bool
}

func newHide() *cobra.Command {
	var c hideCommand
	cmd := &cobra.Command{
		Use:   "hide [PATTERN]",
		Short: "Keep pages out of public rankings.",
		Long: `Keep pages out of public rankings.

PATTERN is a path, or a pattern such as '/tags/*'. With none, list what is hidden.`,
		Args: takes(0, &c.Pattern),
		RunE: runs(c.Run),
	}
	c.addFlags(cmd)
	cmd.Flags().BoolVar(&c.Undo, "undo", false, "Show it in rankings again.")
	return cmd
}

func (c *hideCommand) Run(ctx context.Context) error {
	if c.Pattern == "" && !c.Undo {
		return c.list(ctx)
	}
	return c.correct(ctx, func(site owner.Site) error {
		apply, result := site.Hide, "is kept out of public rankings, and goes on counting."
		if c.Undo {
			apply, result = site.Unhide, "is no longer hidden."
		}
		pattern, err := apply(ctx, c.Pattern)
		if err == nil {
			fmt.Println(pattern, result)
		}
		return err
	})
}

func (c *hideCommand) list(ctx context.Context) error {
	w, err := c.openToRead()
	if err != nil {
		return err
	}
	defer w.Close()
	rules, err := w.Numbers.Rules(ctx)
	if err != nil {
		return err
	}
	for _, pattern := range rules.Hidden {
		fmt.Println(pattern)
	}
	return nil
}
