package ratelimit

import "time"

// budget is what this instance knows about one address.
type budget struct {
	whole        bucket        // every request admitted here
	free         bucket        // those admitted without asking Redis
	debt         int           // free requests that Redis has yet to hear of
	refusedUntil time.Duration // Redis's last refusal ends then
}

// spend decides on one request from memory alone:
//   - wait > 0: it is refused for that long.
//   - due > 0: Redis must first accept that many requests, which are this one and those it has not been told of.
//   - both 0: it is allowed.
func (b *budget) spend(whole, free rate, now time.Duration) (wait time.Duration, due int) {
	if now < b.refusedUntil {
		return b.refusedUntil - now, 0
	}
	// Redis need not be told of requests that are too old to count against the limit.
	b.debt = min(b.debt, b.whole.level(whole, now))
	if wait := b.whole.add(whole, now); wait > 0 {
		return wait, 0
	}
	b.debt++
	if b.free.add(free, now) == 0 {
		return 0, 0
	}
	due, b.debt = b.debt, 0
	return 0, due
}

// guess refuses if there is no room for one request. Otherwise it spends one, unless the guess is right.
func (b *budget) guess(whole rate, now time.Duration, right bool) (wait time.Duration) {
	if wait = b.whole.add(whole, now); wait == 0 && right {
		b.whole.remove(whole)
	}
	return wait
}

// refuse takes back a request that Redis turned down, and remembers the refusal.
func (b *budget) refuse(whole rate, until time.Duration) {
	b.whole.remove(whole)
	b.refusedUntil = max(b.refusedUntil, until)
}

// wholeAt is when the address will have its whole budget again.
func (b *budget) wholeAt() time.Duration { return max(b.whole.emptyAt, b.refusedUntil) }
