package main

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"time"
)

// local times `tally local` on a small site and on one of half the large site's size.
func local(ctx context.Context, p plan, out io.Writer) error {
	t := newTable(out, "tally local\tImport\tStart\tLone view\tRead\tUncached /top\tViews/s")
	defer t.print()
	for _, pages := range []int{100, p.pages / 2} {
		if err := withRig(ctx, p, func(r *rig) error { return r.timeLocal(ctx, t, pages) }); err != nil {
			return fmt.Errorf("%d pages: %w", pages, err)
		}
	}
	return nil
}

func (r *rig) timeLocal(ctx context.Context, t table, pages int) error {
	source, err := r.writePages(pages)
	if err != nil {
		return err
	}
	imported, err := timed(func() error { return r.runCommand(ctx, "import", "--local", source) })
	if err != nil {
		return err
	}
	started, err := r.timeStart(ctx, "local", get("/healthz"))
	if err != nil {
		return err
	}
	var lone [3]time.Duration
	for i, nth := range []func(int) request{loneView, func(n int) request { return read(loneRequests + n) }} {
		if lone[i], err = medianTime(ctx, r.tally, loneRequests, nth); err != nil {
			return err
		}
	}
	if lone[2], err = timed(func() error { return send(ctx, r.tally, 0, get("/top")) }); err != nil {
		return err
	}
	views := r.onTally(nativeViews)
	views.request = func(random *rand.Rand) request { return view(page(random.IntN(pages)), freshID) }
	if err := views.addRound(ctx); err != nil {
		return err
	}
	t.row("%d pages\t%s\t%s\t%s\t%s\t%s\t%.0f", pages, millis(imported), millis(started),
		millis(lone[0]), millis(lone[1]), millis(lone[2]), views.median(round.perSecond))
	return nil
}
