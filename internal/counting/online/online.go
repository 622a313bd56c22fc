// Package online counts the tabs that are open on a site right now.
//
// Heartbeats are taken in memory. At most once a minute, when one arrives, the
// instance swaps tabs with the others through Redis, so the cost does not grow
// with the readers and is nothing without them. See Room.ShareEagerly for the exception.
package online

import (
	"context"
	"maps"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/tally/tally/ratelimit/allowance"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/conn"
)

const (
	swapEvery = time.Minute
	// life outlasts the 30 s between beats and the wait for a swap together.
	// With swapEvery on top, a closed tab is still gone within three minutes.
	life = 115 * time.Second
	// renewAfter leaves a tab that is shared eagerly time for one more beat.
	renewAfter = life - 35*time.Second
	// eagerTabs is the size of a room in which a few missing tabs no longer stand out.
	eagerTabs = 10
	// maxTabs bounds an instance's memory. Past it, new tabs are not counted.
	maxTabs = 20_000
)

// Room is one site's open tabs.
type Room struct {
	site     *store.Numbers
	now      func() time.Time
	swapping singleflight.Group
	nextSwap atomic.Int64 // Unix time, which goes on while the machine is suspended

	mu     sync.Mutex
	own    store.Tabs      // those that beat here
	others store.Tabs      // those that beat only elsewhere
	held   *allowance.Tabs // whose the own ones are
	shared store.Tabs      // what Redis held at the last swap; nil unless the room shares eagerly
}

// NewRoom returns an empty room.
func NewRoom(site *store.Numbers, allowances *allowance.Book, now func() time.Time) *Room {
	return &Room{site: site, now: now, own: store.Tabs{}, held: allowances.NewTabs()}
}

// ShareEagerly is for a host that may drop an instance after any answer, with the beats that it has not swapped yet.
// In a small room, a beat then swaps at once if Redis lacks its tab or would forget it before the next beat.
func (r *Room) ShareEagerly() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.shared = store.Tabs{}
}

// Beat notes that a tab is open and returns how many are. A tab that is new here
// needs admit's consent, and is left out if its address has enough already.
func (r *Room) Beat(ctx context.Context, tab string, addr netip.Addr, admit func() error) (int, error) {
	now := r.now().Unix()
	if r.isStale(now) { // it needs Redis, perhaps twice
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, conn.Timeout)
		defer cancel()
	}
	hash, err := r.site.HashTab(ctx, tab)
	if err != nil {
		return 0, err
	}
	if err := r.note(hash, addr, now, admit); err != nil {
		return 0, err
	}
	return r.count(ctx, now)
}

func (r *Room) note(tab string, addr netip.Addr, now int64, admit func() error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, known := r.own[tab]; !known {
		if len(r.own) >= maxTabs || !r.held.HasRoom(addr, len(r.own)+len(r.others)) {
			return nil
		}
		if err := admit(); err != nil {
			return err
		}
		r.held.Open(tab, addr)
	}
	r.own[tab] = now
	delete(r.others, tab)
	if r.shared != nil && len(r.own)+len(r.others) <= eagerTabs && now-r.shared[tab] > int64(renewAfter.Seconds()) {
		r.nextSwap.Store(0)
	}
	return nil
}

// Count returns how many tabs are open on all instances.
func (r *Room) Count(ctx context.Context) (int, error) { return r.count(ctx, r.now().Unix()) }

func (r *Room) count(ctx context.Context, now int64) (_ int, err error) {
	if r.isStale(now) {
		_, err, _ = r.swapping.Do("", func() (any, error) { return nil, r.swap(ctx) })
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.own) + len(r.others), err
}

func (r *Room) isStale(now int64) bool { return now >= r.nextSwap.Load() }

func (r *Room) swap(ctx context.Context) error {
	now := r.now()
	if !r.isStale(now.Unix()) {
		return nil // another beat just did
	}
	oldest := now.Add(-life).Unix()

	r.mu.Lock()
	for tab, beat := range r.own {
		if beat < oldest {
			delete(r.own, tab)
			r.held.Close(tab)
		}
	}
	tabs, expectOthers := maps.Clone(r.own), len(r.others) > 0
	r.mu.Unlock()

	if err := r.site.ExchangeTabs(ctx, tabs, life, expectOthers); err != nil {
		return err
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	if r.shared != nil {
		r.shared = maps.Clone(tabs)
	}
	maps.DeleteFunc(tabs, func(tab string, _ int64) bool { return r.own[tab] != 0 })
	r.others = tabs
	r.nextSwap.Store(now.Add(swapEvery).Unix())
	return nil
}
