package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

func tableRow(path string, views, uniques int) object {
	return object{"path": path, "views": views, "uniques": uniques, "reactions": kinds(nil)}
}

func TestAdminShowsEachSitesNumbers(t *testing.T) {
	t.Parallel()
	c, _ := serveAdmin(t, settings{"TALLY_SITES": "docs=docs.test", "TALLY_TIMEZONE": zoneAtNoon()})
	owner := c.asOwner()
	owner.get("/admin/api/overview").sealed().shows(object{"pages": 0, "views": 0, "online": 0})
	c.view("/a/", "ann").counts()
	c.view("/b/", "ann").counts()
	c.view("/b/", "bob").counts()
	c.post("/heartbeat", object{"tab": "one"}).succeeds()

	owner.get("/admin/api/overview?days=7").shows(object{"sites": []string{"default", "docs"}, "pages": 2, "views": 3, "uniques": 2, "online": 1})
	owner.get("/admin/api/overview?site=docs").shows(object{"site": "docs", "views": 0, "online": 0})
	a, b := tableRow("/a/", 1, 1), tableRow("/b/", 2, 2)
	owner.get("/admin/api/pages").shows(object{"total": 2, "pages": []object{b, a}})
	owner.get("/admin/api/pages?sort=path&order=asc&offset=1&limit=1").shows(object{"total": 2, "pages": []object{b}})
	owner.get("/admin/api/pages?q=A").shows(object{"total": 1, "pages": []object{a}})
	owner.get("/admin/api/pages?unranked=true").shows(object{"total": 0, "pages": []object{}})

	var history struct{ Days []struct{ Views int } }
	page := owner.get("/admin/api/page?path=/b&days=7")
	b["period"], b["previous"] = object{"views": 2, "reactions": 0}, object{"views": 0, "reactions": 0}
	page.shows(object{"page": b})
	if page.into(&history); len(history.Days) != 7 || history.Days[6].Views != 2 {
		page.fail("want 7 days, the last with 2 views")
	}
}

func TestAdminTableSeeksTitlesWithoutWaiting(t *testing.T) {
	t.Parallel()
	blog, _ := startBlog(t, "a")
	c, _ := serveAdmin(t, settings{"TALLY_SITE_URL": blog})
	c.view("/posts/a/", "ann").counts()
	c.view("/hangs/", "ann").counts()
	testenv.Eventually(t, "the title shows", func() bool {
		return strings.Contains(string(c.asOwner().get("/admin/api/pages").body), "About a")
	})
}

func TestAdminCorrectionsShowInPublic(t *testing.T) {
	t.Parallel()
	c, _ := serveAdmin(t, nil)
	owner := c.asOwner()
	for path, views := range map[string]int{"/old/": 5, "/new/": 7, "site": 3, "/spam/1/": 1, "/spam/2/": 1} {
		owner.post("/admin/api/set", object{"path": path, "figures": object{"views": views}}).succeeds()
	}
	owner.post("/admin/api/merge", object{"from": "/old", "to": "/new"}).shows(object{"from": "/old/", "to": "/new/", "pages": 1})
	owner.post("/admin/api/delete", object{"pattern": "/spam/*", "dryRun": true}).shows(object{"count": 2})
	owner.post("/admin/api/delete", object{"pattern": "/spam/*"}).shows(object{"count": 2})
	c.get("/top").shows(ranking(rank{"/new/", 12}, rank{"/site/", 3}))

	owner.post("/admin/api/hide", object{"pattern": "/new"}).shows(object{"pattern": "/new/"})
	c.get("/top").shows(ranking(rank{"/site/", 3}))
	owner.get("/admin/api/pages?unranked=true").shows(object{"total": 1})
	owner.get("/admin/api/overview").shows(object{"hidden": []string{"/new/"}, "moved": []object{{"from": "/old/", "to": "/new/"}}})
	owner.post("/admin/api/hide", object{"pattern": "/new", "undo": true}).succeeds()
	c.get("/top").shows(ranking(rank{"/new/", 12}, rank{"/site/", 3}))

	owner.post("/admin/api/set", object{"wholeSite": true, "figures": object{"views": 100}}).
		shows(object{"changes": []object{{"path": "site", "figure": "views", "from": 15, "to": 100}}})
	c.hasViews("/old/", 12, 100)
}

