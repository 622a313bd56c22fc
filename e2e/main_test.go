// Package e2e tests the built program from outside, on a real Redis.
package e2e

import (
	"fmt"
	"maps"
	"strings"
	"sync"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

type settings = testenv.Settings

const apiKey = "k3y-0f-the-owners-own-server-7d1c9e42"

// serve starts an instance on an empty Redis of its own.
func serve(t *testing.T, given settings) (client, *testenv.Redis) {
	t.Helper()
	redis := testenv.StartRedis(t)
	return serveFrom(t, redis.URL(), given), redis
}

// serveFrom starts an instance on a Redis that others may share.
func serveFrom(t *testing.T, redisURL string, given settings) client {
	t.Helper()
	all := settings{"REDIS_URL": redisURL}
	maps.Copy(all, given)
	return connect(t, testenv.StartTally(t, all, "serve"))
}

// address is the nth reader's, from the range that is set aside for benchmarks.
func address(n int) string { return fmt.Sprintf("198.18.%d.%d", n/256, n%256) }

// numbered returns n names, made from a format with one %d.
func numbered(format string, n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = fmt.Sprintf(format, i)
	}
	return names
}

var zoneAtNoon = testenv.ZoneAtNoon

const crowd = 100

// concurrently does the jobs 0 to n-1, a crowd at a time, and gives up once the test has failed.
func concurrently(t *testing.T, n int, job func(i int)) {
	var workers sync.WaitGroup
	for first := range crowd {
		workers.Go(func() {
			for i := first; i < n && !t.Failed(); i += crowd {
				job(i)
			}
		})
	}
	workers.Wait()
}

func mentions(t *testing.T, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("%q is missing from:\n%s", word, text)
		}
	}
}

func omits(t *testing.T, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if strings.Contains(text, word) {
			t.Errorf("%q shows in:\n%q", word, text)
		}
	}
}
