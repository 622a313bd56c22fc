package store

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/tally/tally/store/conn"
	"github.com/tally/tally/store/lua"
	"github.com/tally/tally/store/record"
)

const (
	// foldPause lets a crowd's views of one page become one change.
	foldPause = 250 * time.Millisecond
	// foldSize is about how many changes one script takes, which then holds Redis for some 10 ms.
	foldSize = 1000
)

// foldNowAndThen folds, unless this instance has just done so. If it fails, a later write tries again.
func (n *Numbers) foldNowAndThen(ctx context.Context) {
	if !n.folding.TryLock() {
		return
	}
	defer n.folding.Unlock()
	if n.store.options.Now().Sub(n.foldedAt) >= foldPause {
		_ = n.fold(ctx)
		n.foldedAt = n.store.options.Now()
	}
}

// fold moves the backlog into the sorted sets. It returns errStale if another instance is doing the same.
func (n *Numbers) fold(ctx context.Context) error {
	ctx, cancel := conn.Bounded(ctx)
	defer cancel()
	state, err := n.currentState(ctx)
	if err != nil {
		return err
	}
	b, err := n.readBacklog(ctx, state, nil)
	from, stretch := b.version.folded, changes{}
	for i := 0; i < len(b.parts) && err == nil; i++ {
		stretch.add(b, i)
		to := cursor{part: b.version.folded.part + int64(i) + 1, pastFolds: from.pastFolds}
		isLast := i == len(b.parts)-1
		if isLast { // it is still growing
			to.part, to.offset = to.part-1, int64(len(b.parts[i]))
		}
		if size := stretch.size(); size >= foldSize || (isLast && size > 0) {
			from, err = n.foldStretch(ctx, state, stretch, from, to)
			stretch = changes{}
		}
	}
	return err
}

func (c changes) size() (size int) {
	for _, pages := range c {
		size += len(pages)
	}
	return size
}

// foldStretch returns where the cursor then is.
func (n *Numbers) foldStretch(ctx context.Context, state *siteState, stretch changes, from, to cursor) (cursor, error) {
	var days []dayChange
	var reacted, referrers []string
	for field, pages := range stretch {
		day, _ := dayOfField(field)
		days = append(days, dayChange{day, pages})
		if day.Metric == Reactions {
			reacted = slices.AppendSeq(reacted, maps.Keys(pages))
		}
		if day.Metric == Referrers {
			referrers = append(referrers, n.keys.day(day))
		}
		if day.Day < dayOf(n.store.Now().Add(time.Minute)) { // another instance's clock may be ahead
			to.pastFolds = from.pastFolds + 1
		}
	}
	usedUp := []string{}
	for part := from.part; part < to.part; part++ {
		usedUp = append(usedUp, partField(part))
	}
	keys, args := n.rankingArguments(days)
	keys["counts"], keys["referrers"], args["mostReferrers"] = n.keys.counts(), referrers, mostReferrers
	args["stateVersion"], args["from"], args["to"], args["parts"] = state.version, from.String(), to.String(), usedUp
	args["paths"], args["reacted"] = stretch.paths(), reacted
	outcome, err := n.store.run(ctx, lua.Fold, keys, args)
	if err != nil {
		return from, err
	}
	version := *n.rankingVersion.Load()
	version.folded = to
	n.rankingVersion.Store(&version)
	if outcome == "evicted" {
		n.raise(Evicted)
	}
	return to, nil
}

// dayChange is what to add to a day's total, and to some pages' scores on that day.
type dayChange struct {
	DayTotal
	pages map[string]int64
}

// rankingArguments returns what lua/rankings.lua needs.
func (n *Numbers) rankingArguments(days []dayChange) (keys, args lua.Named) {
	paths, deltas := make([][]string, len(days)), make([][]string, len(days))
	for i, day := range days {
		paths[i] = slices.Collect(maps.Keys(day.pages))
		deltas[i] = mapped(paths[i], func(path string) string { return digits(day.pages[path]) })
	}
	keys = lua.Named{
		"views": n.keys.allTime(Views), "reactions": n.keys.allTime(Reactions),
		"days": mapped(days, func(day dayChange) string { return n.keys.day(day.DayTotal) }),
	}
	return keys, lua.Named{
		"dayFields":  mapped(days, dayChange.field),
		"daySeconds": mapped(days, func(day dayChange) string { return digits(n.store.rankingSeconds(day.DayTotal)) }),
		"dayPaths":   paths, "dayDeltas": deltas, "unranked": record.Unranked,
	}
}