func TestAdminMistakesChangeNothing(t *testing.T) {
	t.Parallel()
	c, redis := serveAdmin(t, nil)
	c.view("/a/", "ann").counts()
	c.view("/", "ann").counts()
	changesNothing(t, redis, func() {
		for _, query := range []string{
			"overview?days=0", "overview?days=367", "overview?to=soon", "overview?to=2999-01-01", "pages?days=91", "pages?days=all",
			"page?path=/a/&to=2020-01-01", "overview?site=none", "pages?limit=101", "pages?order=up", "pages?sort=age", "page", "export?format=xml",
		} {
			c.asOwner().get("/admin/api/"+query).sealed().refuses(400, "bad_request")
		}
		for _, mistake := range [][2]string{
			{"set", `{"path":"/a/","figures":{"views":null}}`},
			{"set", `{"path":"/a/","figures":{"views":1.5}}`},
			{"set", `{"path":"/a/","figures":{"like":2,"views":-1}}`},
			{"set", `{"path":"/a/","wholeSite":true,"figures":{"views":2}}`},
			{"set", `{"path":"/a/"}`},
			{"merge", `{"from":"/a/"}`},
			{"hide", `{}`},
			{"delete", `{"pattern":"/a/","dry_run":true}`},
			{"delete", `{"pattern":"/a/"}{"dryRun":true}`},
			{"delete", `null`},
			{"import", ""},
			{"import?dryRun=yes", "path,views\n/a/,5\n"},
		} {
			c.asOwner().send("POST", "/admin/api/"+mistake[0], mistake[1]).refuses(400, "bad_request")
		}
	})
}

func TestAdminMistakesSayWhatIsWrong(t *testing.T) {
	t.Parallel()
	c, _ := serveAdmin(t, settings{"TALLY_MAX_PAGES": "1"})
	c.view("/a/", "ann").counts()
	for _, mistake := range []struct{ route, body, words string }{
		{"set", `{"path":"ftp://a","figures":{"views":1}}`, "invalid page: send a path"},
		{"set", `{"path":"/a/","figures":{"stars":1}}`, `no figure "stars"`},
		{"set", `{"path":"/a/","day":"2001-01-01","figures":{"views":1}}`, "no longer kept"},
		{"merge", `{"from":"/a/","to":"/a"}`, "both names mean /a/"},
		{"merge", `{"form":"/a/"}`, `unknown field "form"`},
		{"hide", `{"pattern":"/a/","undo":true}`, "is not hidden"},
		{"delete", `{"pattern":"/b/"}`, "no page with counts"},
		{"import", "<html>", "HTML or XML"},
		{"import?name=-", "path,views\n/a/,5\n", "cannot name an import"},
		{"import?replace=old", "path,views\n/a/,5\n", `no import named "old"`},
		{"import", "path,views\n/b/,5\n", "raise TALLY_MAX_PAGES"},
	} {
		c.asOwner().send("POST", "/admin/api/"+mistake.route, mistake.body).refuses(400, "bad_request", mistake.words)
	}
	omits(t, c.tally.Log(), "request failed")
}

func TestAdminAnswersAFailureOfItsOwnWith500AndLogsIt(t *testing.T) {
	t.Parallel()
	c, redis := serveAdmin(t, nil)
	c.view("/a/", "ann").counts()
	redis.Do("HSET", "tally:{default}:counts", "/a/", "views=many")
	c.asOwner().get("/admin/api/export").sealed().refuses(500, "internal", "/a/", "“Set numbers…”")
	mentions(t, c.tally.Log(), `level=ERROR msg="request failed" route=/admin/api/export`, "edited in Redis")
}

func TestAdminCorrectionsReachTheArchive(t *testing.T) {
	t.Parallel()
	archive := "sqlite:" + filepath.Join(t.TempDir(), "archive.db")
	c, _ := serveAdmin(t, settings{"TALLY_ARCHIVE_URL": archive})
	c.asOwner().post("/admin/api/set", object{"path": "/a/", "figures": object{"views": 42}}).succeeds()
	c.tally.Signal(os.Interrupt)
	c.tally.Wait()

	empty, _ := redisVault(t)
	empty.with("TALLY_ARCHIVE_URL", archive).exits(0, "restore", "--archive")
	empty.serve().hasViews("/a/", 42, 42)
}

