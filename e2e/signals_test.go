//go:build unix

package e2e

import (
	"net"
	"os"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

func TestServiceResumesAfterRedisHung(t *testing.T) {
	t.Parallel()
	c, redis := serve(t, nil)
	c.view("/a/", "ann").counts()
	redis.Signal(syscall.SIGSTOP)
	wantUnavailable(t, c)

	redis.Signal(syscall.SIGCONT)
	awaitReady(t, c)
	c.view("/a/", "bob").shows(object{"views": 2, "uniques": 2})
}

func TestShutdownFinishesRequestsInFlight(t *testing.T) {
	t.Parallel()
	for _, signal := range []os.Signal{syscall.SIGTERM, syscall.SIGINT} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			c, m := serveMetered(t, 0, nil)
			var inFlight sync.WaitGroup
			m.relay.gate.Lock()
			m.relay.trips.Store(0)
			inFlight.Go(func() { c.view("/a/", "bob").counts() })
			inFlight.Go(func() { c.react("/a/", "like", 1, "bob").counts() })
			testenv.Eventually(t, "both to wait on Redis", func() bool { return m.relay.trips.Load() >= 2 })

			c.tally.Signal(signal)
			testenv.Eventually(t, "the port to close", func() bool {
				conn, err := net.Dial("tcp", strings.TrimPrefix(c.tally.URL, "http://"))
				return err != nil || conn.Close() != nil
			})
			m.relay.gate.Unlock()
			inFlight.Wait()
			if code := c.tally.Wait(); code != 0 {
				t.Errorf("exit code %d, want 0", code)
			}

			c.tally.Start()
			c.view("/a/", "bob").shows(object{"views": 2, "reactions": kinds(object{"like": 2})})
		})
	}
}

func TestLocalKeepsItsLastWritesOnShutdown(t *testing.T) {
	t.Parallel()
	survivesRestart(t, func(tally *testenv.Tally) {
		tally.Signal(syscall.SIGINT)
		if code := tally.Wait(); code != 0 {
			t.Errorf("exit code %d, want 0", code)
		}
	})
}
