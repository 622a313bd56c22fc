package e2e

import (
	"os"
	"testing"
	"time"

	"github.com/tally/tally/internal/testenv"
)

// survivesRestart checks that `tally local` carries on after stop as if nothing had happened.
func survivesRestart(t *testing.T, stop func(*testenv.Tally)) {
	t.Helper()
	c := connect(t, testenv.StartTally(t, settings{"TALLY_DATA_DIR": t.TempDir()}, "local"))
	c.view("/a/", "ann").counts()
	c.view("/a/", "bob").counts()
	c.react("/a/", "like", 1, "ann").counts()

	stop(c.tally)
	c.tally.Start()

	c.get("/top").shows(ranking(rank{"/a/", 2}))
	c.view("/a/", "ann").shows(object{"reason": "repeat", "views": 2, "uniques": 2, "reactions": kinds(object{"like": 1})})
	c.view("/b/", "ann").shows(object{"sitePv": 3, "siteUv": 2})
	c.view("/a/", "cy").shows(object{"views": 3, "uniques": 3, "siteUv": 3})
	c.react("/a/", "like", -1, "ann").shows(object{"counted": true, "reactions": kinds(nil)})
}

func TestLocalLosesOnlyItsLastSecondToAKill(t *testing.T) {
	t.Parallel()
	survivesRestart(t, func(tally *testenv.Tally) {
		time.Sleep(2 * time.Second) // the promised second, and one for a busy machine
		tally.Signal(os.Kill)
		tally.Wait()
	})
}

func TestLocalCountsLocalhostPagesAndIgnoresRedisSettings(t *testing.T) {
	t.Parallel()
	redis := testenv.StartRedis(t)
	changesNothing(t, redis, func() {
		page := connect(t, testenv.StartTally(t, settings{"REDIS_URL": redis.URL()}, "local")).onPage("http://localhost:4000")
		page.view("/a/", "ann").counts()
		page.react("/a/", "like", 1, "ann").counts()
	})
}
