package allowance

import (
	"hash/maphash"
	"net/netip"
)

// Tabs knows how many of a site's open tabs each address has. It is for one goroutine at a time.
type Tabs struct {
	book    *Book
	holders map[string][]uint64 // each tab's networks, hashed
	held    map[uint64]int32
}

// NewTabs returns none.
func (b *Book) NewTabs() *Tabs { return &Tabs{b, map[string][]uint64{}, map[uint64]int32{}} }

// Open takes in a new tab, beside so many that are online, unless its address has enough.
func (t *Tabs) Open(tab string, addr netip.Addr, online int) bool {
	var holders []uint64
	for _, n := range t.book.networks(addr) {
		holder := maphash.Comparable(seed, n)
		if t.held[holder] >= max(scaled(openTabs, t.book.timesFor(n)), int32(online/busyShare)) {
			return false
		}
		holders = append(holders, holder)
	}
	for _, holder := range holders {
		t.held[holder]++
	}
	t.holders[tab] = holders
	return true
}

// Close forgets a tab.
func (t *Tabs) Close(tab string) {
	for _, holder := range t.holders[tab] {
		if t.held[holder]--; t.held[holder] == 0 {
			delete(t.held, holder)
		}
	}
	delete(t.holders, tab)
}
