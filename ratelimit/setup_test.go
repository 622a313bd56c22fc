package ratelimit_test

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/netip"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/ratelimit"
	"github.com/tally/tally/store/embedded"
)

var (
	reactions = ratelimit.Limit{Count: 20, Period: 10 * time.Minute}
	reader    = netip.MustParseAddr("203.0.113.7")
)

type clock struct{ time.Time }

func (c *clock) now() time.Time          { return c.Time }
func (c *clock) advance(d time.Duration) { c.Time = c.Add(d) }

// shared is the plainest ratelimit.Shared.
type shared struct{ *redis.Client }

func (shared) HashAddress(_ context.Context, addr netip.Addr) (string, error) {
	return fmt.Sprintf("%.8x", sha256.Sum256(addr.AsSlice())), nil
}

func (s shared) Once(ctx context.Context, fn func(context.Context, redis.Cmdable) error) error {
	return fn(ctx, s.Client)
}

func (s shared) instance(now func() time.Time) *ratelimit.Limiter {
	return ratelimit.NewShared("tally:reactions", reactions, s, now)
}

func connect(t *testing.T, options *redis.Options) shared {
	options.Protocol, options.DisableIdentity, options.ContextTimeoutEnabled = 2, true, true
	options.MaxRetries, options.DialerRetries, options.DialerRetryTimeout = -1, 1, time.Millisecond
	client := redis.NewClient(options)
	t.Cleanup(func() { client.Close() })
	return shared{client}
}

func startRedis(t *testing.T) (*testenv.Redis, shared) {
	server := testenv.StartRedis(t)
	return server, connect(t, &redis.Options{Addr: server.Addr})
}

func onEachEngine(t *testing.T, test func(*testing.T, shared)) {
	t.Run("redis", func(t *testing.T) {
		_, s := startRedis(t)
		test(t, s)
	})
	t.Run("embedded", func(t *testing.T) {
		engine, err := embedded.Open("")
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { engine.Close() })
		test(t, connect(t, &redis.Options{Dialer: engine.Dial}))
	})
}

func admitted(t *testing.T, l *ratelimit.Limiter, addr netip.Addr, tries int) (n int) {
	for range tries {
		if _, ok := l.Allow(t.Context(), addr); ok {
			n++
		}
	}
	return n
}

func wantAdmitted(t *testing.T, l *ratelimit.Limiter, addr netip.Addr, tries, want int) {
	t.Helper()
	if got := admitted(t, l, addr, tries); got != want {
		t.Fatalf("%d of %d requests from %v were admitted, want %d", got, tries, addr, want)
	}
}
