package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/internal/testenv/sqltest"
	"github.com/tally/tally/internal/testenv/upstashtest"
)

// watchedVault has a Redis in which doctor finds no fault, and a dashboard.
func watchedVault(t *testing.T) (vault, *testenv.Redis) {
	redis := testenv.StartRedis(t, "--appendonly", "yes")
	return vault{t, settings{"REDIS_URL": redis.URL(), "TALLY_ADMIN_TOKEN": adminToken}, false}, redis
}

// tells wants doctor and the dashboard to say these words. Where doctor names a command, the dashboard has a button.
func (v vault) tells(c client, code int, words ...string) {
	v.t.Helper()
	mentions(v.t, v.exits(code, "doctor").Output(), words...)
	buttons := strings.NewReplacer("tally restore --archive", `"restore":"archive"`, "tally restore --add", `"restore":"backup"`)
	alerts := string(c.asOwner().get("/admin/api/alerts").body)
	for _, word := range words {
		mentions(v.t, alerts, buttons.Replace(word))
	}
	omits(v.t, alerts, "`tally ")
}

func (v vault) isQuiet(c client) {
	v.t.Helper()
	v.exits(0, "doctor")
	c.asOwner().get("/admin/api/alerts").shows(object{"alerts": []object{}})
}

func TestALossIsToldUntilTheArchiveHasMendedIt(t *testing.T) {
	sqltest.Each(t, func(t *testing.T, db sqltest.Database) {
		v, redis := watchedVault(t)
		v = v.with("TALLY_ARCHIVE_URL", db.URL)
		c := v.serve()
		c.view("/a/", "ann").counts()
		c.view("/a/", "bob").counts()
		v.exits(0, "hide", "/tags/*") // which syncs
		v.isQuiet(c)
		backup := v.export()

		redis.Do("FLUSHALL")
		v.tells(c, 1, "Redis has lost data", "tally restore --archive")
		c.view("/a/", "cy").counts()
		mentions(t, c.tally.Log(), "Redis has lost data", "tally restore --archive")
		mentions(t, v.exits(0, "hide", "/drafts/*").Log(), "tally restore --archive")

		changesNothing(t, redis, func() { // the restore would undo these, or lose count of what is new
			mentions(t, v.exits(1, "delete", "/a/").Log(), "`tally restore --archive` first")
			mentions(t, v.exits(1, "hide", "--undo", "/tags/*").Log(), "`tally restore --archive` first")
			mentions(t, v.refuses(backup, "--add"), "`tally restore --archive` first")
		})

		v.exits(0, "restore", "--archive")
		c.view("/a/", "dee").shows(object{"views": 4})
		c.get("/top?period=week").shows(ranking(rank{"/a/", 4}))
		v.isQuiet(c)
	})
}

func TestALossIsToldWithoutAnArchive(t *testing.T) {
	t.Parallel()
	v, redis := watchedVault(t)
	c := v.serve()
	c.view("/a/", "ann").counts()
	backup := v.export()
	redis.Do("FLUSHALL")
	c.view("/a/", "bob").counts()
	mentions(t, c.tally.Log(), "Redis has lost data", "tally restore --add")
	v.tells(c, 1, "Redis has lost data", "tally restore --add")
	v.restore(backup, "--add")
	c.view("/a/", "cy").shows(object{"views": 3})
	v.isQuiet(c)

	redis.Do("DEL", redis.Client.Keys(t.Context(), "tally:{default}:views:*").Val()[0])
	v.tells(c, 1, "evicted", "noeviction")
	testenv.Eventually(t, "a fold to meet the eviction", func() bool {
		c.view("/"+strings.Repeat("a", 500), "dee").counts()
		return strings.Contains(c.tally.Log(), "evicted")
	})
	v.tells(c, 1, "evicted")
}

func TestAnUnreachableArchiveIsTold(t *testing.T) {
	t.Parallel()
	v, _ := watchedVault(t)
	v = v.with("TALLY_ARCHIVE_URL", "sqlite:"+filepath.Join(t.TempDir(), "missing", "archive.db"))
	v.tells(v.serve(), 1, "nothing is being archived", "TALLY_ARCHIVE_URL")
}

