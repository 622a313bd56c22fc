// Package online counts the tabs that are open on a site right now.
//
// Heartbeats are taken in memory. At most once a minute, when one arrives, the
// instance swaps tabs with the others through Redis, so the cost does not grow
// with the readers and is nothing without them.
package online

import (
	"context"
	"maps"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/tally/tally/store"
)

const (
	swapEvery = time.Minute
	// life outlasts the 30 s between beats and the wait for a swap together.
	// With swapEvery on top, a closed tab is still gone within three minutes.
	life = 115 * time.Second
	// maxTabs bounds an instance's memory. Past it, new tabs are not counted.
	maxTabs = 20_000
)

// Room is one site's open tabs.
type Room struct {
	site     *store.Site
	now      func() time.Time
	swapping singleflight.Group

	mu       sync.Mutex
	own      store.Tabs // those that beat here
	others   store.Tabs // those that beat only elsewhere
	nextSwap int64      // Unix time, which goes on while the machine is suspended
}

// NewRoom returns an empty room.
func NewRoom(site *store.Site, now func() time.Time) *Room {
	return &Room{site: site, now: now, own: store.Tabs{}}
}

// Beat notes that a tab is open and returns how many are. A tab that is new here needs admit's consent.
func (r *Room) Beat(ctx context.Context, tab string, admit func() error) (int, error) {
	if _, fresh := r.count(); !fresh { // it needs Redis, perhaps twice
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, store.Timeout)
		defer cancel()
	}
	hash, err := r.site.HashTab(ctx, tab)
	if err != nil {
		return 0, err
	}
	if err := r.note(hash, admit); err != nil {
		return 0, err
	}
	return r.Count(ctx)
}

func (r *Room) note(tab string, admit func() error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, known := r.own[tab]; !known {
		if err := admit(); err != nil || len(r.own) >= maxTabs {
			return err
		}
	}
	r.own[tab] = r.now().Unix()
	delete(r.others, tab)
	return nil
}

// Count returns how many tabs are open on all instances.
func (r *Room) Count(ctx context.Context) (int, error) {
	count, fresh := r.count()
	if fresh {
		return count, nil
	}
	_, err, _ := r.swapping.Do("", func() (any, error) { return nil, r.swap(ctx) })
	count, _ = r.count()
	return count, err
}

func (r *Room) count() (count int, fresh bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.own) + len(r.others), r.now().Unix() < r.nextSwap
}

func (r *Room) swap(ctx context.Context) error {
	if _, fresh := r.count(); fresh {
		return nil // another beat just did
	}
	now := r.now()
	closed := func(_ string, beat int64) bool { return beat < now.Add(-life).Unix() }

	r.mu.Lock()
	maps.DeleteFunc(r.own, closed)
	own := maps.Clone(r.own)
	r.mu.Unlock()

	others, err := r.site.ExchangeTabs(ctx, own, life)
	if err != nil {
		return err
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	maps.DeleteFunc(others, func(tab string, beat int64) bool {
		_, here := r.own[tab]
		return here || closed(tab, beat)
	})
	r.others, r.nextSwap = others, now.Add(swapEvery).Unix()
	return nil
}
