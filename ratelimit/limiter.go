// Package ratelimit gives each address a budget of requests.
//
// Every instance enforces the full limit from its own memory. A shared limiter also keeps the budget in
// Redis, so that it holds across instances. It asks Redis only about an address that is past the first fifth
// of its budget and not known to be refused, so neither an honest reader nor a flood costs a command.
package ratelimit

import (
	"context"
	"net/netip"
	"sync"
	"time"

	"github.com/tally/tally/ratelimit/table"
)

// An address may spend 1/freeDivisor of its budget before Redis is asked.
const freeDivisor = 5

// Limiter holds every address to one limit. It is safe for concurrent use.
type Limiter struct {
	whole, free rate
	ledger      *ledger // nil when this instance holds the limit alone
	now         func() time.Time
	started     time.Time

	mu      sync.Mutex
	budgets *table.Table[[16]byte, budget] // made at its first use
}

// NewLocal returns a limiter that this instance holds alone. The limit must be positive.
func NewLocal(limit Limit, now func() time.Time) *Limiter {
	whole := newRate(limit.Count, limit.Period)
	return &Limiter{whole: whole, free: whole, now: now, started: now()}
}

// NewShared returns a limiter whose budgets are common to all instances that use the same name.
// Its keys are rate:NAME:HASH.
func NewShared(name string, limit Limit, shared Shared, now func() time.Time) *Limiter {
	l := NewLocal(limit, now)
	l.free = newRate(limit.Count/freeDivisor, limit.Period)
	l.ledger = &ledger{name: name, limit: limit, shared: shared}
	return l
}

// Allow spends one request of addr's budget, or says how long to wait for the next.
// A refused request spends nothing. While Redis fails, this instance holds the limit alone.
func (l *Limiter) Allow(ctx context.Context, addr netip.Addr) (retryAfter time.Duration, ok bool) {
	addr = subscriber(addr)
	var wait time.Duration
	var due int
	l.update(addr, func(b *budget) { wait, due = b.spend(l.whole, l.free, l.uptime()) })
	if wait > 0 {
		return wait, false
	}
	if due == 0 || l.ledger == nil {
		return 0, true
	}
	// A failed charge is not tried again: Redis may have applied it and only lost the reply.
	wait, err := l.ledger.charge(ctx, addr, due)
	if err != nil || wait == 0 {
		return 0, true
	}
	l.update(addr, func(b *budget) { b.refuse(l.whole, l.uptime()+wait) })
	return wait, false
}

// Guess is Allow for attempts at a secret, and never asks Redis. Only a wrong guess spends,
// but an address with nothing left is refused even a right one, so that it learns nothing more.
func (l *Limiter) Guess(addr netip.Addr, right bool) (retryAfter time.Duration, ok bool) {
	l.update(subscriber(addr), func(b *budget) { retryAfter = b.guess(l.whole, l.uptime(), right) })
	return retryAfter, retryAfter == 0
}

// update calls change with an address's budget. The table has room for the 32,768 that are furthest from whole, in 1.3 MB.
func (l *Limiter) update(addr netip.Addr, change func(*budget)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.budgets == nil {
		l.budgets = table.New[[16]byte](1<<15, func(b *budget) int64 { return int64(b.wholeAt()) })
	}
	change(l.budgets.At(addr.As16()))
}

func (l *Limiter) uptime() time.Duration { return l.now().Sub(l.started) }

// subscriber is the address that stands for one customer: an IPv6 customer has a whole /64.
func subscriber(addr netip.Addr) netip.Addr {
	if addr = addr.Unmap(); addr.Is6() {
		return netip.PrefixFrom(addr, 64).Masked().Addr()
	}
	return addr
}
