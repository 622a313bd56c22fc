package e2e

import (
	"testing"

	"github.com/tally/tally/internal/testenv"
)

// withPosts serves two posts that have titles and views, and returns their owner.
func withPosts(t *testing.T) (client, *testenv.Redis) {
	blog, _ := startBlog(t, "50", "51")
	c, redis := serveAdmin(t, settings{"TALLY_SITE_URL": blog, "TALLY_HOSTS": "blog.test", "TALLY_SITES": "docs=docs.test", "TALLY_TIMEZONE": testenv.ZoneAtNoon()})
	for _, visitor := range []string{"ann", "bob", "cy"} {
		c.view("/posts/50/", visitor).counts()
		c.react("/posts/50/", "like", 1, visitor).counts()
		c.react("/posts/50/", "love", 1, visitor).counts()
	}
	c.view("/posts/51/", "ann").counts()
	c.asOwner().readsAllTitles().shows(object{"state": "done"})
	return c.asOwner(), redis
}

func TestThePreviewOfASetIsWhatItThenDoes(t *testing.T) {
	t.Parallel()
	owner, redis := withPosts(t)
	for _, key := range []string{"tally:{default}:visitors", "tally:{default}:visitors:/posts/50/"} {
		redis.Do("PFCOUNT", key) // Redis keeps the result in the key, which would look like a change
	}
	for _, body := range []object{
		{"path": "blog.test/posts/50/", "figures": object{"views": 2, "like": 1, "love": 0}},
		{"path": "/posts/50/", "figures": object{"views": 1, "uniques": 5}},
		{"path": "/posts/50/", "day": daysAgo(3), "figures": object{"views": 40}},
		{"wholeSite": true, "figures": object{"views": 1000, "uniques": 100}},
	} {
		var preview answer
		body["dryRun"] = true
		changesNothing(t, redis, func() { preview = owner.post("/admin/api/set", body) })
		if body["path"] != nil {
			preview.shows(object{"site": "default", "path": "/posts/50/", "title": "About 50", "matched": 1})
		}
		body["dryRun"] = false
		owner.post("/admin/api/set", body).shows(object{"changes": preview.field("changes")})
	}
	changesNothing(t, redis, func() {
		owner.post("/admin/api/set?site=docs", object{"path": "/a/", "figures": object{"views": 2}, "dryRun": true}).
			shows(object{"site": "docs", "matched": 0})
	})
}

func TestAMergePreviewsBothPages(t *testing.T) {
	t.Parallel()
	owner, redis := withPosts(t)
	preview := func(from, to string) answer {
		return owner.post("/admin/api/merge", object{"from": from, "to": to, "dryRun": true})
	}
	fifty := object{"path": "/posts/50/", "title": "About 50", "views": 3, "exists": true}
	changesNothing(t, redis, func() {
		preview("/posts/50", "blog.test/posts/51/").shows(object{
			"site": "default", "matched": 1, "source": fifty, "target": object{"path": "/posts/51/", "title": "About 51", "views": 1, "exists": true},
		})
		preview("/psots/51/", "posts/50").shows(object{"matched": 0, "source": object{"path": "/psots/51/", "views": 0, "exists": false}, "target": fifty})
		preview("/posts/*", "www.blog.test/notes/*").shows(object{"to": "/notes/*", "source": nil, "moves": []object{
			{"from": "/posts/50/", "to": "/notes/50/", "views": 3, "joins": 0, "isNew": true, "fromTitle": "About 50"},
			{"from": "/posts/51/", "to": "/notes/51/", "views": 1, "joins": 0, "isNew": true, "fromTitle": "About 51"},
		}})
		for to, words := range map[string]string{
			"node.js/intro":               "one of the site's hosts",
			"about 51":                    "give its path, /posts/51/",
			"Go: a 5* tour":               "looks like a title",
			"红茶":                          "no page has the slug",
			"https://docs.test/posts/51/": "on the site docs",
		} {
			owner.post("/admin/api/merge", object{"from": "/posts/50/", "to": to}).refuses(400, "bad_request", words)
		}
	})
}

func TestAHideHasAPreview(t *testing.T) {
	t.Parallel()
	owner, redis := withPosts(t)
	pages := []object{{"path": "/posts/50/", "title": "About 50", "views": 3}, {"path": "/posts/51/", "title": "About 51", "views": 1}}
	changesNothing(t, redis, func() {
		owner.post("/admin/api/hide", object{"pattern": "/posts/*", "dryRun": true}).shows(object{"site": "default", "hidden": 2, "pages": pages})
		owner.post("/admin/api/hide", object{"pattern": "/psots/*", "dryRun": true}).shows(object{"matched": 0, "pages": []object{}})
	})
	owner.post("/admin/api/hide", object{"pattern": "/posts/*"}).succeeds()
	owner.post("/admin/api/hide", object{"pattern": "/posts/50/"}).succeeds()
	changesNothing(t, redis, func() {
		owner.post("/admin/api/hide", object{"pattern": "/posts/*", "undo": true, "dryRun": true}).shows(object{"matched": 2, "hidden": 1})
	})
}

