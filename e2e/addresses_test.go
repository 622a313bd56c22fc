package e2e

import (
	"strings"
	"testing"
)

// behindProxy lets a test play many readers, through X-Forwarded-For.
var behindProxy = settings{"TALLY_TRUSTED_PROXIES": "127.0.0.1"}

func TestWhoSharesABudget(t *testing.T) {
	t.Parallel()
	const (
		ann, bob   = "198.51.100.1", "198.51.100.2"
		flyApp     = "192.0.2.1"    // Fly appends the app's own address
		cloudflare = "173.245.48.1" // in its published ranges
	)
	type caller struct{ forwardedFor, flyClient string }
	for name, test := range map[string]struct {
		proxies, flyAppName  string
		first, same, another caller
	}{
		"behind a proxy, the last hop": {
			proxies: "127.0.0.1",
			first:   caller{ann, ""}, same: caller{bob + ", " + ann, bob}, another: caller{bob, ""},
		},
		"behind two, the nearest untrusted hop": {
			proxies: "127.0.0.1,10.0.0.0/8",
			first:   caller{ann + ", 10.0.0.1", ""}, same: caller{bob + ", " + ann + ", 10.0.0.2", ""}, another: caller{bob + ", 10.0.0.1", ""},
		},
		"IPv6 by /64": {
			proxies: "127.0.0.1",
			first:   caller{"2001:db8:0:1::1", ""}, same: caller{"2001:db8:0:1:ffff::2", ""}, another: caller{"2001:db8:0:2::1", ""},
		},
		"IPv4 written as IPv6": {
			proxies: "127.0.0.1",
			first:   caller{ann, ""}, same: caller{"::ffff:" + ann, ""}, another: caller{"::ffff:" + bob, ""},
		},
		"on Fly": {
			flyAppName: "blog",
			first:      caller{ann + ", " + flyApp, ann}, same: caller{bob + ", " + ann + ", " + flyApp, ann}, another: caller{bob + ", " + flyApp, bob},
		},
		"on Fly behind Cloudflare, or around it": {
			proxies: "cloudflare", flyAppName: "blog",
			first:   caller{ann + ", " + cloudflare + ", " + flyApp, cloudflare},
			same:    caller{bob + ", " + ann + ", " + flyApp, ann},
			another: caller{bob + ", " + cloudflare + ", " + flyApp, cloudflare},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c, _ := serve(t, settings{"TALLY_TRUSTED_PROXIES": test.proxies, "FLY_APP_NAME": test.flyAppName, "TALLY_REACTION_LIMIT": "1/1h"})
			like := func(from caller) answer {
				return c.proxying(from.forwardedFor).with("Fly-Client-IP", from.flyClient).react("/a/", "like", 1, "")
			}
			like(test.first).counts()
			like(test.same).refuses(429, "rate_limited")
			like(test.another).counts()
		})
	}
}

func TestANamedHeaderTellsReadersApart(t *testing.T) {
	t.Parallel()
	const ann, bob = "198.51.100.1", "198.51.100.2"
	for _, header := range []string{"cf-connecting-ip", "X-Real-IP", "X-Forwarded-For"} {
		t.Run(header, func(t *testing.T) {
			t.Parallel()
			c, _ := serve(t, settings{"TALLY_CLIENT_IP_HEADER": header, "TALLY_REACTION_LIMIT": "1/1h"})
			c.with(header, ann).react("/a/", "like", 1, "").counts()
			c.proxying(bob).with(header, bob+", "+ann).react("/a/", "like", 1, "").refuses(429, "rate_limited")
			c.with(header, bob).react("/a/", "like", 1, "").counts()
			omits(t, c.tally.Log(), "not trusted")
		})
	}
}

func TestLogSaysOnceThatAProxyIsNotTrusted(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, nil)
	c.view("/a/", "ann").counts()
	omits(t, c.tally.Log(), "TALLY_TRUSTED_PROXIES")
	for i := range 3 {
		c.proxying(address(i)).react("/a/", "like", 1, "").counts()
	}
	if times := strings.Count(c.tally.Log(), "TALLY_TRUSTED_PROXIES"); times != 1 {
		t.Errorf("the log names the setting %d times, want once", times)
	}
}

func TestBlockedAddressesCannotWrite(t *testing.T) {
	t.Parallel()
	c, redis := serve(t, settings{"TALLY_TRUSTED_PROXIES": "127.0.0.1", "TALLY_BLOCKED": "198.51.100.7,203.0.113.0/24,2001:db8:bad::/48"})
	c.proxying("198.51.100.8").view("/a/", "ann").counts()
	changesNothing(t, redis, func() {
		for _, blocked := range []string{"198.51.100.7", "203.0.113.200", "2001:db8:bad:1::1"} {
			c.proxying(blocked).view("/a/", "bob").refuses(403, "blocked")
			c.proxying(blocked).react("/a/", "like", 1, "bob").refuses(403, "blocked")
		}
	})
}
