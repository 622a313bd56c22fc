package main

import (
	"context"
	"io"
)

const monthDays = 30

// month counts the commands that a real-sized blog is billed for.
func month(ctx context.Context, p plan, out io.Writer) error {
	t := newTable(out, "A blog's month\tBilled commands\tGoal")
	defer t.print()
	var err error
	bill := func(b blog) (commands int) {
		if err == nil {
			err = withRig(ctx, p, func(r *rig) (err error) {
				commands, err = r.replay(ctx, b)
				return err
			})
		}
		return commands
	}
	everything, reactions := bill(blog{days: monthDays, views: true}), bill(blog{days: monthDays})
	day, online := bill(blog{days: 1, views: true}), bill(blog{days: 1, views: true, online: true})
	archive := bill(blog{days: monthDays, views: true, archive: true}) - everything
	if err != nil {
		return err
	}
	t.row("Views and reactions\t%d\t%s", everything, goal(300_000, everything <= 300_000))
	t.row("Reactions alone\t%d\t%s", reactions, goal(90_000, reactions <= 90_000))
	t.row("Online now adds (one day, times %d)\t%d", monthDays, (online-day)*monthDays)
	t.row("The archive adds\t%d\t%s", archive, goal(30_000, archive <= 30_000))
	return nil
}