func TestADeleteTakesOnlyWhatItsPreviewShowed(t *testing.T) {
	t.Parallel()
	c, _ := serveAdmin(t, nil)
	owner := c.asOwner()
	c.view("/spam/1/", "ann").counts()
	c.react("/spam/1/", "like", 1, "ann").counts()
	owner.post("/admin/api/delete", object{"pattern": "/spam/*", "dryRun": true}).
		shows(object{"site": "default", "paths": []string{"/spam/1/"}, "loss": object{"views": 1, "reactions": 1}})
	c.view("/spam/2/", "ann").counts()
	shown := object{"paths": []string{"/spam/1/", "/spam/1/", "/spam/*", "site", "pages"}}
	owner.post("/admin/api/delete", shown).shows(object{"count": 1})
	owner.post("/admin/api/delete", shown).shows(object{"count": 0})
	owner.post("/admin/api/delete", object{"paths": []string{}}).shows(object{"count": 0})
	owner.post("/admin/api/delete", object{"paths": []string{}, "pattern": "/*"}).refuses(400, "bad_request")
	c.hasViews("/spam/2/", 1, 1)
}

func TestOnlyTheTwinsThatWereShownAreMerged(t *testing.T) {
	t.Parallel()
	apart, redis := serve(t, settings{"TALLY_TWINS": "apart"})
	for _, path := range []string{"/a/", "/a.html", "/b/", "/b.html"} {
		apart.view(path, "ann").counts()
	}
	owner := serveFrom(t, redis.URL(), settings{"TALLY_ADMIN_TOKEN": adminToken}).asOwner()
	owner.get("/admin/api/twins").shows(object{"site": "default", "paths": []string{"/a/", "/b/"}})
	owner.post("/admin/api/twins", object{"paths": []string{}}).shows(object{"matched": 0})
	owner.post("/admin/api/twins", object{"paths": []string{"/a/"}}).shows(object{"matched": 1})
	owner.get("/admin/api/twins").shows(object{"paths": []string{"/b/"}})
}

func TestAFailedCorrectionSaysWhetherItHadBegun(t *testing.T) {
	t.Parallel()
	c, redis := serveAdmin(t, nil)
	c.view("/a/", "ann").counts()
	corrections := map[string]object{
		"set": {"path": "/a/", "figures": object{"views": 5}}, "merge": {"from": "/a/", "to": "/b/"},
		"hide": {"pattern": "/a/"}, "delete": {"pattern": "/a/"},
	}
	allFail := func(begun any) {
		for route, body := range corrections {
			failed := c.asOwner().post("/admin/api/"+route, body)
			failed.refuses(503, "unavailable")
			if failed.field("begun") != begun {
				failed.fail("begun is wrong")
			}
		}
	}
	redis.Do("ACL", "SETUSER", "default", "-@scripting") // so it answers the reads, and fails at the first write
	allFail(true)
	redis.Kill()
	allFail(nil)
}

func TestAHugeNumberGetsPlainWords(t *testing.T) {
	t.Parallel()
	c, redis := serveAdmin(t, nil)
	const words = "a count must be a whole number from 0 to 1000000000000"
	for _, number := range []string{"1e+21", "1e999", "99999999999999999999", "1000000000001", "-1", "1.5", "null", `"5"`} {
		c.asOwner().send("POST", "/admin/api/set", `{"path":"/a/","figures":{"views":`+number+`}}`).refuses(400, "bad_request", words)
	}
	c.asOwner().send("POST", "/admin/api/set", `{"path":"/a/","figures":[]}`).refuses(400, "bad_request", `"figures"`)
	mentions(t, owns(t, settings{"REDIS_URL": redis.URL()}, 1, "set /a/ 99999999999999999999"), words)
}

func TestTheOwnerLearnsWhetherOnlineIsMeasured(t *testing.T) {
	t.Parallel()
	c, redis := serveAdmin(t, nil)
	c.view("/a/", "ann").counts()
	another := func() client { return serveFrom(t, redis.URL(), settings{"TALLY_ADMIN_TOKEN": adminToken}).asOwner() }
	another().get("/admin/api/overview").shows(object{"online": 0, "onlineMeasured": false})
	c.post("/heartbeat", object{"tab": "one"}).succeeds()
	redis.Do("DEL", "tally:{default}:online:0") // as when the tab has closed
	another().get("/admin/api/overview").shows(object{"online": 0, "onlineMeasured": true})
}

func TestSetupCountsPreviewsOnLocalhost(t *testing.T) {
	t.Parallel()
	c, _ := serveAdmin(t, nil)
	c.onPage("http://localhost:1313").view("/a/", "ann").shows(object{"reason": "preview"})
	c.asOwner().get("/admin/api/setup").shows(object{"previews": object{"count": 1, "counted": false}})
}
