package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"
)

// series is the rounds of one workload on one server.
type series struct {
	workload
	rig    *rig
	server *server

	rounds         []round
	sent, commands int
	longest        time.Duration // of those commands
}

func (r *rig) onTally(w workload) *series { return &series{workload: w, rig: r, server: r.tally} }

func (r *rig) onBare(w workload) *series {
	w.title, w.adds = "The bare server", totals{bare: 1}
	return &series{workload: w, rig: r, server: r.bare}
}

func raceHeading(subject, yardstick string) string {
	return fmt.Sprintf("%s\t%s/s\tTally/s\tRatio\tGoal\t%[2]s p99\tTally p99\tPeak memory\tCommands/request", subject, yardstick)
}

// race adds a row for each rival. All take turns, so that a busy spell on the machine falls on each.
func (t table) race(ctx context.Context, p plan, yardstick *series, rivals ...*series) error {
	for range p.rounds {
		for _, s := range append([]*series{yardstick}, rivals...) {
			if err := s.addRound(ctx); err != nil {
				return fmt.Errorf("%s: %w", s.title, err)
			}
		}
	}
	for _, s := range rivals {
		base, speed := yardstick.median(round.perSecond), s.median(round.perSecond)
		t.row("%s\t%.0f\t%.0f\t%.2f\t%s\t%.1f ms\t%.1f ms\t%s\t%.2f",
			s.title, base, speed, speed/base, goal(s.goal, speed/base >= s.goal),
			yardstick.median(p99Millis), s.median(p99Millis),
			megabytes(s.server.memory(peak)), float64(s.commands)/float64(s.sent))
	}
	return nil
}

func (s *series) addRound(ctx context.Context) error {
	r := s.rig
	var latest round
	c, err := r.costOf(ctx, func() (err error) {
		latest, err = runWrk(ctx, r.plan, s.workload, s.server.addr, r.readers)
		return err
	})
	if err != nil {
		return err
	}
	s.rounds, s.sent, s.commands = append(s.rounds, latest), s.sent+latest.Sent, s.commands+c.commands
	s.longest = max(s.longest, c.longest)
	r.readers, r.want = r.readers+latest.Sent, r.want.plus(latest.Sent, s.adds)
	fmt.Fprintf(os.Stderr, "%s, round %d: %.0f/s\n", s.title, len(s.rounds), latest.perSecond())
	return nil
}

func (s *series) median(figure func(round) float64) float64 {
	figures := make([]float64, len(s.rounds))
	for i, r := range s.rounds {
		figures[i] = figure(r)
	}
	return median(figures)
}

func median[T float64 | time.Duration](figures []T) T {
	slices.Sort(figures)
	return (figures[(len(figures)-1)/2] + figures[len(figures)/2]) / 2
}

func p99Millis(r round) float64 { return r.P99.Seconds() * 1000 }
