package main

import (
	"context"
	"fmt"
	"io"
	"time"
)

const (
	startGoal = 100 * time.Millisecond
	idleGoal  = 25e6
	starts    = 5
)

// footprint measures how soon Tally answers, and the memory that it and its numbers take.
func footprint(ctx context.Context, p plan, out io.Writer) error {
	t := newTable(out, "Process\tMeasured\tGoal")
	defer t.print()
	if err := withRig(ctx, p, func(r *rig) error { return r.measureProcess(ctx, t) }); err != nil {
		return err
	}
	t.section("Redis, by MEMORY USAGE\tBytes")
	return withRig(ctx, p, func(r *rig) error { return r.measureKeys(ctx, t) })
}

func (r *rig) measureProcess(ctx context.Context, t table) (err error) {
	for _, first := range []probe{{"/healthz", func(int) request { return get("/healthz") }}, {"a first view", loneView}} {
		times := make([]time.Duration, starts)
		for n := range times {
			if times[n], err = r.timeStart(ctx, "serve", first.nth(n)); err != nil {
				return err
			}
		}
		took := median(times)
		t.row("From exec to %s\t%s\t%s", first.title, millis(took), goal(startGoal, took < startGoal))
	}
	time.Sleep(time.Second)
	idle := r.tally.memory(resident)
	t.row("Resident when idle after that view\t%s\t%s", megabytes(idle), goal(megabytes(idleGoal), idle < idleGoal))
	t.row("Of that, private\t%s", megabytes(r.tally.memory(private)))
	return nil
}

func (r *rig) timeStart(ctx context.Context, subcommand string, first request) (time.Duration, error) {
	if err := r.restartTally(ctx, subcommand); err != nil {
		return 0, err
	}
	err := send(ctx, r.tally, 0, first)
	return time.Since(r.tally.began), err
}

func (r *rig) measureKeys(ctx context.Context, t table) (err error) {
	const busyPages = 10
	readers := 0
	// Both do nothing after a failure.
	sendEach := func(pages, times int, of func(path, id string) request) {
		for n := 0; n < pages*times && err == nil; n++ {
			readers++
			err = send(ctx, r.tally, readers, of(page(n%pages), fmt.Sprint("reader-", readers)))
		}
	}
	size := func(patterns ...string) (bytes int) {
		if err == nil {
			bytes, err = r.memoryOf(ctx, patterns)
		}
		return bytes
	}
	pageKeys := []string{"counts", "views", "visitors:*"}

	sendEach(pageCount, 10, view)
	quiet, day, marks := size(pageKeys...), size("views:*"), size("seen:*")/readers
	sendEach(busyPages, 990, view)
	busy := size(pageKeys...)
	sendEach(pageCount, 1, like) // so that each page's own count of likes is not taken for a ticket
	liked := size("counts")
	sendEach(pageCount, 2, like)
	tickets := size("counts") - liked
	if err != nil {
		return err
	}
	t.row("A page with 10 visitors and no title\t%d", quiet/pageCount)
	t.row("A page with 1,000 visitors\t%d", quiet/pageCount+(busy-quiet)/busyPages)
	t.row("A page's day\t%d", day/pageCount)
	t.row("A reaction's ticket\t%d", tickets/(2*pageCount))
	t.row("A repeat mark\t%d", marks)
	return nil
}

func (r *rig) memoryOf(ctx context.Context, patterns []string) (bytes int, err error) {
	for _, pattern := range patterns {
		keys, err := r.redis.Keys(ctx, siteKeys+pattern).Result()
		if err != nil {
			return 0, err
		}
		for _, key := range keys {
			size, err := r.redis.MemoryUsage(ctx, key, 0).Result()
			if err != nil {
				return 0, err
			}
			bytes += int(size)
		}
	}
	return bytes, nil
}
