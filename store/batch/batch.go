// Package batch lets calls that arrive together travel together.
package batch

import (
	"context"
	"slices"
	"sync"
	"time"
)

const (
	// MaxSize keeps one batch from holding Redis for more than a few milliseconds.
	MaxSize = 256
	// worthwhile is a size at which a batch's own cost is spread thin. From there
	// it is better to keep Redis busy than to wait for more.
	worthwhile = 32
	// Lanes is how many batches may be in flight at once.
	Lanes = 16
	// A batch waits for company no longer than a fifth of a round trip, so that
	// a distant Redis gets several lanes. A nearby one answers within minStagger.
	staggersPerTrip = 5
	minStagger      = 2 * time.Millisecond
)

// Send carries out one batch and returns a result for each item, in order.
// No two batches in flight have the same lane.
type Send[In, Out any] func(ctx context.Context, lane int, items []In) ([]Out, error)

// Queue groups concurrent calls of Do. It has no goroutine of its own: the
// first caller of a batch sends it, so nothing is left to flush at shutdown.
type Queue[In, Out any] struct {
	send    Send[In, Out]
	timeout time.Duration
	seats   chan struct{} // a token for each batch in flight

	mu       sync.Mutex
	boarding *batch[In, Out] // takes new items; nil if there is none
	busy     [Lanes]bool
	last     trip // the latest that succeeded
}

type trip struct {
	size  int
	ended time.Time
	took  time.Duration
}

type batch[In, Out any] struct {
	items   []In
	results []Out
	err     error
	ready   chan struct{} // gets a token when waiting longer would gain little
	done    chan struct{}
}

// NewQueue returns a queue whose batches end within timeout, waiting included.
func NewQueue[In, Out any](timeout time.Duration, send Send[In, Out]) *Queue[In, Out] {
	return &Queue[In, Out]{send: send, timeout: timeout, seats: make(chan struct{}, Lanes)}
}

// Do returns once the batch that carried item is finished. In a quiet
// spell, it is sent at once. Cancelling ctx does not stop a batch, since
// others travel in it.
func (q *Queue[In, Out]) Do(ctx context.Context, item In) (result Out, err error) {
	q.mu.Lock()
	if q.boarding == nil {
		q.boarding = &batch[In, Out]{items: make([]In, 0, worthwhile), ready: make(chan struct{}, 1), done: make(chan struct{})}
	}
	b, stagger := q.boarding, q.stagger()
	position := len(b.items)
	b.items = append(b.items, item)
	q.callIfReady()
	if len(b.items) == MaxSize {
		q.boarding = nil
	}
	q.mu.Unlock()

	if position == 0 {
		q.lead(ctx, b, stagger)
	}
	<-b.done
	if b.err != nil {
		return result, b.err
	}
	return b.results[position], nil
}

func (q *Queue[In, Out]) stagger() time.Duration { return max(minStagger, q.last.took/staggersPerTrip) }

// callIfReady lets the boarding batch go once it is worthwhile, or nothing is in flight.
// Right after a crowd was answered, though, as many are likely on their way. It needs mu.
func (q *Queue[In, Out]) callIfReady() {
	b := q.boarding
	if b == nil {
		return
	}
	idle := q.busy == [Lanes]bool{}
	if size := len(b.items); size >= worthwhile || (idle && (size >= q.last.size || time.Since(q.last.ended) > minStagger)) {
		select {
		case b.ready <- struct{}{}:
		default:
		}
	}
}

func (q *Queue[In, Out]) lead(ctx context.Context, b *batch[In, Out], stagger time.Duration) {
	defer close(b.done)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), q.timeout)
	defer cancel()

	select {
	case <-b.ready:
	case <-time.After(stagger):
	}
	// This wait is bounded: every batch in flight has a deadline.
	q.seats <- struct{}{}
	lane := q.depart(b)
	defer q.arrive(b, lane, time.Now())
	b.results, b.err = q.send(ctx, lane, b.items)
}

// depart closes b to new items and gives it the lowest free lane.
func (q *Queue[In, Out]) depart(b *batch[In, Out]) (lane int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.boarding == b {
		q.boarding = nil
	}
	lane = slices.Index(q.busy[:], false)
	q.busy[lane] = true
	return lane
}

func (q *Queue[In, Out]) arrive(b *batch[In, Out], lane int, sent time.Time) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if b.err == nil {
		q.last = trip{len(b.items), time.Now(), time.Since(sent)}
	}
	q.busy[lane] = false
	q.callIfReady()
	<-q.seats
}
