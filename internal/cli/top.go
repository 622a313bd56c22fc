package cli

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/tally/tally/internal/ranking"
	"github.com/tally/tally/store"
)

type topCommand struct {
	siteFlags
	Query ranking.Query
	All   bool
}

func newTop() *cobra.Command {
	var c topCommand
	cmd := &cobra.Command{
		Use:   "top",
		Short: "Print the most popular pages.",
		Args:  takes(0),
		RunE:  runs(c.Run),
	}
	c.addFlags(cmd)
	flags := cmd.Flags()
	flags.StringVar((*string)(&c.Query.By), "by", "views", "The `METRIC`: views or reactions.")
	flags.StringVar(&c.Query.Period, "period", "all", "The `PERIOD`: all, day, week, month or trending.")
	flags.StringVar(&c.Query.Prefix, "prefix", "", "Only paths that start with this `PREFIX`.")
	flags.IntVar(&c.Query.Limit, "limit", 10, "Print `N` pages, at most 100.")
	flags.IntVar(&c.Query.Offset, "offset", 0, "Skip the first `N`.")
	flags.BoolVar(&c.All, "all", false, "Include the home page and hidden pages.")
	return cmd
}

func (c *topCommand) Run(ctx context.Context) error {
	query, err := c.Query.Checked()
	if err != nil {
		return err
	}
	w, err := c.openToRead()
	if err != nil {
		return err
	}
	defer w.Close()
	wanted := query.Ranking(w.Site, w.Config.Reactions)
	if c.All {
		wanted.Keep, wanted.WithHidden = query.HasPrefix, true
	}
	top, err := w.Numbers.Top(ctx, wanted, query.Offset+query.Limit)
	if err != nil {
		return err
	}
	printRanking(top[min(query.Offset, len(top)):])
	return nil
}

func printRanking(pages []store.Ranked) {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, page := range pages {
		note := page.Title.Text
		if page.IsUnlisted() {
			note = "(not ranked: " + page.Title.Unlisted + ")"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", strconv.FormatFloat(page.Score, 'f', -1, 64), page.Path, note)
	}
	_ = table.Flush() // a Builder cannot fail
	for line := range strings.Lines(text.String()) {
		fmt.Println(strings.TrimRight(line, " \n")) // a path is padded even if no note follows
	}
}
