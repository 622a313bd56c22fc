// Package allowance bounds what one address may add to the numbers in a UTC day, and what it may cost.
// docs/allowances.md has the figures and the reasons for them.
package allowance

import (
	"math"
	"net/netip"
)

// figures is an allowance.
type figures struct {
	pageViews, pageReaders    int32 // on one page; a reader is someone who reacts
	views, newPages, commands int32
}

var (
	withoutProof = figures{pageViews: 10, pageReaders: 5, views: 300, newPages: 50, commands: 4000}
	atMost       = figures{pageViews: 100, pageReaders: 50, views: 600, newPages: 200, commands: 8000}
)

const (
	openTabs = 50
	// commandsPerProof pays for the write, and for the reads that its reader makes.
	commandsPerProof = 20
	// On a busy site, where many readers share a carrier's address, one address may have one part in busyShare of the traffic.
	busyShare = 50
	// A customer of IPv6 gets a /64, and can often get a whole /48 for the asking. That has wideTimes the allowance.
	narrowBits, wideBits, wideTimes = 64, 48, 16
)

func scaled(figure int32, times float64) int32 {
	return int32(min(math.Ceil(float64(figure)*times), math.MaxInt32/2))
}

func (f figures) times(n float64) figures {
	return figures{scaled(f.pageViews, n), scaled(f.pageReaders, n), scaled(f.views, n), scaled(f.newPages, n), scaled(f.commands, n)}
}

// grown raises each figure to an address's share of the day's traffic, on the page and on all pages.
func (f figures) grown(pageTraffic, traffic int32) figures {
	ofPage, ofAll := pageTraffic/busyShare, traffic/busyShare
	return figures{
		max(f.pageViews, ofPage), max(f.pageReaders, ofPage),
		max(f.views, ofAll), max(f.newPages, ofAll), max(f.commands, ofAll*(withoutProof.commands/withoutProof.views)),
	}
}

// network is what has an allowance: an IPv4 address, or a /64 or a /48 of IPv6.
type network struct {
	addr   [16]byte
	isWide bool
}

// networksOf returns the narrower first.
func networksOf(addr netip.Addr) []network {
	if !addr.Is6() {
		return []network{{addr: addr.As16()}}
	}
	first := func(bits int) [16]byte { return netip.PrefixFrom(addr, bits).Masked().Addr().As16() }
	return []network{{addr: first(narrowBits)}, {first(wideBits), true}}
}

// name is for hashing.
func (n network) name() string {
	if n.isWide {
		return string(n.addr[:wideBits/8])
	}
	return string(n.addr[:])
}

// carrierRange is used inside carriers, hosts and VPNs. Like a private address, it never arrives from the internet.
var carrierRange = netip.MustParsePrefix("100.64.0.0/10")

func isPublic(addr netip.Addr) bool {
	return addr.IsGlobalUnicast() && !addr.IsPrivate() && !carrierRange.Contains(addr)
}
