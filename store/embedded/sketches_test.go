package embedded_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/internal/testenv"
)

func TestHyperLogLogsAgreeWithRedisAndMoveBothWays(t *testing.T) {
	server := testenv.StartRedis(t).Client
	_, engine := open(t, "")
	both := func(command ...any) {
		t.Helper()
		want(t, engine, reply(t, server, command...), command...)
	}
	// Of every length up to five words, for the hash's sake.
	visitor := func(n int) string { return strings.Repeat("\xe9", n%37) + strconv.Itoa(n) }

	for n := 0; n < 50_000; {
		// One at a time shows each changed flag; the steps then grow with the count.
		both("PFADD", "own", visitor(n))
		both("PFADD", "own", visitor(n/2))
		step := []any{"PFADD", "own"}
		for end := min(n+1+n/50, 50_000); n < end; n++ {
			step = append(step, visitor(n))
		}
		both(step...)

		count := reply(t, server, "PFCOUNT", "own")
		want(t, engine, count, "PFCOUNT", "own")
		for from, to := range map[*redis.Client]*redis.Client{server: engine, engine: server} {
			want(t, to, "OK", "SET", "moved", reply(t, from, "GET", "own"))
			want(t, to, count, "PFCOUNT", "moved")
			want(t, to, count, "PFCOUNT", "moved", "own")
		}
		both("PFADD", "moved", visitor(n))
		both("PFCOUNT", "moved")
	}
}
