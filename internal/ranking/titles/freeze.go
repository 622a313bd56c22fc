package titles

import (
	"context"
	"time"
)

// A host may freeze an instance between requests, and gives no signal. It shows as a gap between two looks at the clock.
const (
	lookEvery = 100 * time.Millisecond
	frozenGap = time.Second
)

// untilFrozen returns a context that ends when the instance wakes from a freeze.
// stop ends it too, and reports whether there was one.
func untilFrozen(ctx context.Context) (_ context.Context, stop func() (wasFrozen bool)) {
	ctx, cancel := context.WithCancel(ctx)
	result := make(chan bool, 1)
	looked := time.Now().Round(0) // the wall clock: the monotonic one may stand still in a suspend
	go func() {
		defer cancel()
		frozen := false
		for ended := false; !frozen && !ended; {
			select {
			case <-time.After(lookEvery):
			case <-ctx.Done():
				ended = true
			}
			now := time.Now().Round(0)
			frozen, looked = now.Sub(looked) > frozenGap, now
		}
		result <- frozen
	}()
	return ctx, func() bool {
		cancel()
		return <-result
	}
}
