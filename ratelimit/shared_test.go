package ratelimit_test

import (
	"context"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/ratelimit"
)

func TestTwentyFirstInARowIsRefused(t *testing.T) {
	onEachEngine(t, func(t *testing.T, s shared) {
		l := s.instance(time.Now)
		wantAdmitted(t, l, reader, 20, 20)
		if wait, ok := l.Allow(t.Context(), reader); ok || wait <= 0 || wait > 30*time.Second {
			t.Errorf("got %v, %v, want a refusal for up to 30s", wait, ok)
		}
		hash, _ := s.HashAddress(t.Context(), reader)
		if ttl := s.TTL(t.Context(), "rate:tally:reactions:"+hash).Val(); ttl <= 0 || ttl > reactions.Period {
			t.Errorf("the key lives for %v, want up to %v", ttl, reactions.Period)
		}
	})
}

func TestEachFurtherInstanceAddsAtMostAFifth(t *testing.T) {
	onEachEngine(t, func(t *testing.T, s shared) {
		wantAdmitted(t, s.instance(time.Now), netip.MustParseAddr("2001:db8::1"), 50, 20)
		wantAdmitted(t, s.instance(time.Now), netip.MustParseAddr("2001:db8::2"), 50, 4)

		a, b := s.instance(time.Now), s.instance(time.Now)
		total := 0
		for range 50 {
			total += admitted(t, a, reader, 1) + admitted(t, b, reader, 1)
		}
		if total != 20 {
			t.Errorf("two instances taking turns admitted %d, want 20", total)
		}
	})
}

func TestLimitBelowFiveHasNoFreeRequests(t *testing.T) {
	onEachEngine(t, func(t *testing.T, s shared) {
		for _, want := range []int{1, 0} {
			l := ratelimit.NewShared("one", ratelimit.Limit{Count: 1, Period: time.Hour}, s, time.Now)
			wantAdmitted(t, l, reader, 5, want)
		}
	})
}

func TestConcurrentRequestsGetExactlyTheBudget(t *testing.T) {
	onEachEngine(t, func(t *testing.T, s shared) {
		l := s.instance(time.Now)
		var total atomic.Int64
		var requests sync.WaitGroup
		for range 50 {
			requests.Go(func() { total.Add(int64(admitted(t, l, reader, 4))) })
		}
		requests.Wait()
		if total.Load() != 20 {
			t.Errorf("admitted %d, want 20", total.Load())
		}
	})
}

func TestSharedRefusalSpendsNothing(t *testing.T) {
	onEachEngine(t, func(t *testing.T, s shared) {
		var c clock
		l := s.instance(c.now)
		wantAdmitted(t, s.instance(time.Now), reader, 20, 20)
		wantAdmitted(t, l, reader, 50, 4)
		s.FlushAll(t.Context())
		wantAdmitted(t, l, reader, 1, 0)
		c.advance(30 * time.Second)
		wantAdmitted(t, l, reader, 50, 17) // four were spent, and one has come back
	})
}

func TestDebtDrainsWithTime(t *testing.T) {
	onEachEngine(t, func(t *testing.T, s shared) {
		var c clock
		l := s.instance(c.now)
		for range 10 {
			wantAdmitted(t, l, reader, 4, 4)
			c.advance(reactions.Period)
		}
		wantAdmitted(t, l, reader, 50, 20)
	})
}

func TestCommandsSpent(t *testing.T) {
	server, s := startRedis(t)
	var c clock
	first, second := s.instance(c.now), s.instance(c.now)
	costs := func(what string, want testenv.Commands, work func()) {
		t.Helper()
		if diff := cmp.Diff(want, server.CommandsDuring(work)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", what, diff)
		}
	}
	nothing := testenv.Commands{}

	costs("an honest reader", nothing, func() {
		for range 10 {
			c.advance(reactions.Period)
			wantAdmitted(t, first, reader, 4, 4)
		}
	})
	wantAdmitted(t, first, reader, 1, 1) // loads the script
	costs("a request past the fifth", testenv.Commands{"evalsha": 1, "time": 1, "get": 1, "set": 1}, func() {
		wantAdmitted(t, first, reader, 1, 1)
	})
	wantAdmitted(t, first, reader, 14, 14)
	costs("a flood", nothing, func() { wantAdmitted(t, first, reader, 1000, 0) })
	wantAdmitted(t, second, reader, 5, 4)
	costs("a flood that Redis refused", nothing, func() { wantAdmitted(t, second, reader, 1000, 0) })
}

func TestInstanceHoldsTheLimitAloneWhileRedisIsDown(t *testing.T) {
	server, s := startRedis(t)
	server.Kill()
	wantAdmitted(t, s.instance(new(clock).now), reader, 50, 20)
}

// hung never gets as far as a hash.
type hung struct{ shared }

func (hung) HashAddress(ctx context.Context, _ netip.Addr) (string, error) {
	<-ctx.Done()
	return "", ctx.Err()
}

func TestHungRedisDelaysEachRequestBrieflyAndNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := ratelimit.NewShared("hung", reactions, hung{}, time.Now)
		start := time.Now()
		var requests sync.WaitGroup
		for range 20 {
			requests.Go(func() {
				if admitted(t, l, reader, 1) != 1 {
					t.Error("a request within the limit was refused")
				}
			})
		}
		requests.Wait()
		if waited := time.Since(start); waited != 350*time.Millisecond {
			t.Errorf("waited %v, want 350ms", waited)
		}
		wantAdmitted(t, l, reader, 1, 0)
	})
}

// strict is a server that rejects redis.replicate_commands().
type strict struct{ shared }

func (s strict) Once(ctx context.Context, fn func(context.Context, redis.Cmdable) error) error {
	return fn(ctx, s)
}

func (s strict) Eval(ctx context.Context, source string, keys []string, args ...any) *redis.Cmd {
	return s.Client.Eval(ctx, strings.ReplaceAll(source, "redis.replicate_commands", "error"), keys, args...)
}

func TestLimitIsSharedOnAServerWithoutReplicateCommands(t *testing.T) {
	onEachEngine(t, func(t *testing.T, s shared) {
		for _, want := range []int{20, 4} {
			wantAdmitted(t, ratelimit.NewShared("strict", reactions, strict{s}, time.Now), reader, 50, want)
		}
	})
}
