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

// HasRoom reports whether an address may open one more, beside so many that are online.
func (t *Tabs) HasRoom(addr netip.Addr, online int) bool {
	for _, n := range t.book.networks(addr) {
		if t.held[maphash.Comparable(seed, n)] >= max(scaled(openTabs, t.book.timesFor(n)), int32(online/busyShare)) {
			return false
		}
	}
	return true
}

// Open takes in a new tab.
func (t *Tabs) Open(tab string, addr netip.Addr) {
	for _, n := range t.book.networks(addr) {
		holder := maphash.Comparable(seed, n)
		t.held[holder]++
		t.holders[tab] = append(t.holders[tab], holder)
	}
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
