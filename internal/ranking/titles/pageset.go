package titles

import (
	"context"
	"hash/maphash"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	maxSetPages = 200_000 // at 8 bytes each
	retryAfter  = 2 * time.Minute
)

var seed = maphash.MakeSeed()

func hashOf(name string) uint64 { return maphash.String(seed, name) }

// pageSet is a set of pages, in any spelling, that is loaded again now and then. Its zero value is empty, and out of date.
type pageSet struct {
	hashes atomic.Pointer[[]uint64] // sorted

	mu      sync.Mutex
	loaded  chan struct{} // closed when the latest load has ended
	loading bool
	stale   bool // pages were added since that load began
	expires time.Time
}

// lister calls add for each page of a set.
type lister func(ctx context.Context, add func(name string)) error

func (s *pageSet) has(name string) bool {
	hashes := s.hashes.Load()
	if hashes == nil {
		return false
	}
	_, found := slices.BinarySearch(*hashes, hashOf(stem(name)))
	return found
}

func (s *pageSet) expire() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stale = true
}

// refresh starts a load if the set is out of date, and returns a channel that closes when no load is left to wait for.
// The load outlasts ctx, and serves the next caller.
func (s *pageSet) refresh(ctx context.Context, now func() time.Time, keep time.Duration, list lister) <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.loading || (!s.stale && now().Before(s.expires)) {
		return s.loaded
	}
	s.loaded, s.loading, s.stale = make(chan struct{}), true, false
	go func() {
		if s.load(context.WithoutCancel(ctx), list) != nil {
			keep = retryAfter
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		s.loading, s.expires = false, now().Add(keep)
		close(s.loaded)
	}()
	return s.loaded
}

// load replaces the set. If it fails, it only adds to it.
func (s *pageSet) load(ctx context.Context, list lister) error {
	var hashes []uint64
	err := list(ctx, func(name string) {
		if len(hashes) < maxSetPages {
			hashes = append(hashes, hashOf(stem(name)))
		}
	})
	if before := s.hashes.Load(); err != nil && before != nil {
		hashes = append(hashes, *before...)
	}
	slices.Sort(hashes)
	hashes = slices.Compact(hashes)
	s.hashes.Store(new(hashes[:min(len(hashes), maxSetPages)]))
	return err
}
