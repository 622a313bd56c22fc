package main

import (
	"context"
	"fmt"
	"io"
)

// load races each workload against the bare server, and the drop-in protocols against native views.
func load(ctx context.Context, p plan, out io.Writer) error {
	t := newTable(out, raceHeading("Workload", "Bare"))
	defer t.print()
	var dropIns []workload
	for _, w := range p.workloads {
		if w.dropIn {
			dropIns = append(dropIns, w)
			continue
		}
		err := withSmallSite(ctx, p, func(r *rig) error {
			return t.race(ctx, p, r.onBare(w), r.onTally(w))
		})
		if err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
	}
	if len(dropIns) == 0 {
		return nil
	}
	return withSmallSite(ctx, p, func(r *rig) error {
		var rivals []*series
		for _, w := range dropIns {
			rivals = append(rivals, r.onTally(w))
		}
		t.section(raceHeading("Drop-in protocol", "Native views"))
		return t.race(ctx, p, r.onTally(nativeViews), rivals...)
	})
}