func TestAdminSetupListsTheLatestRefusedOrigins(t *testing.T) {
	t.Parallel()
	c, _ := serveAdmin(t, nil)
	for _, origin := range append(numbered("https://%d.test", 30), "https://15.test") {
		c.onPage(origin).view("/a/", "ann").refuses(403, "foreign_origin")
	}
	var setup struct {
		Refused []struct {
			Host  string
			Count int
		}
		Commands struct{ Free int }
	}
	a := c.asOwner().get("/admin/api/setup")
	if a.into(&setup); len(setup.Refused) != 20 || fmt.Sprint(setup.Refused[:2]) != "[{15.test 2} {29.test 1}]" || setup.Commands.Free == 0 {
		a.fail("want the last 20 hosts, newest first, and the free plan")
	}
}

func TestAdminSetupCountsTheCommandsThatRedisRan(t *testing.T) {
	t.Parallel()
	blog, _ := startBlog(t, "a")
	c, redis := serveAdmin(t, settings{"TALLY_SITE_URL": blog})
	for i, path := range numbered("/%d/", 15) {
		c.view(path, "ann").counts()
		c.view(path, "ann").shows(object{"reason": "repeat"})
		c.react(path, "like", 1, "ann").counts()
		c.get(fmt.Sprintf("/views?paths=/unread/%d/", i)).succeeds()
	}
	c.asOwner().get("/admin/api/overview").succeeds()

	for range 3 { // each one's checks are on the next one's bill
		var setup struct{ Commands struct{ Month int } }
		ran, err := testenv.Billed(t.Context(), redis.Client)
		if err != nil {
			t.Fatal(err)
		}
		a := c.asOwner().get("/admin/api/setup")
		if a.into(&setup); setup.Commands.Month != ran.Total()+1 {
			a.fail(fmt.Sprintf("the count is %d, want Redis's %d and the one that reads it", setup.Commands.Month, ran.Total()))
		}
	}
}

func TestAdminSetupAloneWorksWithoutRedis(t *testing.T) {
	t.Parallel()
	withStoppedRedis, redis := serveAdmin(t, nil)
	redis.Kill()
	withNone := connect(t, testenv.StartTally(t, settings{"TALLY_ADMIN_TOKEN": adminToken}, "serve"))
	for _, owner := range []client{withStoppedRedis.asOwner(), withNone.asOwner()} {
		setup := owner.get("/admin/api/setup")
		setup.shows(object{"commands": nil})
		mentions(t, string(setup.body), `"fault"`)
		for _, route := range []string{"overview", "export", "export?format=csv"} {
			owner.get("/admin/api/"+route).sealed().refuses(503, "unavailable")
		}
	}
}

func TestAdminWorksInLocal(t *testing.T) {
	t.Parallel()
	c := connect(t, testenv.StartTally(t, settings{"TALLY_ADMIN_TOKEN": adminToken}, "local"))
	c.view("/a/", "ann").counts()
	c.asOwner().get("/admin/api/overview").shows(object{"views": 1})
}

func TestAdminTracesASpikeToItsPostAndItsReferrer(t *testing.T) {
	t.Parallel()
	c, redis := serveAdmin(t, settings{"TALLY_TIMEZONE": testenv.ZoneAtNoon()})
	owner := c.asOwner()
	owner.post("/admin/api/set", object{"path": "/old/", "day": daysAgo(1), "figures": object{"views": 50}}).succeeds()
	for _, visitor := range []string{"ann", "bob"} {
		c.post("/view", object{"path": "/hit/", "visitor": visitor, "referrer": "https://www.news.test/item"}).counts()
	}
	owner.get("/admin/api/overview?days=1").shows(object{
		"period":   object{"from": daysAgo(0), "to": daysAgo(0), "views": 2, "reactions": 0, "visitors": 2},
		"previous": object{"from": daysAgo(1), "to": daysAgo(1), "views": 50, "reactions": 0},
	})
	hit := tableRow("/hit/", 2, 2)
	hit["period"], hit["previous"] = object{"views": 2, "reactions": 0}, object{"views": 0, "reactions": 0}
	owner.get("/admin/api/pages?days=1&limit=1").shows(object{"total": 2, "pages": []object{hit}})
	owner.get("/admin/api/referrers?days=1&path=/hit").shows(object{"referrers": []object{{"host": "news.test", "views": 2}}, "other": 0})
	owner.get("/admin/api/referrers?days=1&to=" + daysAgo(1)).shows(object{"referrers": []object{}})

	redis.Do("HSET", "tally:{default}:counts", "evicted:views:"+daysAgo(1), "1")
	delete(hit, "previous")
	owner.get("/admin/api/page?days=1&path=/hit/").shows(object{"page": hit})
}
