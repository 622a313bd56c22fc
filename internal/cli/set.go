package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tally/tally/internal/manage"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/record"
)

type setCommand struct {
	siteFlags
	Page    string
	Figures []string
	Day     *store.Day // nil without --day
}

func newSet() *cobra.Command {
	var c setCommand
	cmd := &cobra.Command{
		Use:   "set PAGE FIGURE...",
		Short: "Set a page's or the site's figures.",
		Long: `Set a page's or the site's figures.

PAGE is a path, an address, a slug or an id, or the word site for the whole site.
FIGURE is a number of views, or any of views=N, uniques=N and KIND=N.
What a page loses comes off its newest days first, unless --day names the day.`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) < 2 {
				return missingArguments(cmd)
			}
			c.Page, c.Figures = args[0], args[1:]
			if day := cmd.Flag("day"); day.Changed { // an empty one must not pass for none
				c.Day = new(store.Day(day.Value.String()))
			}
			return nil
		},
		RunE: runs(c.Run),
	}
	c.addFlags(cmd)
	cmd.Flags().String("day", "", "Set the page's views on this `DATE`, such as 2027-01-02. The totals follow.")
	cmd.Flags().BoolVar(&c.DryRun, "dry-run", false, dryRunUsage)
	return cmd
}

func (c *setCommand) Run(ctx context.Context) error {
	figures := record.Figures{}
	for _, figure := range c.Figures {
		name, digits, named := strings.Cut(figure, "=")
		if !named {
			name, digits = "views", figure
		}
		value, err := strconv.ParseInt(digits, 10, 64)
		if errors.Is(err, strconv.ErrRange) {
			return manage.ErrNoCount
		}
		if _, twice := figures[name]; err != nil || twice {
			return fmt.Errorf("%q: give each figure once, in digits only, as in 18815 or uniques=920", figure)
		}
		figures[name] = value
	}
	return c.correct(ctx, func(manager manage.Manager) error {
		apply, went, is := manager.Set, "went", "is"
		if c.DryRun {
			apply, went, is = manager.PlanSet, "would go", "would be"
		}
		changes, err := apply(ctx, c.Page, c.Day, figures)
		printSet(changes, went, is)
		return err
	})
}

func printSet(changes manage.Correction, went, is string) {
	for _, change := range changes.Figures {
		fmt.Printf("%s: %s %s from %d to %d.\n", changes.Path, change.Figure, went, change.From, change.To)
		for _, day := range change.Days {
			fmt.Printf("  %s %s from %d to %d (%+d).\n", day.Day, went, day.From, day.To, day.To-day.From)
		}
	}
	if len(changes.Figures) > 0 && changes.Matched == 0 && changes.Path != store.SiteEntry {
		fmt.Printf("%s had no counts, so it %s a new page. Check that the name is no mistake.\n", changes.Path, is)
	}
}
