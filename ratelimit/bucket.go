package ratelimit

import "time"

// rate is the shape of a leaky bucket: it holds size requests, and one drains each interval.
type rate struct {
	size     int
	interval time.Duration
}

func newRate(count int, period time.Duration) rate {
	if count == 0 {
		return rate{interval: period} // always full
	}
	return rate{size: count, interval: max(period/time.Duration(count), 1)}
}

// bucket is the state of the generic cell rate algorithm, which redis_rate uses too.
// Times count from the limiter's start.
type bucket struct {
	emptyAt time.Duration
}

// add puts one request in the bucket, or returns how long it takes until one fits.
func (b *bucket) add(r rate, now time.Duration) (wait time.Duration) {
	emptyAt := max(b.emptyAt, now) + r.interval
	if wait := emptyAt - now - time.Duration(r.size)*r.interval; wait > 0 {
		return wait
	}
	b.emptyAt = emptyAt
	return 0
}

func (b *bucket) remove(r rate) { b.emptyAt -= r.interval }

// level is how many requests have not fully drained.
func (b *bucket) level(r rate, now time.Duration) int {
	return int((max(b.emptyAt-now, 0) + r.interval - 1) / r.interval)
}
