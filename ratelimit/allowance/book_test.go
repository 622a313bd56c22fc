package allowance

import (
	"fmt"
	"math/rand/v2"
	"net/netip"
	"testing"
	"time"
)

func newBook() *Book {
	return NewBook(1, nil, func() time.Time { return time.Date(2027, 3, 10, 12, 0, 0, 0, time.UTC) })
}

func nthAddress(n int) netip.Addr {
	return netip.AddrFrom4([4]byte{11, byte(n >> 16), byte(n >> 8), byte(n)})
}

// view is by a reader who cannot send a proof, and who makes two commands' worth of reads.
func (b *Book) view(addr netip.Addr, path string) bool {
	b.Charge(addr, 2)
	grant, verdict := b.Admit(Write{Addr: addr, Page: Page{Path: path}, Kind: View})
	if verdict == Granted {
		b.Settle(grant, Counted)
	}
	return verdict == Granted
}

func TestANewsDayLosesFewViewsEvenWithoutProofs(t *testing.T) {
	const views, carriers = 200_000, 50
	b, random, lost := newBook(), rand.New(rand.NewPCG(1, 2)), 0
	posts := rand.NewZipf(random, 1.2, 1, 299)
	for n := range views {
		addr := nthAddress(carriers + n)
		if n%3 == 0 {
			addr = nthAddress(random.IntN(carriers))
		}
		if !b.view(addr, fmt.Sprint("/", posts.Uint64())) {
			lost++
		}
	}
	if t.Logf("lost %d", lost); lost >= views/200 || b.IsConcentrated() {
		t.Errorf("lost %d views; concentrated is %v", lost, b.IsConcentrated())
	}
}

func TestAScriptGetsOneFiftiethOfABusyPageAmidAFloodOfAddresses(t *testing.T) {
	const views = 300_000
	b, script, counted := newBook(), netip.MustParseAddr("203.0.113.7"), 0
	for n := range views {
		if b.view(nthAddress(n), "/a/"); n%20 == 0 {
			if grant, verdict := b.Admit(Write{Addr: script, Page: Page{Path: "/a/"}, Kind: View}); verdict == Granted {
				b.Settle(grant, Counted)
				counted++
			}
		}
	}
	if want := views / 50; counted < want-2 || counted > want {
		t.Errorf("it got %d views, want %d", counted, want)
	}
}

func TestAFewAddressesWithMostOfTheTrafficAreToldOfOnce(t *testing.T) {
	b, told := newBook(), 0
	b.OnConcentrated = func() { told++ }
	for n := range 1000 {
		if b.view(nthAddress(n), "/a/"); b.IsConcentrated() {
			t.Fatalf("after %d readers", n+1)
		}
	}
	for n := range 3000 {
		b.view(netip.AddrFrom4([4]byte{10, 0, 0, byte(n % 3)}), "/a/")
	}
	if !b.IsConcentrated() || told != 1 {
		t.Errorf("concentrated is %v, told %d times", b.IsConcentrated(), told)
	}
}

func TestManyAddressesCannotRaiseTheirOwnShare(t *testing.T) {
	const addresses = 500
	b, onOnePage, onAll := newBook(), 0, 0
	for round := range 400 {
		for n := range addresses {
			if round < 40 && b.view(nthAddress(n), "/a/") {
				onOnePage++
			} else if b.view(nthAddress(n), fmt.Sprint("/", round%40)) {
				onAll++
			}
		}
	}
	if onOnePage != 10*addresses || onOnePage+onAll != 300*addresses {
		t.Errorf("they got %d views of one page, and %d of others", onOnePage, onAll)
	}
}

func TestAPagesViewsDoNotRaiseItsReaders(t *testing.T) {
	b, granted := newBook(), 0
	for n := range 4000 {
		b.view(nthAddress(n), "/a/")
	}
	for range 20 {
		if _, verdict := b.Admit(Write{Addr: nthAddress(0), Page: Page{Path: "/a/"}, Kind: Reaction}); verdict == Granted {
			granted++
		}
	}
	if granted != 5 {
		t.Errorf("%d readers were granted", granted)
	}
}
