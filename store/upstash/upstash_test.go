package upstash

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/internal/testenv/upstashtest"
)

// connect sets a client up as the store does: it sends nothing twice.
func connect(t *testing.T, url, token string) *redis.Client {
	client := redis.NewClient(&redis.Options{
		Dialer: Dialer(url, token), MaxRetries: -1, DialerRetries: 1, ContextTimeoutEnabled: true,
	})
	t.Cleanup(func() { client.Close() })
	return client
}

func startStandIn(t *testing.T) (*upstashtest.Server, *redis.Client) {
	server := upstashtest.Start(t, testenv.StartRedis(t).Addr)
	return server, connect(t, server.URL, server.Token)
}

func isRedisError(err error) bool {
	_, ok := errors.AsType[redis.Error](err)
	return ok
}

func wantRedisError(t *testing.T, err error, text string) {
	t.Helper()
	if !isRedisError(err) || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want a Redis error with %q", err, text)
	}
}

func TestPipelineIsOneRequestAndGivesWhatRedisGives(t *testing.T) {
	t.Parallel()
	run := func(client *redis.Client) (replies []string) {
		pipeline := client.Pipeline()
		for _, command := range [][]any{
			{"SET", "text", "Żółć <&> \x00\r\n\u2028🎉"},
			{"GET", "text"},
			{"INCR", "text"},
			{"GET", "missing"},
			{"INCRBY", "n", int64(math.MaxInt64)},
			{"ECHO", ""},
			{"ECHO", "OK"},
			{"HGETALL", "missing"},
			{"EVAL", `return {1, {'\255\0', false}, {}}`, 0},
		} {
			pipeline.Do(t.Context(), command...)
		}
		for range 5000 {
			pipeline.Incr(t.Context(), "long")
		}
		commands, _ := pipeline.Exec(t.Context())
		for _, command := range commands {
			replies = append(replies, command.String())
		}
		return replies
	}
	server, client := startStandIn(t)
	direct := redis.NewClient(&redis.Options{Addr: testenv.StartRedis(t).Addr, Protocol: 2})
	defer direct.Close()
	if diff := cmp.Diff(run(direct), run(client)); diff != "" {
		t.Errorf("-direct +REST:\n%s", diff)
	}
	if server.Requests() != 1 {
		t.Errorf("%d requests, want 1", server.Requests())
	}
}

func TestUnknownScriptIsSentInFullOnce(t *testing.T) {
	t.Parallel()
	server, client := startStandIn(t)
	script := redis.NewScript("return redis.call('INCR', KEYS[1])")
	for want := 1; want <= 2; want++ {
		if got, err := script.Run(t.Context(), client, []string{"n"}).Int(); got != want {
			t.Fatalf("got %d, %v; want %d", got, err, want)
		}
	}
	if server.Requests() != 3 {
		t.Errorf("%d requests, want EVALSHA, EVAL and EVALSHA", server.Requests())
	}
}

func TestWhatRESTCannotCarryIsRefusedUnsent(t *testing.T) {
	t.Parallel()
	server, client := startStandIn(t)
	wantRedisError(t, client.Set(t.Context(), "k", "\xff", 0).Err(), "not UTF-8")
	transaction := client.TxPipeline()
	transaction.Incr(t.Context(), "n")
	_, err := transaction.Exec(t.Context())
	wantRedisError(t, err, "MULTI is not available")
	if err := client.Ping(t.Context()).Err(); err != nil || server.Requests() != 1 {
		t.Errorf("PING gave %v after %d requests, want only its own", err, server.Requests())
	}
}

func TestUpstashRefusalsAreRedisErrors(t *testing.T) {
	t.Parallel()
	server, client := startStandIn(t)
	ctx := t.Context()
	wantRedisError(t, connect(t, server.URL, "mistyped").Ping(ctx).Err(), "WRONGPASS")
	wantRedisError(t, client.Set(ctx, "k", strings.Repeat("x", 10<<20), 0).Err(), "max request size exceeded")

	server.FailWith("ERR max requests limit exceeded. Limit: 500000")
	pipeline := client.Pipeline()
	first, second := pipeline.Incr(ctx, "n"), pipeline.Get(ctx, "n")
	_, _ = pipeline.Exec(ctx)
	wantRedisError(t, first.Err(), "max requests limit exceeded")
	wantRedisError(t, second.Err(), "max requests limit exceeded")
	if err := client.Ping(ctx).Err(); err != nil {
		t.Errorf("PING on a spent quota: %v", err)
	}
	server.FailWith("")
	if n, err := client.Incr(ctx, "n").Result(); n != 1 {
		t.Errorf("got %d, %v; want 1", n, err)
	}
}

func TestSwappedSettingsAreExplainedWithoutTheToken(t *testing.T) {
	t.Parallel()
	_, err := Dialer(token, "http://127.0.0.1")(t.Context(), "", "")
	if err == nil || !strings.Contains(err.Error(), "should look like") || strings.Contains(err.Error(), token) {
		t.Errorf("got %v", err)
	}
}
