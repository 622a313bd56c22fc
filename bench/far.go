package main

import (
	"context"
	"fmt"
	"io"
	"net/http/httptest"
	"time"

	"github.com/tally/tally/internal/testenv/upstashtest"
)

const (
	distance     = 20 * time.Millisecond
	loneRequests = 21
)

// far measures Tally with Redis a round trip of 20 ms away. The bare server always uses TCP.
func far(ctx context.Context, p plan, out io.Writer) error {
	ctx, closeRelays := context.WithCancel(ctx)
	defer closeRelays()
	t := newTable(out, fmt.Sprintf("Redis %v away\tTime\tRound trips\tGoal", distance))
	defer t.print()
	return withSmallSite(ctx, p, func(r *rig) error {
		standIn := upstashtest.New(r.redis.Options().Addr, connections)
		rest := httptest.NewServer(standIn)
		context.AfterFunc(ctx, rest.Close)
		farREST, err := startRelay(ctx, rest.Listener.Addr().String(), distance)
		if err != nil {
			return err
		}
		farRedis, err := startRelay(ctx, r.redis.Options().Addr, distance)
		if err != nil {
			return err
		}

		if err := r.connect(ctx, farRedis); err != nil {
			return err
		}
		overTCP, err := r.timeLoneRequests(ctx, t, "TCP", 0)
		if err != nil {
			return err
		}
		r.tally = nil // leaves that instance running
		r.storage = []string{"UPSTASH_REDIS_REST_URL=http://" + farREST, "UPSTASH_REDIS_REST_TOKEN=" + standIn.Token}
		if err := r.restartTally(ctx, "serve"); err != nil {
			return err
		}
		overREST, err := r.timeLoneRequests(ctx, t, "REST", pageCount/2)
		if err != nil {
			return err
		}
		t.section(raceHeading("Workload", "Bare"))
		return t.race(ctx, p, r.onBare(nativeViews), overTCP, overREST)
	})
}

// timeLoneRequests uses pages from firstPage on, and returns a series of views for the same instance.
func (r *rig) timeLoneRequests(ctx context.Context, t table, transport string, firstPage int) (*series, error) {
	for _, lone := range []probe{
		{"A lone view", func(n int) request { return loneView(firstPage + n) }},
		{"A lone uncached read", func(n int) request { return read(firstPage + loneRequests + n) }},
	} {
		took, err := medianTime(ctx, r.tally, loneRequests, lone.nth)
		if err != nil {
			return nil, err
		}
		trips := float64(took) / float64(distance)
		t.row("%s over %s\t%s\t%.2f\t%s", lone.title, transport, millis(took), trips, goal(1, trips < 2))
	}
	took, err := r.timeStart(ctx, "serve", loneView(firstPage+loneRequests))
	if err != nil {
		return nil, err
	}
	const most = startGoal + 3*distance
	t.row("From exec to a first view over %s\t%s\t%.2f\t%s", transport, millis(took), float64(took)/float64(distance), goal(most, took <= most))
	r.want = r.want.plus(loneRequests+1, oneView)
	views := r.onTally(nativeViews)
	views.title, views.goal = "Views over "+transport, 0.8
	return views, nil
}
