package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tally/tally/internal/owner"
)

type mergeCommand struct {
	target
	Old, New string
}

func newMerge() *cobra.Command {
	var c mergeCommand
	cmd := &cobra.Command{
		Use:   "merge OLD NEW",
		Short: "Move a renamed page, or a folder, into its new name.",
		Long: `Move a renamed page, or a folder, into its new name.

OLD and NEW are paths, or folders such as '/old/*' and '/new/*'.`,
		Args: takes(2, &c.Old, &c.New),
		RunE: runs(c.Run),
	}
	c.addFlags(cmd)
	return cmd
}

func (c *mergeCommand) Run(ctx context.Context) error {
	return c.correct(ctx, func(site owner.Site) error {
		merged, err := site.Merge(ctx, c.Old, c.New)
		if err == nil {
			fmt.Printf("%s now counts into %s. Pages moved: %d.\n", merged.From, merged.To, merged.Pages)
		}
		return err
	})
}
