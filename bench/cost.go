package main

import (
	"context"
	"fmt"
	"strconv"
	"time"
)

const costHeading = "\tTime\tCommands\tLongest command"

// cost is what some work took, and what it asked of Redis.
type cost struct {
	took     time.Duration
	commands int           // those inside scripts too
	longest  time.Duration // from the slow log, so 0 if under a millisecond
}

func (c cost) String() string {
	return fmt.Sprintf("%s\t%d\t%s", millis(c.took), c.commands, millis(c.longest))
}

func (r *rig) costOf(ctx context.Context, work func() error) (c cost, err error) {
	before, err := r.info(ctx, "Stats", "total_commands_processed")
	if err != nil {
		return c, err
	}
	// INFO can be slow itself, so the log is emptied after the first and read before the second.
	if err := r.redis.SlowLogReset(ctx).Err(); err != nil {
		return c, err
	}
	if c.took, err = timed(work); err != nil {
		return c, err
	}
	slow, err := r.redis.SlowLogGet(ctx, -1).Result()
	if err != nil {
		return c, err
	}
	for _, entry := range slow {
		c.longest = max(c.longest, entry.Duration)
	}
	after, err := r.info(ctx, "Stats", "total_commands_processed")
	c.commands = after - before - 3 // INFO and the two SLOWLOGs
	return c, err
}

func (r *rig) info(ctx context.Context, section, field string) (int, error) {
	info, err := r.redis.InfoMap(ctx, section).Result()
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(info[section][field])
}

func timed(work func() error) (time.Duration, error) {
	start := time.Now()
	err := work()
	return time.Since(start), err
}

// probe is a kind of request that is timed alone.
type probe struct {
	title string
	nth   func(int) request
}

// medianTime sends some requests one at a time, each from a new reader.
func medianTime(ctx context.Context, s *server, count int, nth func(int) request) (_ time.Duration, err error) {
	times := make([]time.Duration, count)
	for n := range times {
		if times[n], err = timed(func() error { return send(ctx, s, n, nth(n)) }); err != nil {
			return 0, err
		}
	}
	return median(times), nil
}
