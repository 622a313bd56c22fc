//go:build unix

package e2e

import (
	"syscall"
	"testing"

	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/internal/testenv/sqltest"
)

func TestArchiveIsWrittenAtShutdownAndRebuildsAnEmptiedRedis(t *testing.T) {
	t.Parallel()
	redis := testenv.StartRedis(t)
	given := settings{"REDIS_URL": redis.URL(), "TALLY_ARCHIVE_URL": sqltest.Postgres(t).URL}
	c := serveFrom(t, redis.URL(), given)
	c.view("/a/", "ann").counts()
	c.view("/a/", "bob").counts()
	c.react("/a/", "like", 1, "ann").counts()
	c.tally.Signal(syscall.SIGTERM)
	if code := c.tally.Wait(); code != 0 {
		t.Errorf("exit code %d, want 0", code)
	}

	redis.Do("FLUSHALL")
	c.tally.Start()
	c.view("/a/", "cat").shows(object{"views": 1})
	restore := testenv.NewTally(t, given, "restore", "--archive")
	if code := restore.Run(); code != 0 {
		t.Fatalf("exit code %d, want 0", code)
	}
	mentions(t, restore.Output(), "got back 2 views")
	c.view("/a/", "dan").shows(object{"views": 4, "uniques": 4, "reactions": kinds(object{"like": 1})})
}
