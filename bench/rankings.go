package main

import (
	"context"
	"errors"
	"time"
)

const rankingGoal = 100 * time.Millisecond

func (r *rig) timeRankings(ctx context.Context, t table) error {
	var queries []string
	for _, by := range []string{"views", "reactions"} {
		for _, period := range []string{"all", "day", "week", "month", "trending"} {
			queries = append(queries, "by="+by+"&period="+period)
		}
	}
	t.section("Uncached /top" + costHeading + "\tGoals")
	for _, query := range append(queries, "period=month&prefix="+folder, "period=month&prefix=/none/", "period=month&offset=1000") {
		c, err := r.costOfRanking(ctx, query)
		if err != nil {
			return err
		}
		t.row("%s\t%s\t%s, %s", query, c, goal(rankingGoal, c.took < rankingGoal), goal(holdGoal, c.longest <= holdGoal))
	}
	return nil
}

// beginDay times the worst ranking as a reader meets it before the day's first write, and then that write's work.
func (r *rig) beginDay(ctx context.Context, t table) error {
	t.section("A new day" + costHeading + "\tGoal")
	c, err := r.costOfRanking(ctx, "by=reactions&period=month")
	if err != nil {
		return err
	}
	t.costRow("An even month's ranking before any write", c)
	if err := r.dropSums(ctx); err != nil {
		return err
	}
	var polls int
	c, err = r.costOf(ctx, func() (err error) {
		if err = send(ctx, r.tally, 0, loneView(0)); err == nil {
			polls, err = r.awaitQuiet(ctx)
		}
		return err
	})
	c.commands, r.want = c.commands-polls, r.want.plus(1, oneView)
	t.costRow("The first view, and the work that follows it", c)
	return err
}

func (r *rig) dropSums(ctx context.Context) error {
	sums, err := r.redis.Keys(ctx, siteKeys+"past:*").Result()
	if err != nil || len(sums) == 0 {
		return err
	}
	return r.redis.Del(ctx, sums...).Err()
}

func (r *rig) costOfRanking(ctx context.Context, query string) (cost, error) {
	// A new instance has empty caches. Its first read connects.
	if err := errors.Join(r.restartTally(ctx, "serve"), send(ctx, r.tally, 0, get("/views"))); err != nil {
		return cost{}, err
	}
	c, err := r.costOfGetting(ctx, "/top?"+query)
	if err == nil {
		_, err = r.awaitQuiet(ctx) // a long search leaves work in the background
	}
	return c, err
}