func TestTheOwnerIsWarnedBeforeASiteIsFull(t *testing.T) {
	t.Parallel()
	v, redis := watchedVault(t)
	v = v.with("TALLY_MAX_PAGES", "5")
	c := v.serve()
	for _, path := range numbered("/%d/", 4) {
		c.view(path, "ann").counts()
	}
	v.isQuiet(c)
	c.view("/fifth/", "ann").counts()
	mentions(t, c.tally.Log(), "past 80%")
	v.tells(c, 0, "past 80%", "TALLY_MAX_PAGES")

	for part := range 40 { // one script would outlast the client's patience on a busy machine
		redis.Do("EVAL", `for i = 1, 20000 do redis.call('HSET', KEYS[1], 'ticket:' .. ARGV[1] .. '-' .. i .. ':/0/', 'like=1') end return 1`,
			1, "tally:{default}:counts", part)
	}
	c.react("/0/", "like", 1, "ann").counts()
	mentions(t, c.tally.Log(), "100 MB")
	v.tells(c, 0, "100 MB")
}

func TestAnExportIsWholeWithoutTheListOfSites(t *testing.T) {
	t.Parallel()
	v, redis := redisVault(t)
	redis.Replay(released(t, "keys.redis"))
	whole := v.export()
	redis.Do("DEL", "tally:sites")
	mentions(t, whole, `"page":"/a/"`)
	v.holds(whole)
}

func TestAnExportSaysWhenVisitorsWillCountAgain(t *testing.T) {
	t.Parallel()
	v, redis := redisVault(t)
	smallBlog(v)
	omits(t, v.exits(0, "export").Log(), "count again")
	rest := upstashtest.Start(t, redis.Addr)
	rest.HideHyperLogLogs()
	hiding := vault{t, settings{"UPSTASH_REDIS_REST_URL": rest.URL, "UPSTASH_REDIS_REST_TOKEN": rest.Token}, false}
	mentions(t, hiding.exits(0, "export").Log(), "2 pages", "returning ones will count again")
}

func TestASitesVisitorsOutlastADeletedPage(t *testing.T) {
	t.Parallel()
	v, _ := redisVault(t)
	c := v.serve()
	for i := range 8 {
		c.view([]string{"/a/", "/spam/", "/spam/"}[i%3], fmt.Sprint(i)).counts()
	}
	before := c.view("/spam/", "0").field("siteUv").(float64) // 8, unless two hashes collide
	v.exits(0, "delete", "/spam/")
	if after := c.view("/a/", "new").field("siteUv").(float64); before < 7 || after < before {
		t.Errorf("the site's visitors went from %v to %v", before, after)
	}
}

func TestARecordEditedByHandFailsAloneAndIsMended(t *testing.T) {
	t.Parallel()
	for _, edited := range []string{"views=100", "a hundred", "views=100 uniques=1 like=many"} {
		v, redis := redisVault(t)
		c := v.with("TALLY_VIEW_LIMIT", "10000/1h").serve()
		c.view("/a/", "ann").counts()
		redis.Do("HSET", "tally:{default}:counts", "/a/", edited)
		concurrently(t, 200, func(i int) {
			if i%2 == 0 {
				c.view("/b/", "ann").counts()
			} else {
				a := c.view("/a/", "ann")
				a.refuses(500, "damaged")
				mentions(t, string(a.body), "/a/", "tally set")
			}
		})
		c.react("/a/", "like", 1, "ann").refuses(500, "damaged")
		mentions(t, c.tally.Log(), "/a/")
		v.exits(0, "set", "/a/", "100")
		c.view("/a/", "ann").shows(object{"views": 101, "sitePv": 201})
	}
}

func TestEveryExportCanBeRestored(t *testing.T) {
	t.Parallel()
	v, _ := redisVault(t)
	v = v.with("TALLY_MAX_PAGES", "1")
	v.exits(0, "set", "/a/", "1000000000000")
	v.serve().view("/a/", "ann").counts()
	v.exits(0, "set", "/b/", "5")
	backup := v.export()
	into, _ := redisVault(t)
	mentions(t, into.with("TALLY_MAX_PAGES", "1").restore(backup), "2 pages, 1000000000006 views", "TALLY_MAX_PAGES")
	into.holds(backup)
}

func TestABackupIsAddedOnce(t *testing.T) {
	t.Parallel()
	from, _ := redisVault(t)
	backup := smallBlog(from)
	from.serve().view("/a/", "cy").counts()
	v, redis := redisVault(t)
	v.serve().view("/new/", "cy").counts()
	v.restore(backup, "--add")
	changesNothing(t, redis, func() {
		mentions(t, v.restore(backup, "--add"), "has this backup already")
		mentions(t, v.refuses(from.export(), "--add"), "count them twice")
		mentions(t, v.refuses(backup), "already has counts")
	})
}
