package ratelimit

import (
	"context"
	"net/netip"
	"time"

	"github.com/go-redis/redis_rate/v10"
	"github.com/redis/go-redis/v9"
)

// chargeTimeout is short, so that a hung Redis leaves the request time to fail by itself.
const chargeTimeout = 350 * time.Millisecond

// Shared is the Redis that all instances have in common.
type Shared interface {
	// HashAddress returns a keyed daily hash of the address, fit for a key name. It may need Redis.
	HashAddress(ctx context.Context, addr netip.Addr) (string, error)
	// Once runs fn on the current client, one attempt, with a short deadline.
	Once(ctx context.Context, fn func(ctx context.Context, c redis.Cmdable) error) error
}

// ledger keeps the budgets of one limit in Redis.
type ledger struct {
	name   string
	limit  Limit
	shared Shared
}

// charge spends up to n requests of addr's budget. Unless all n fit, it returns the wait until
// there is room again.
func (l *ledger) charge(ctx context.Context, addr netip.Addr, n int) (wait time.Duration, err error) {
	ctx, cancel := context.WithTimeout(ctx, chargeTimeout)
	defer cancel()
	hash, err := l.shared.HashAddress(ctx, addr)
	if err != nil {
		return 0, err
	}
	limit := redis_rate.Limit{Rate: l.limit.Count, Burst: l.limit.Count, Period: l.limit.Period}
	var result *redis_rate.Result
	err = l.shared.Once(ctx, func(ctx context.Context, c redis.Cmdable) (err error) {
		result, err = redis_rate.NewLimiter(portableScripts{c}).AllowAtMost(ctx, l.name+":"+hash, limit, n)
		return err
	})
	switch {
	case err != nil:
		return 0, err
	case result.Allowed == n:
		return 0, nil
	case result.RetryAfter > 0:
		return result.RetryAfter, nil
	default: // the part that fitted has just used up the budget
		return l.limit.Period / time.Duration(l.limit.Count), nil
	}
}
