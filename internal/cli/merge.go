package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tally/tally/internal/manage"
)

type mergeCommand struct {
	siteFlags
	Old, New string
	Twins    bool
}

func newMerge() *cobra.Command {
	var c mergeCommand
	cmd := &cobra.Command{
		Use:   "merge OLD NEW",
		Short: "Move a renamed page, or a folder, into its new name.",
		Long: `Move a renamed page, or a folder, into its new name.

OLD and NEW are paths, addresses, slugs or ids; folders such as '/old/*' and '/new/*';
or endings such as '/*.html' and '/*/'.
With --twins, give neither.`,
		Args: func(cmd *cobra.Command, args []string) error {
			if c.Twins {
				return takes(0)(cmd, args)
			}
			return takes(2, &c.Old, &c.New)(cmd, args)
		},
		RunE: runs(c.Run),
	}
	c.addFlags(cmd)
	cmd.Flags().BoolVar(&c.DryRun, "dry-run", false, dryRunUsage)
	cmd.Flags().BoolVar(&c.Twins, "twins", false, "Join every page whose counts are split between spellings such as /a/ and /a.html.")
	return cmd
}

func (c *mergeCommand) Run(ctx context.Context) error {
	if c.Twins {
		return c.correct(ctx, func(manager manage.Manager) error { return c.mergeTwins(ctx, manager) })
	}
	if c.DryRun {
		return c.correct(ctx, func(manager manage.Manager) error {
			merged, err := manager.PlanMerge(ctx, c.Old, c.New)
			if err == nil {
				printMoves(merged.Moves)
				fmt.Printf("%s would count into %s. Pages to move: %d.\n", merged.From, merged.Into, len(merged.Moves))
				printMergeEffects(merged, "would be")
			}
			return err
		})
	}
	return c.correct(ctx, func(manager manage.Manager) error {
		merged, err := manager.Merge(ctx, c.Old, c.New)
		if err == nil {
			fmt.Printf("%s now counts into %s. Pages moved: %d.\n", merged.From, merged.Into, len(merged.Moves))
			printMergeEffects(merged, "is")
		}
		return err
	})
}

func (c *mergeCommand) mergeTwins(ctx context.Context, manager manage.Manager) error {
	apply := func(ctx context.Context) ([]manage.PageMove, error) { return manager.MergeTwins(ctx, nil) }
	summary := "Pages moved: %d.\n"
	if c.DryRun {
		apply, summary = manager.Twins, "Pages to move: %d.\n"
	}
	moves, err := apply(ctx)
	if err == nil {
		printMoves(moves)
		fmt.Printf(summary, len(moves))
	}
	return err
}

func printMoves(moves []manage.PageMove) {
	for _, move := range moves {
		joins := "a new page"
		if move.Joins != "" {
			joins = "which has " + figuresText(move.Joins.Figures())
		}
		fmt.Printf("%s\t%s\t-> %s, %s\n", move.Path, figuresText(move.Record.Figures()), move.To, joins)
	}
}

func printMergeEffects(merged manage.Merged, is string) {
	if len(merged.Moves) == 0 {
		fmt.Printf("No page with counts matches %s. The merge %s kept for later views.\n", merged.From, is)
	}
	for _, name := range merged.Dropped {
		fmt.Printf("The earlier merge of %s %s dropped.\n", name, is)
	}
	for _, name := range merged.Hidden {
		fmt.Printf("%s %s hidden from public rankings. To show it: tally hide --undo '%[1]s'\n", name, is)
	}
	if merged.Shown > 0 {
		fmt.Printf("Hidden pages whose new name %s shown in public rankings: %d.\n", is, merged.Shown)
	}
}
