package e2e

import (
	"os"
	"path/filepath"
	"strings"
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

// breakSaving works for root too, whom no permission stops.
func (v vault) breakSaving() (mend func()) {
	obstacle := filepath.Join(v.settings["TALLY_DATA_DIR"], "tally.data.new")
	testenv.Eventually(v.t, "a moment between saves", func() bool { return os.Mkdir(obstacle, 0o700) == nil })
	return func() { must(v.t, os.Remove(obstacle)) }
}

func TestLocalRefusesWritesWhileItCannotSave(t *testing.T) {
	t.Parallel()
	v := localVault(t).with("TALLY_ADMIN_TOKEN", adminToken)
	c := v.serve()
	c.view("/a/", "ann").counts()
	mend := v.breakSaving()
	c.view("/a/", "bob") // the next save fails, be it this view's or the one before
	testenv.Eventually(t, "the log", func() bool { return strings.Contains(c.tally.Log(), "cannot be saved") })

	c.get("/readyz").refuses(503, "unavailable")
	c.view("/b/", "ann").refuses(503, "unavailable")
	c.react("/b/", "like", 1, "ann").refuses(503, "unavailable")
	for _, target := range []string{"/top", "/top?period=week", "/admin/api/export"} {
		mentions(t, string(c.asOwner().get(target).body), `"/a/"`)
	}
	c.get("/readyz").refuses(503, "unavailable")
	mentions(t, string(c.asOwner().get("/admin/api/setup").body), `"fault"`, "tally.data.new", "make room on the disk")

	mend()
	testenv.Eventually(t, "a view to count", func() bool { return c.view("/b/", "ann").field("counted") == true })
	c.view("/b/", "bob").shows(object{"views": 2})
	c.get("/readyz").succeeds()
	omits(t, string(c.asOwner().get("/admin/api/setup").body), `"fault"`)
	if log := c.tally.Log(); strings.Count(log, "level=ERROR") != 1 || !strings.Contains(log, "make room on the disk") {
		t.Errorf("want one error, with its fix:\n%s", log)
	}
}

func TestLocalThatStartsUnableToSaveCountsNothing(t *testing.T) {
	t.Parallel()
	v := localVault(t)
	v.breakSaving()
	v.serve().view("/a/", "ann").refuses(503, "unavailable")
}

func TestLocalCommandsFailWhileNothingCanBeSaved(t *testing.T) {
	t.Parallel()
	for name, running := range map[string]bool{"running": true, "stopped": false} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			v := localVault(t).with("REDIS_URL", "not even a URL")
			v.restore(twoSites)
			backup, table := v.export(), v.save("path,views\n/new/,9\n")
			if running {
				v.serve()
			}
			mend := v.breakSaving()
			for _, args := range [][]string{
				{"import", table},
				{"restore", v.save(twoSites), "--replace"},
				{"set", "/a/", "1"},
				{"merge", "/a/", "/b/"},
				{"hide", "/a/"},
				{"delete", "/a/"},
			} {
				failed := v.exits(1, args...)
				mentions(t, failed.Log(), "nothing was changed", "tally.data.new", "fix: make room on the disk")
				if failed.Output() != "" {
					t.Errorf("%s printed %q", args, failed.Output())
				}
			}
			mentions(t, v.exits(1, "doctor").Output(), "fault", "tally.data.new", "fix: make room on the disk")
			mentions(t, v.exits(0, "top").Output(), "/a/")
			v.exits(0, "import", table, "--dry-run")
			v.holds(backup)

			mend()
			report := v.exits(0, "doctor").Output()
			mentions(t, report, "was saved", "a trial view")
			omits(t, report, "eviction", "persistence")
			v.holds(backup)
		})
	}
}

func TestLocalCommandsAreOnDiskWhenTheyEnd(t *testing.T) {
	t.Parallel()
	v := localVault(t)
	for says, args := range map[string][]string{
		"/imported/": {"import", v.save("path,views\n/imported/,9\n")},
		"/guide/":    {"restore", v.save(twoSites), "--site", "docs"},
		"/set/":      {"set", "/set/", "4"},
	} {
		server := v.serve().tally
		v.exits(0, args...)
		server.Signal(os.Kill)
		server.Wait()
		mentions(t, v.export(), says)
	}
}
