package e2e

import "testing"

var threeSites = settings{
	"TALLY_HOSTS": "blog.test,old.test,*.pages.test",
	"TALLY_SITES": "docs=docs.test;shop=shop.test,store.test",
}

func TestHostsOfASiteShareItsCounts(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, threeSites)
	for i, origin := range []string{"https://blog.test", "https://www.blog.test", "http://old.test:8080", "https://pr-7.pages.test"} {
		c.onPage(origin).view(origin+"/a/", origin).shows(object{"path": "/a/", "views": i + 1})
	}
}

func TestGoogleTranslateCountsForTheSiteThatItShows(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, threeSites)
	c.onPage("https://blog-test.translate.goog").view("/a/", "ann").counts()
	c.onPage("https://docs-test.translate.goog").view("/a/", "bob").shows(object{"counted": true, "views": 1})
	for _, host := range []string{
		"fork-test.translate.goog", "my--blog-test.translate.goog", "blog--test.translate.goog",
		"blog-test-fork-test.translate.goog", "blog-test.translate.goog.fork.test",
	} {
		c.onPage("https://"+host).view("/a/", "cy").refuses(403, "foreign_origin")
	}
}

func TestSiteIsPickedByNameThenOriginThenReferer(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, threeSites)
	c.post("/view", object{"path": "/a/", "visitor": "ann", "site": "docs"}).shows(object{"views": 1})
	c.post("/view?site=docs", object{"path": "/a/", "visitor": "bob"}).shows(object{"views": 2})
	c.onPage("https://docs.test").with("Referer", "https://shop.test/").view("/a/", "cy").shows(object{"views": 3})
	c.with("Referer", "https://store.test/a/").view("/a/", "ann").shows(object{"views": 1})
	c.onPage("https://shop.test").react("/a/", "like", 1, "ann").counts()

	c.get("/views").shows(object{"sitePv": 0})
	c.onPage("https://docs.test").get("/views").shows(object{"sitePv": 3})
	c.onPage("https://docs.test").get("/views?site=shop").shows(object{"sitePv": 1})
	c.post("/views", object{"site": "docs"}).shows(object{"sitePv": 3})
	c.get("/reactions?path=/a/&site=shop").shows(object{"reactions": kinds(object{"like": 1})})
	c.get("/reactions?path=/a/&site=docs").shows(object{"reactions": kinds(nil)})
}

func TestRefererThatIsOnlyAnOriginCountsThePost(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, threeSites)
	c.with("Referer", "https://blog.test/").view("/post/", "ann").counts()
	c.get("/views?paths=/,/post/").shows(object{"views": object{"/": 0, "/post/": 1}})
}

func TestForeignPagesMayReadButNotWrite(t *testing.T) {
	t.Parallel()
	c, redis := serve(t, threeSites)
	c.view("/a/", "ann").counts()
	changesNothing(t, redis, func() {
		for host, foreign := range map[string]client{
			"fork.test":           c.onPage("https://fork.test"),
			"notblog.test":        c.onPage("https://notblog.test"),
			"blog.test.fork.test": c.onPage("https://blog.test.fork.test"),
			"localhost.fork.test": c.onPage("http://localhost.fork.test"),
			"copy.test":           c.with("Referer", "https://copy.test/a/"),
			"null":                c.onPage("null").with("Referer", "https://blog.test/"),
		} {
			foreign.view("/a/", "bob").refuses(403, "foreign_origin", host, "TALLY_HOSTS")
			foreign.react("/a/", "like", 1, "bob").refuses(403, "foreign_origin", host, "TALLY_HOSTS")
			foreign.get("/views?paths=/a/").shows(object{"views": object{"/a/": 1}})
			foreign.post("/views", object{}).shows(object{"sitePv": 1})
		}
		c.onPage("https://blog.test").post("/view?site=docs", object{"path": "/a/"}).
			refuses(403, "foreign_origin", "blog.test", "TALLY_SITES")
	})
}

func TestNoPageMayWriteWhileNoHostIsSet(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, nil)
	c.onPage("https://blog.test").view("/a/", "ann").refuses(403, "foreign_origin", "blog.test", "TALLY_HOSTS")
}

func TestPreviewOnLocalhostShowsRealNumbersAndChangesNone(t *testing.T) {
	t.Parallel()
	c, redis := serve(t, threeSites)
	c.view("/a/", "ann").counts()
	c.react("/a/", "like", 1, "ann").counts()
	liked := kinds(object{"like": 1})
	changesNothing(t, redis, func() {
		for _, origin := range []string{"http://localhost:4000", "http://127.0.0.1:1313", "http://[::1]:4321"} {
			c.onPage(origin).view("/a/", "bob").shows(object{"counted": false, "reason": "preview", "views": 1, "reactions": liked})
			c.onPage(origin).react("/a/", "like", 1, "bob").shows(object{"counted": false, "reason": "preview", "reactions": liked})
		}
	})
}

func TestPrefixesKeepDeploymentsApart(t *testing.T) {
	t.Parallel()
	c, redis := serve(t, nil)
	c.view("/a/", "ann").counts()
	serveFrom(t, redis.URL(), settings{"TALLY_PREFIX": "staging"}).view("/a/", "ann").shows(object{"counted": true, "sitePv": 1})
}

func TestABrowserThatHidesItsPageIsNotTakenForAServer(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, nil)
	c.with("Sec-Fetch-Site", "cross-site").view("/a/", "ann").refuses(403, "foreign_origin")
}
