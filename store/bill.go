package store

import (
	"context"
	"maps"
	"slices"

	"github.com/redis/go-redis/v9"
)

// Every write adds the instance's commands to the month's total, at no extra cost.
// An instance that only reads spends one command on that for this many.
const manyUnbilled = 500

// payBill adds the commands that no write has yet carried to Redis, if they are at least so many.
func (n *Numbers) payBill(ctx context.Context, atLeast int64) {
	meter, state := &n.redis.Meter, n.state.Load()
	if meter.Load() < atLeast || state == nil || state.secret == "" {
		return
	}
	spent := meter.Swap(-1) + 1 // with this command
	err := n.redis.WriteOnce(ctx, func(ctx context.Context, r redis.Cmdable) error {
		return r.HIncrBy(ctx, n.keys.counts(), billField(n.store.Now()), spent).Err()
	})
	if err != nil {
		meter.Add(spent)
	}
}

// PayBill is for a server that is about to stop.
func (s *Store) PayBill(ctx context.Context) {
	s.mu.Lock()
	sites := slices.Collect(maps.Values(s.sites))
	s.mu.Unlock()
	for _, site := range sites {
		site.payBill(ctx, 1)
	}
}

// Commands returns how many billed commands some sites have taken in this month, by UTC.
func (s *Store) Commands(ctx context.Context, sites []string) (total int64, err error) {
	for _, site := range sites {
		stored, err := s.Site(site).fields(ctx, billField(s.Now()))
		if err != nil {
			return 0, err
		}
		total += number(stored[0])
	}
	return total + s.redis.Meter.Load(), nil
}
