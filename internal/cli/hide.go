package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tally/tally/internal/manage"
	"github.com/tally/tally/internal/page"
)

type hideCommand struct {
	siteFlags
	Pattern string
	Undo    bool
}

func newHide() *cobra.Command {
	var c hideCommand
	cmd := &cobra.Command{
		Use:   "hide [PATTERN]",
		Short: "Keep pages out of public rankings.",
		Long: `Keep pages out of public rankings.

PATTERN is a path, an address, a slug or an id, or a pattern such as '/tags/*'. With none, list what is hidden.`,
		Args: takes(0, &c.Pattern),
		RunE: runs(c.Run),
	}
	c.addFlags(cmd)
	cmd.Flags().BoolVar(&c.Undo, "undo", false, "Show it in rankings again.")
	cmd.Flags().BoolVar(&c.DryRun, "dry-run", false, dryRunUsage)
	return cmd
}

func (c *hideCommand) Run(ctx context.Context) error {
	if c.Pattern == "" && !c.Undo {
		return c.list(ctx)
	}
	return c.correct(ctx, func(manager manage.Manager) error {
		apply, is, report := manager.Hide, "is", printHidden
		if c.DryRun {
			apply, is = manager.PlanHide, "would be"
		}
		if c.Undo {
			report = printUnhidden
		}
		hiding, err := apply(ctx, c.Pattern, c.Undo)
		if err != nil {
			return err
		}
		if c.DryRun {
			printPages(hiding.Pages)
		}
		report(hiding, is)
		return nil
	})
}

func printHidden(h manage.Hiding, is string) {
	name := h.Pattern
	if h.MergedInto != "" && !page.IsPattern(name) {
		name += ", now " + h.MergedInto + ","
	}
	fmt.Printf("%s %s kept out of public rankings, and goes on counting. Pages matched: %d.\n", name, is, len(h.Pages))
	switch {
	case len(h.Pages) > 0:
	case h.MergedInto != "" && page.IsPattern(h.Pattern):
		fmt.Printf("No page with counts matches %s: it was merged into %s, which this pattern does not hide.\n", h.Pattern, h.MergedInto)
	default:
		fmt.Printf("No page with counts matches %s. The hide %s kept for later views.\n", h.Pattern, is)
	}
}

func printUnhidden(h manage.Hiding, is string) {
	if h.Hidden > 0 {
		fmt.Printf("The hide of %s %s undone. Pages matched: %d, of which other hides still cover %d.\n", h.Pattern, is, len(h.Pages), h.Hidden)
		return
	}
	fmt.Printf("%s %s no longer hidden. Pages matched: %d.\n", h.Pattern, is, len(h.Pages))
	if len(h.Pages) == 0 {
		fmt.Printf("No page with counts matches %s.\n", h.Pattern)
	}
}

func (c *hideCommand) list(ctx context.Context) error {
	w, err := c.openToRead()
	if err != nil {
		return err
	}
	defer w.Close()
	current, err := w.Numbers.Overrides(ctx)
	if err != nil {
		return err
	}
	for _, pattern := range current.Hidden {
		if now := current.Resolve(pattern); now != pattern && !page.IsPattern(pattern) {
			pattern += "\t(now " + now + ")"
		}
		fmt.Println(pattern)
	}
	return nil
}
