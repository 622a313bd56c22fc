package archive

import (
	"errors"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/internal/testenv/sqltest"
)

// follow returns a tick that waits until the one before has been dealt with, and a stop that returns the log.
func (b *blog) follow() (tick func(), stop func() string) {
	ticks := make(chan time.Time)
	stopFollowing := b.follower.Start(ticks)
	return func() { ticks <- b.Store.Now() }, func() string {
		stopFollowing()
		return b.log.String()
	}
}

func TestAnIdleInstanceSendsNothing(t *testing.T) {
	t.Parallel()
	b := newBlog(t, sqltest.SQLite(t))
	commands := b.redis.CommandsDuring(func() {
		tick, stop := b.follow()
		tick()
		tick()
		stop()
	})
	if commands.Total() != 0 {
		t.Errorf("sent Redis %v", commands)
	}
	if _, err := os.Stat(strings.TrimPrefix(b.URL, "sqlite:")); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the database was opened: %v", err)
	}
}

func TestAFailureIsLoggedOnceAndTheChangesWait(t *testing.T) {
	t.Parallel()
	b := newBlog(t, sqltest.SQLite(t))
	missing := filepath.Join(t.TempDir(), "missing")
	b.URL = "sqlite:" + filepath.Join(missing, "archive.db")
	b.view("/a/", 2)
	tick, stop := b.follow()
	for range 4 {
		tick()
	}
	b.must(os.Mkdir(missing, 0o700))
	if log := stop(); strings.Count(log, "is behind") != 1 || strings.Count(log, "caught up") != 1 {
		t.Errorf("want one failure and one recovery:\n%s", log)
	}
	b.redis.Do("FLUSHALL")
	b.restore()
	b.holds("/a/", "2 views, 1 visitors, 0 likes")
}

func TestCountingGoesOnWhileTheDatabaseIsLocked(t *testing.T) {
	onEach(t, func(b *blog) {
		b.view("/a/", 1)
		b.tick()
		lock, err := b.db.Begin()
		b.must(err)
		_, err = lock.Exec("UPDATE tally_sites SET views = views")
		b.must(err)

		b.view("/a/", 1)
		tick, stop := b.follow()
		tick()
		b.view("/a/", 20)
		b.holds("/a/", "22 views, 1 visitors, 0 likes")
		b.must(lock.Rollback())
		tick()
		tick()
		stop()
		b.archived(pages, "/a/ 22")
	})
}

func TestAHungDatabaseHoldsUpNeitherCountingNorShutdown(t *testing.T) {
	t.Parallel()
	b := newBlog(t, sqltest.SQLite(t))
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	b.must(err)
	defer silent.Close()
	b.URL = "postgres://tally@" + silent.Addr().String() + "/blog"
	b.view("/a/", 1)
	ticks := make(chan time.Time)
	stop := b.follower.Start(ticks)
	ticks <- time.Time{}
	conn, err := silent.Accept()
	b.must(err)
	defer conn.Close()

	b.view("/a/", 20)
	b.holds("/a/", "21 views, 1 visitors, 0 likes")
	stop()
}

func TestErrorsHoldNoPassword(t *testing.T) {
	onEach(t, func(b *blog) {
		switch scheme, _, _ := strings.Cut(b.URL, ":"); scheme {
		case "postgres":
			b.URL += "&password=hunter2&connect_timeout=hunter2"
		case "mysql":
			b.URL = strings.Replace(b.URL, "p%40ss%2Fw%3Ard", "hunter2", 1) + "?tls=hunter2"
		default:
			b.t.Skip("a file has no password")
		}
		if err := b.SyncCorrection(ctx, "default"); err == nil || strings.Contains(err.Error(), "hunter2") {
			b.t.Errorf("got %v, want an error without the password", err)
		}
	})
}

func TestALossIsLoggedOnceWithTheCommandThatMendsIt(t *testing.T) {
	t.Parallel()
	b := newBlog(t, sqltest.SQLite(t))
	b.view("/a/", 2)
	b.tick()
	b.redis.Do("FLUSHALL")
	b.view("/a/", 1)
	tick, stop := b.follow()
	for range 4 {
		tick()
	}
	b.restore()
	if log := stop(); strings.Count(log, "tally restore --archive") != 1 || strings.Count(log, "caught up") != 1 {
		t.Errorf("want one loss and one recovery:\n%s", log)
	}
}

func TestAQuietServerSyncsFourTimesAnHourAndABusyOneEachMinute(t *testing.T) {
	t.Parallel()
	b := newBlog(t, sqltest.SQLite(t))
	tick, stop := b.follow()
	defer stop()
	syncsInAnHour := func(viewsEach int) int {
		return b.redis.CommandsDuring(func() {
			for range 60 {
				b.view("/a/", viewsEach)
				b.elapsed.Add(60)
				tick()
				tick() // taken once the first has been dealt with, and finds nothing new
			}
		})["zscan"]
	}
	if first, quiet, busy := syncsInAnHour(1), syncsInAnHour(1), syncsInAnHour(manyWrites); first < promptSyncs || quiet != 4 || busy != 60 {
		t.Errorf("%d syncs in the first hour, %d in a quiet one and %d in a busy one", first, quiet, busy)
	}
}

func TestInstancesThatNeverSeeATickStillKeepTheArchive(t *testing.T) {
	t.Parallel()
	b := newBlog(t, sqltest.SQLite(t))
	for _, step := range []struct {
		minutes  int64
		archived int
	}{{0, 1}, {30, 1}, {31, 3}} {
		b.elapsed.Add(60 * step.minutes)
		instance := b.another()
		instance.view("/a/", 1)
		status, err := instance.site.Status(ctx)
		b.must(err)
		instance.follower.Wrote("default", 1, status.Mark)
		testenv.Eventually(t, "the sync", func() bool {
			var views int
			return b.db.QueryRow("SELECT views FROM tally_pages").Scan(&views) == nil && views == step.archived
		})
	}
}
