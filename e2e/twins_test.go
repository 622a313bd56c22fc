package e2e

import (
	"strconv"
	"testing"
)

func TestEverySpellingOfAPostIsOnePageUnderItsFirstName(t *testing.T) {
	t.Parallel()
	c, redis := serve(t, nil)
	other := serveFrom(t, redis.URL(), nil)
	for name, spellings := range map[string][]string{
		"/kettle.html":   {"/kettle.html", "/kettle", "/kettle/", "/kettle/index", "/kettle/index.html"},
		"/oolong/":       {"/oolong/index", "/oolong/", "/oolong.html", "/oolong"},
		"/node.js.html":  {"/node.js.html", "/node.js", "/node.js/"},
		"/":              {"/index", "/"},
		"/docs.html#/a/": {"/docs.html#/a", "/docs/#/a"},
	} {
		for i, spelling := range spellings {
			instance := []client{c, other}[i%2]
			instance.view(spelling, strconv.Itoa(i)).shows(object{"path": name, "views": i + 1, "uniques": i + 1})
			instance.view(spellings[0], strconv.Itoa(i)).shows(object{"path": name, "reason": "repeat"})
			instance.post("/views", object{"paths": []string{spelling}}).shows(object{"views": object{spelling: i + 1}})
			instance.react(spelling, "like", 1-i%2*2, "ann").shows(object{"path": name, "counted": true})
		}
	}
	c.get("/top?limit=3").shows(ranking(rank{"/kettle.html", 5}, rank{"/oolong/", 4}, rank{"/node.js.html", 3}))
}

func TestACardShowsATwinsFirstViewAtOnce(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, nil)
	c.get("/views?paths=/a").shows(object{"views": object{"/a": 0}})
	c.view("/a.html", "ann").counts()
	c.get("/views?paths=/a").shows(object{"views": object{"/a": 1}})
}

func TestSpellingsThatArriveTogetherMakeOnePage(t *testing.T) {
	t.Parallel()
	c, redis := serve(t, settings{"TALLY_ADMIN_TOKEN": adminToken})
	instances := []client{c, serveFrom(t, redis.URL(), nil)}
	concurrently(t, 200, func(i int) {
		instances[i%2].view("/"+strconv.Itoa(i/10)+[]string{"/", ".html", "/index"}[i%3], strconv.Itoa(i)).counts()
	})
	c.asOwner().get("/admin/api/overview").shows(object{"pages": 20, "views": 200})
}

func TestAKnownSpellingCostsNoMoreThanAnyView(t *testing.T) {
	t.Parallel()
	c, m := serveMetered(t, 0, nil)
	m.holds("a twin's first view", 9, 3, func() { c.view("/a.html", "bob").counts() })
	m.holds("its next", 6, 1, func() { c.view("/a.html", "cy").counts() })
}

func TestTheOwnerMayUseAnySpelling(t *testing.T) {
	m := newMover(t)
	c, env := serveFrom(t, m.redis.URL(), m.settings), m.settings
	c.view("/a.html", "ann").counts()
	c.view("/b/", "ann").counts()
	mentions(t, owns(t, env, 0, "set /a 10"), "/a.html: views went from 1 to 10")
	m.write("old.csv", "path,views", "/a/,5", "/c.html,3", "/c/,1")
	for range 2 {
		m.imports("old.csv")
	}
	owns(t, env, 0, "merge /b.html /a")
	owns(t, env, 0, "hide /draft")
	c.view("/draft.html", "ann").shows(object{"path": "/draft/"})
	c.get("/top").shows(ranking(rank{"/a.html", 16}, rank{"/c.html", 4}))

	owns(t, env, 0, "merge /c.html /c/")
	c.view("/c.html", "ann").shows(object{"path": "/c/", "views": 5})
	owns(t, env, 0, "delete /a/")
	c.view("/b", "bob").shows(object{"views": 1})
}

func TestTwinsThatBothHaveCountsWaitForTheOwner(t *testing.T) {
	t.Parallel()
	apart, redis := serve(t, settings{"TALLY_TWINS": "apart"})
	for i, path := range []string{"/a/", "/a.html", "/a.html", "/a/index", "/b/", "/b.html", "/c/"} {
		apart.view(path, strconv.Itoa(i)).counts()
	}
	env := settings{"REDIS_URL": redis.URL(), "TALLY_ADMIN_TOKEN": adminToken}
	owns(t, env, 0, "hide /b.html")
	c := serveFrom(t, redis.URL(), env)
	c.view("/a", "ann").shows(object{"path": "/a/", "views": 2})
	c.view("/a.html", "ann").shows(object{"path": "/a.html", "views": 3})

	mentions(t, string(c.asOwner().get("/admin/api/setup").body), "/a.html and /a/;", "“Merge them…”")
	c.asOwner().get("/admin/api/twins").shows(object{"matched": 2})
	changesNothing(t, redis, func() { mentions(t, owns(t, env, 0, "merge --twins --dry-run"), "/a/index/", "Pages to move: 2") })
	mentions(t, owns(t, env, 0, "merge --twins"), "Pages moved: 2")
	c.view("/a", "bob").shows(object{"path": "/a.html", "views": 7, "uniques": 6})
	c.get("/top").shows(ranking(rank{"/a.html", 7}, rank{"/c/", 1}, rank{"/b/", 1}))
	c.asOwner().post("/admin/api/twins", object{}).shows(object{"matched": 0})
}
