package main

import (
	"context"
	"errors"
	"time"
)

const rankingGoal = time.Second

func (r *rig) timeRankings(ctx context.Context, t table) error {
	var queries []string
	for _, by := range []string{"views", "reactions"} {
		for _, period := range []string{"all", "day", "week", "month", "trending"} {
			queries = append(queries, "by="+by+"&period="+period)
		}
	}
	t.section("The day's first /top" + costHeading + "\tGoals")
	for _, query := range append(queries, "period=month&prefix="+folder, "period=month&prefix=/none/", "period=month&offset=1000") {
		c, err := r.costOfRanking(ctx, query)
		if err != nil {
			return err
		}
		t.row("%s\t%s\t%s, %s", query, c, goal(rankingGoal, c.took < rankingGoal), goal(holdGoal, c.longest <= holdGoal))
	}
	return nil
}

func (r *rig) costOfRanking(ctx context.Context, query string) (cost, error) {
	// A new instance has empty caches. Its first read connects.
	if err := errors.Join(r.restartTally(ctx, "serve"), send(ctx, r.tally, 0, get("/views"))); err != nil {
		return cost{}, err
	}
	return r.costOfGetting(ctx, "/top?"+query)
}
