package cli

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"text/tabwriter"

	"github.com/tally/tally/internal/popular"
	"github.com/tally/tally/store"
)

type topCommand struct {
	target
	By     string `default:"views" help:"views or reactions."`
	Period string `default:"all" help:"all, day, week, month or trending."`
	Prefix string `help:"Only paths that start with this."`
	Limit  int    `default:"10" help:"At most 100."`
	Offset int    `help:"How many to skip."`
	All    bool   `help:"Include the home page and hidden pages."`
}

func (c topCommand) Run(ctx context.Context) error {
	query, err := popular.Query{By: store.Metric(c.By), Period: c.Period, Prefix: c.Prefix, Limit: c.Limit, Offset: c.Offset}.Checked()
	if err != nil {
		return err
	}
	w, err := c.open(ctx)
	if err != nil {
		return err
	}
	defer w.Close()
	ranking := query.Ranking(w.Site)
	if c.All {
		ranking.Keep, ranking.WithHidden = query.HasPrefix, true
	}
	top, err := w.Numbers.Top(ctx, ranking, query.Offset+query.Limit)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, page := range top[min(query.Offset, len(top)):] {
		note := page.Title.Text
		if page.Title.Unlisted != "" {
			note = "(not public: " + page.Title.Unlisted + ")"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", strconv.FormatFloat(page.Score, 'f', -1, 64), page.Path, note)
	}
	return table.Flush()
}
