package main

import (
	"context"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"
)

// screens are single requests, or a few that belong together, that nothing has cached.
var screens = []struct{ title, targets string }{
	{"Dashboard: first screen", "/admin/api/overview?days=30 /admin/api/pages"},
	{"Dashboard: search", "/admin/api/pages?q=subject+ff"},
	{"Dashboard: search that matches all, by visitors", "/admin/api/pages?q=notes&sort=uniques"},
	{"Dashboard: a page's 90 days", "/admin/api/page?days=90&path=" + page(1)},
}

// timeScreens asks for each screen once on a large site.
func timeScreens(ctx context.Context, p plan, out io.Writer) error {
	r := &rig{dir: p.dir}
	defer r.close()
	if err := r.start(ctx); err != nil {
		return err
	}
	if _, err := seedLarge(ctx, r); err != nil {
		return err
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	defer table.Flush()
	fmt.Fprintf(table, "%d pages, %d days\tTime\tCommands\tLongest command\n", largePages, largeDays)
	for _, screen := range screens {
		cost, err := r.costOf(ctx, func() error {
			for target := range strings.FieldsSeq(screen.targets) {
				if _, err := call(ctx, r.tally, 0, get(target)); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
		fmt.Fprintf(table, "%s\t%d ms\t%d\t%d ms\n", screen.title, cost.took.Milliseconds(), cost.commands, cost.longest.Milliseconds())
	}
	return nil
}

type cost struct {
	took, longest time.Duration
	commands      int
}

// costOf takes the longest command from Redis's slow log, so under a millisecond it is 0.
func (r *rig) costOf(ctx context.Context, work func() error) (c cost, err error) {
	if err := r.redis.Do(ctx, "SLOWLOG", "RESET").Err(); err != nil {
		return c, err
	}
	before, err := r.commands(ctx)
	if err != nil {
		return c, err
	}
	start := time.Now()
	if err := work(); err != nil {
		return c, err
	}
	c.took = time.Since(start)
	after, err := r.commands(ctx)
	if err != nil {
		return c, err
	}
	c.commands = after - before - 1 // the first INFO counts too
	slow, err := r.redis.SlowLogGet(ctx, -1).Result()
	for _, entry := range slow {
		c.longest = max(c.longest, entry.Duration)
	}
	return c, err
}
