package ratelimit_test

import (
	"encoding/binary"
	"net/netip"
	"testing"
	"time"

	"github.com/tally/tally/ratelimit"
)

func TestBudgetComesBackOneRequestAtATime(t *testing.T) {
	var c clock
	l := ratelimit.NewLocal(reactions, c.now)
	wantAdmitted(t, l, reader, 100, 20)
	c.advance(10 * time.Second)
	if wait, ok := l.Allow(t.Context(), reader); ok || wait != 20*time.Second {
		t.Fatalf("got %v, %v, want a refusal for 20s", wait, ok)
	}
	c.advance(20 * time.Second)
	wantAdmitted(t, l, reader, 100, 1)
	c.advance(24 * time.Hour)
	wantAdmitted(t, l, reader, 100, 20)
}

func TestOneCustomerHasOneBudget(t *testing.T) {
	for _, tc := range []struct {
		first, second string
		left          int
	}{
		{"203.0.113.7", "203.0.113.8", 20},
		{"203.0.113.7", "::ffff:203.0.113.7", 0},
		{"::ffff:203.0.113.7", "::ffff:203.0.113.8", 20},
		{"2001:db8:0:1::1", "2001:db8:0:1:ffff::2", 0},
		{"2001:db8:0:1::1", "2001:db8:0:2::1", 20},
		{"fe80::1%eth0", "fe80::2%eth1", 0},
	} {
		l := ratelimit.NewLocal(reactions, new(clock).now)
		wantAdmitted(t, l, netip.MustParseAddr(tc.first), 20, 20)
		wantAdmitted(t, l, netip.MustParseAddr(tc.second), 20, tc.left)
	}
}

func TestBusyAddressStaysRefusedAmongManyOthers(t *testing.T) {
	l := ratelimit.NewLocal(reactions, new(clock).now)
	wantAdmitted(t, l, reader, 20, 20)
	for i := range uint32(70_000) {
		l.Allow(t.Context(), nthAddress(i))
		if i%1000 == 0 {
			wantAdmitted(t, l, reader, 1, 0)
		}
	}
}

func BenchmarkNewAddressEachRequest(b *testing.B) {
	l := ratelimit.NewLocal(reactions, time.Now)
	b.ReportAllocs()
	for i := uint32(0); b.Loop(); i++ {
		l.Allow(b.Context(), nthAddress(i))
	}
}

func nthAddress(n uint32) netip.Addr {
	var addr [4]byte
	binary.BigEndian.PutUint32(addr[:], n)
	return netip.AddrFrom4(addr)
}
