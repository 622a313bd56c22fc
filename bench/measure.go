package main

import (
	"context"
	"fmt"
	"io"
	"os"
)

// series is the rounds of one server.
type series struct {
	rounds   []round
	sent     int
	commands int
}

type result struct {
	workload    workload
	bare, tally series
	peakMemory  int
}

func load(ctx context.Context, p plan, out io.Writer) (err error) {
	results := make([]result, len(p.workloads))
	for i, w := range p.workloads {
		if results[i], err = measure(ctx, p, w); err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
	}
	return report(out, p, results)
}

// measure runs one workload on fresh servers, and fails unless Redis holds exactly what was sent.
func measure(ctx context.Context, p plan, w workload) (result, error) {
	res := result{workload: w}
	if err := prepareWrk(p.dir, w); err != nil {
		return res, err
	}
	r := &rig{dir: p.dir}
	defer r.close()
	if err := r.start(ctx); err != nil {
		return res, err
	}
	seeded, err := seed(ctx, r.tally)
	if err != nil {
		return res, err
	}

	// The servers take turns, so that a busy spell on the machine falls on both.
	for i := range p.rounds {
		if err := res.bare.addRound(ctx, p, r, r.bare); err != nil {
			return res, fmt.Errorf("bare server: %w", err)
		}
		if err := res.tally.addRound(ctx, p, r, r.tally); err != nil {
			return res, fmt.Errorf("tally: %w", err)
		}
		fmt.Fprintf(os.Stderr, "%s, round %d: bare %.0f/s, Tally %.0f/s\n",
			w.name, i+1, res.bare.rounds[i].perSecond(), res.tally.rounds[i].perSecond())
	}
	res.peakMemory = r.tally.peakMemory()
	return res, verify(ctx, r, res.bare.sent, seeded.plus(res.tally.sent, w.adds))
}

func (s *series) addRound(ctx context.Context, p plan, r *rig, target *server) error {
	before, err := r.commands(ctx)
	if err != nil {
		return err
	}
	latest, err := runWrk(ctx, p, target.addr, s.sent)
	if err != nil {
		return err
	}
	after, err := r.commands(ctx)
	if err != nil {
		return err
	}
	s.rounds = append(s.rounds, latest)
	s.sent += latest.Sent
	s.commands += after - before - 1 // the first INFO counts too
	return nil
}

// verify kills Tally and asks a new instance, whose numbers can only come from Redis.
func verify(ctx context.Context, r *rig, wantBare int, want totals) error {
	gotBare, err := r.redis.Get(ctx, bareKey).Int()
	if err != nil {
		return err
	}
	if gotBare != wantBare {
		return fmt.Errorf("the bare server stored %d of %d requests", gotBare, wantBare)
	}
	r.tally.kill()
	if err := r.startTally(ctx); err != nil {
		return err
	}
	got, err := storedTotals(ctx, r.tally)
	if err != nil {
		return err
	}
	if got != want {
		return fmt.Errorf("stored %+v, but the requests add up to %+v", got, want)
	}
	return nil
}
