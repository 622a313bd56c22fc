package clientaddr_test

import (
	"net/netip"
	"testing"

	"github.com/tally/tally/internal/clientaddr"
)

const (
	reader = "203.0.113.7"
	forged = "198.51.100.1"
	flyApp = "192.0.2.1"
	edge   = "104.16.0.1" // in Cloudflare's ranges
	proxy  = "10.0.0.1"
)

func TestTheClientIsTheNearestUntrustedHop(t *testing.T) {
	for name, tt := range map[string]struct {
		onFly                                         bool
		trusted, peer, named, fly, forwardedFor, want string
		warns                                         bool
	}{
		"direct":                  {peer: "::ffff:" + reader, want: reader},
		"forged headers":          {peer: reader, fly: forged, forwardedFor: forged, want: reader},
		"private peer":            {peer: proxy, want: proxy},
		"untrusted proxy":         {peer: proxy, forwardedFor: reader, want: proxy, warns: true},
		"two proxies":             {trusted: "10.0.0.0/8", peer: proxy, fly: forged, forwardedFor: forged + "," + reader + ", 10.0.0.2", want: reader},
		"hop with a port":         {trusted: proxy, peer: proxy, forwardedFor: reader + ":5000", want: reader},
		"IPv6 hop with a port":    {trusted: "fe80::/10", peer: "fe80::1%eth0", forwardedFor: "[2001:db8::1]:443", want: "2001:db8::1"},
		"mapped range":            {trusted: "::ffff:10.0.0.0/104", peer: proxy, forwardedFor: reader, want: reader},
		"junk hop":                {trusted: proxy, peer: proxy, forwardedFor: forged + ", unknown", want: proxy},
		"named header":            {peer: proxy, named: reader, forwardedFor: forged, want: reader},
		"named list":              {peer: proxy, named: forged + ", " + reader, want: reader},
		"named list, two proxies": {trusted: "cloudflare", peer: proxy, named: forged + "," + reader + "," + edge, want: reader},
		"named header missing":    {peer: proxy, named: "unknown", forwardedFor: forged, want: proxy, warns: true},
		"Fly":                     {onFly: true, peer: proxy, fly: reader, forwardedFor: forged + "," + reader + "," + flyApp, want: reader},
		"Fly's private network":   {onFly: true, peer: "fdaa::2", want: "fdaa::2"},
		"Cloudflare, then Fly":    {onFly: true, trusted: "Cloudflare", peer: proxy, fly: edge, forwardedFor: forged + "," + reader + "," + edge + "," + flyApp, want: reader},
		"around Cloudflare":       {onFly: true, trusted: "cloudflare", peer: proxy, fly: reader, forwardedFor: forged + "," + edge + "," + reader + "," + flyApp, want: reader},
	} {
		r := clientaddr.Resolver{OnFly: tt.onFly}
		if err := r.Trusted.UnmarshalText([]byte(tt.trusted)); err != nil {
			t.Fatal(err)
		}
		got, warns := r.Client(netip.MustParseAddr(tt.peer), clientaddr.Headers{Named: tt.named, FlyClientIP: tt.fly, ForwardedFor: tt.forwardedFor})
		if got.String() != tt.want || warns != tt.warns {
			t.Errorf("%s: got %v, %v; want %s, %v", name, got, warns, tt.want, tt.warns)
		}
	}
}

func TestMalformedRangesAreRefused(t *testing.T) {
	for _, text := range []string{"example.com", "10.0.0.0/33", "10.0.0.*", "10.0.0.1:80", "10.0.0.1,x"} {
		if err := new(clientaddr.Ranges).UnmarshalText([]byte(text)); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
