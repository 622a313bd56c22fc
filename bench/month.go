package main

import (
	"cmp"
	"context"
	"io"
)

const (
	monthDays = 30
	// The free plans of Upstash and of Vercel, for a month.
	freeCommands, freeInvocations = 500_000, 1_000_000
)

var everythingOnVercel = blog{days: monthDays, views: true, list: true, online: true, archive: true, requestsPerInstance: 10}

// month counts the commands that a real-sized blog is billed for.
func month(ctx context.Context, p plan, out io.Writer) error {
	t := newTable(out, "A blog's month\tBilled commands\tGoal")
	defer t.print()
	var plain int // of the first row
	for _, row := range []struct {
		title string
		blog
		adds bool // the figure is what it adds to the first row's
		goal int
	}{
		{"Views and reactions", blog{views: true}, false, 200_000},
		{"Reactions alone", blog{}, false, 65_000},
		{"A week's list on every post adds", blog{views: true, list: true}, true, 50_000},
		{"Online now adds", blog{views: true, online: true}, true, 40_000},
		{"The archive adds", blog{views: true, archive: true}, true, 30_000},
		{"Everything", blog{views: true, list: true, online: true, archive: true}, false, 290_000},
		{"Everything on Vercel, with a new instance every ten requests", everythingOnVercel, false, freeCommands},
	} {
		var commands int
		row.days = p.days
		err := withRig(ctx, p, func(r *rig) (err error) {
			commands, err = r.replay(ctx, row.blog)
			return err
		})
		if err != nil {
			return err
		}
		if commands = commands * monthDays / p.days; row.adds {
			commands -= plain
		}
		plain = cmp.Or(plain, commands)
		t.row("%s\t%d\t%s", row.title, commands, goal(row.goal, commands <= row.goal))
	}
	// Each reader also loads the script, as if no cache held it.
	requests := len(everythingOnVercel.readers(ctx)) + readersPerMonth
	t.section("\tRequests\tGoal")
	t.row("Everything\t%d\t%s", requests, goal(freeInvocations, requests <= freeInvocations))
	return nil
}
