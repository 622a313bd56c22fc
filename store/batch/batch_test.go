package batch

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// doubler answers each item with its double after a delay, and notes what it was sent.
type doubler struct {
	delay time.Duration
	mu    sync.Mutex
	sizes []int
	lanes []int
}

func (d *doubler) send(ctx context.Context, lane int, items []int) ([]int, error) {
	d.mu.Lock()
	d.sizes, d.lanes = append(d.sizes, len(items)), append(d.lanes, lane)
	d.mu.Unlock()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-time.After(d.delay):
	}
	results := make([]int, len(items))
	for i, item := range items {
		results[i] = 2 * item
	}
	return results, nil
}

func TestALoneCallWaitsForNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		queue := NewQueue(time.Second, (&doubler{}).send)
		start := time.Now()
		for range 3 {
			if got, err := queue.Do(t.Context(), 21); got != 42 || err != nil {
				t.Fatalf("got %d, %v", got, err)
			}
		}
		if waited := time.Since(start); waited != 0 {
			t.Errorf("waited %v", waited)
		}
	})
}

func TestCallsBehindOneInFlightTravelTogether(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		backend := &doubler{delay: 20 * time.Millisecond}
		queue := NewQueue(time.Second, backend.send)
		var callers sync.WaitGroup
		for item := range 1 + (Lanes-1)*worthwhile + MaxSize + 10 {
			callers.Go(func() {
				if got, err := queue.Do(t.Context(), item); got != 2*item || err != nil {
					t.Errorf("item %d: got %d, %v", item, got, err)
				}
			})
			synctest.Wait()
		}
		callers.Wait()
		slices.Sort(backend.sizes)
		// One alone, one on each other lane, and then those that had to wait for a lane.
		want := slices.Concat([]int{1, 10}, slices.Repeat([]int{worthwhile}, Lanes-1), []int{MaxSize})
		if !slices.Equal(backend.sizes, want) || !slices.Equal(backend.lanes[:3], []int{0, 1, 2}) {
			t.Errorf("sent batches of %v on lanes %v", backend.sizes, backend.lanes)
		}
	})
}

func TestEveryCallEndsOnTimeWhenTheBackendHangs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		queue := NewQueue(time.Second, (&doubler{delay: time.Hour}).send)
		var callers sync.WaitGroup
		for range 10 * Lanes {
			callers.Go(func() {
				start := time.Now()
				_, err := queue.Do(t.Context(), 1)
				if took := time.Since(start); !errors.Is(err, context.DeadlineExceeded) || took > time.Second {
					t.Errorf("got %v after %v", err, took)
				}
			})
			time.Sleep(3 * minStagger)
		}
		callers.Wait()
	})
}

func TestACrowdThatComesStraightBackStaysTogether(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		backend := &doubler{delay: minStagger / 4}
		queue := NewQueue(time.Second, backend.send)
		var callers sync.WaitGroup
		for range 20 {
			callers.Go(func() {
				for range 50 {
					_, _ = queue.Do(t.Context(), 1)
				}
			})
		}
		callers.Wait()
		if len(backend.sizes) > 60 {
			t.Errorf("50 rounds of 20 took batches of %v", backend.sizes)
		}
	})
}
