package main

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
)

const besiegers = 1000

// besieged is one of the things that a script can do, from one of its addresses.
func besieged(random *rand.Rand) request {
	invented := "/" + freshID + "/"
	requests := []request{
		view(randomPage(random), freshID), like(randomPage(random), freshID), view(invented, ""), newTab(nil),
		get("/views?paths=" + invented), get("/top?period=week&titled=true&prefix=" + invented),
	}
	from := random.IntN(besiegers)
	return requests[random.IntN(len(requests))].with(fmt.Sprintf("X-Forwarded-For: 12.0.%d.%d", from/256, from%256))
}

// siege reports one instance's peak memory while 1,000 addresses use up a day's allowances.
// Four times the allowance and no hourly limits stand in for a day of solving challenges.
func siege(ctx context.Context, p plan, out io.Writer) error {
	return withRig(ctx, p, func(r *rig) error {
		const lifted = "=1000000/1h"
		r.storage = append(r.storage, "TALLY_ALLOWANCE=4", "TALLY_VIEW_LIMIT"+lifted, "TALLY_REACTION_LIMIT"+lifted, "TALLY_READ_LIMIT"+lifted)
		if err := r.restartTally(ctx, "serve"); err != nil {
			return err
		}
		if err := r.seed(ctx); err != nil {
			return err
		}
		w := workload{title: "requests from 1,000 addresses", request: besieged, templates: 60_000}
		return r.underFlood(ctx, out, 4_000_000, w)
	})
}
