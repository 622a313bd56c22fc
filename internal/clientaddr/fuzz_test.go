package clientaddr_test

import (
	"net/netip"
	"testing"

	"github.com/tally/tally/internal/clientaddr"
)

func FuzzForgedHeadersNeverMoveTheClient(f *testing.F) {
	for _, seed := range []string{"", ",", forged, forged + ":80, " + proxy, "[fe80::1%eth0]:443", "::ffff:" + forged, "unknown"} {
		f.Add(seed, seed)
	}
	trusted := clientaddr.Ranges{netip.MustParsePrefix("10.0.0.0/8")}
	plain, onFly := clientaddr.Resolver{Trusted: trusted}, clientaddr.Resolver{Trusted: trusted, OnFly: true}
	f.Fuzz(func(t *testing.T, fly, hops string) {
		check := func(route string, r clientaddr.Resolver, peer, fly, hops string) {
			got, _ := r.Client(netip.MustParseAddr(peer), clientaddr.Headers{FlyClientIP: fly, ForwardedFor: hops})
			if got.String() != reader {
				t.Errorf("%s: the client is %v", route, got)
			}
		}
		check("direct", plain, reader, fly, hops)
		check("behind a proxy", plain, proxy, fly, hops+", "+reader)
		check("on Fly", onFly, proxy, reader, hops+", "+flyApp)
		check("on Fly behind a proxy", onFly, proxy, proxy, hops+", "+reader+", "+flyApp)

		// Whatever a trusted hop says, a reader has one spelling, and so one limit.
		got, _ := onFly.Client(netip.MustParseAddr(proxy), clientaddr.Headers{FlyClientIP: fly, ForwardedFor: hops})
		if !got.IsValid() || got.Is4In6() || got.Zone() != "" {
			t.Errorf("the client is %v", got)
		}
	})
}

func FuzzARangeHoldsItsOwnAddress(f *testing.F) {
	for _, seed := range []string{reader, "10.1.2.3/8,cloudflare", "::ffff:10.0.0.0/104", "::ffff:0:0/95", "fe80::1%eth0 ::/0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, list string) {
		var ranges clientaddr.Ranges
		if ranges.UnmarshalText([]byte(list)) != nil {
			return
		}
		for _, prefix := range ranges {
			if !(clientaddr.Ranges{prefix}).Contains(prefix.Addr()) {
				t.Errorf("%v does not hold %v", prefix, prefix.Addr())
			}
		}
	})
}
