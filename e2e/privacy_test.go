package e2e

import (
	"crypto/sha256"
	"fmt"
	"net"
	"net/http"
	"testing"
)

func TestNeitherRedisNorTheLogHoldsAReader(t *testing.T) {
	t.Parallel()
	const (
		ipv4, ipv6, named, blocked = "198.51.100.77", "2001:db8:77:88::99", "203.0.113.55", "192.0.2.66"
		agent, visitor, ticket     = "Mozilla/5.0 RareBrowser/7.3", "visitor-5f0c2a", "ticket-91be44"
	)
	c, redis := serve(t, settings{
		"TALLY_TRUSTED_PROXIES": "127.0.0.1", "TALLY_HOSTS": "blog.test", "TALLY_API_KEY": apiKey,
		"TALLY_BLOCKED": "192.0.2.0/24", "TALLY_VIEW_LIMIT": "5/1h", "TALLY_REACTION_LIMIT": "2/1h",
	})
	browser := c.onPage("https://blog.test").with("User-Agent", agent)
	for _, ip := range []string{ipv4, ipv6} {
		reader := browser.proxying(ip)
		reader.view("/a/", visitor).succeeds()
		reader.view("/a/", "").counts()
		reader.react("/a/", "like", 1, ticket).succeeds()
		reader.react("/a/", "love", 1, "").counts()
		reader.react("/a/", "clap", 1, ticket).refuses(429, "rate_limited")
		reader.send(http.MethodPost, "/view", `{"visitor":"`+visitor).refuses(400, "bad_request")
		reader.onPage("https://fork.test").view("/a/", visitor).refuses(403, "foreign_origin")
	}
	c.withKey().post("/view", object{"path": "/a/", "ip": named, "userAgent": agent}).counts()
	refusal := browser.proxying(blocked).view("/a/", visitor)
	refusal.refuses(403, "blocked")

	stored := fmt.Sprint(dump(t, redis))
	mentions(t, stored, "/a/")
	redis.Kill()
	browser.proxying(ipv4).view("/b/", visitor).refuses(503, "unavailable")

	traces := []string{"2001:db8", "RareBrowser", string(net.ParseIP(ipv4).To4()), string(net.ParseIP(ipv6)[:8])}
	for _, secret := range []string{ipv4, named, blocked, visitor, ticket, apiKey} {
		// A hash without a key can be undone by guessing.
		sum := sha256.Sum256([]byte(secret))
		traces = append(traces, secret, string(sum[:6]), fmt.Sprintf("%x", sum[:6]))
	}
	for _, text := range []string{stored, c.tally.Log(), c.tally.Output(), string(refusal.body)} {
		omits(t, text, traces...)
	}
}

func TestKeysMadeForAnAddressExpire(t *testing.T) {
	t.Parallel()
	c, redis := serve(t, settings{"TALLY_TRUSTED_PROXIES": "127.0.0.1", "TALLY_REACTION_LIMIT": "1/1h"})
	visit := func(reader client) map[string]string {
		reader.view("/a/", "").counts()
		reader.react("/a/", "like", 1, "").counts()
		return dump(t, redis)
	}
	before, after := visit(c.proxying(address(1))), visit(c.proxying(address(2)))
	for key := range after {
		if _, known := before[key]; !known && redis.Client.PTTL(t.Context(), key).Val() < 0 {
			t.Errorf("%q never expires", key)
		}
	}
	if len(after) == len(before) {
		t.Error("the second address made no key, so nothing was checked")
	}
}
