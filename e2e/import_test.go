package e2e

import (
	"fmt"
	"testing"
	"time"
)

func TestImportAddsToLiveCountsAndToAllTimeButNotToday(t *testing.T) {
	m := newMover(t)
	live := m.reader()
	live.view("/a/", "ann").counts()
	live.view("/a/", "bob").counts()
	m.write("old.csv", "path,views,visitors", "/a/,10,4", "/a/index.html,5,1", "/b/,30,7")

	mentions(t, m.imports("old.csv"), `Importing into site "default"`, `as "old.csv"`, "2 changed, 1 new", "7, a lower bound")

	c := m.reader()
	c.get("/views?paths=/a/,/b/&include=uniques").
		shows(object{"views": object{"/a/": 17, "/b/": 30}, "uniques": object{"/a/": 7, "/b/": 7}, "sitePv": 47, "siteUv": 9})
	c.get("/top?period=all").shows(ranking(rank{"/b/", 30}, rank{"/a/", 17}))
	c.get("/top?period=day").shows(ranking(rank{"/a/", 2}))
	live.view("/a/", "cy").shows(object{"views": 18, "uniques": 8, "sitePv": 48, "siteUv": 10})
}

func TestImportAgainReplacesItsShare(t *testing.T) {
	m := newMover(t)
	m.write("old.csv", "path,views", "/a/,10")
	m.imports("old.csv")
	m.reader().view("/a/", "ann").counts()
	changesNothing(t, m.redis, func() { mentions(t, m.imports("old.csv"), "0 changed") })

	m.write("old.csv", "path,views", "/a/,12", "/b/,3")
	m.imports("old.csv")
	m.hasViews(16, object{"/a/": 13, "/b/": 3})
}

func TestImportResumesAfterAKill(t *testing.T) {
	const pages = 5000
	table := func(views int) []string {
		return append([]string{"path,views"}, numbered(fmt.Sprintf("/p%%d/,%d", views), pages)...)
	}
	for name, c := range map[string]struct {
		watched  string // the import that is half done at the kill
		replaces bool
	}{
		"a first import":    {"new", false},
		"while withdrawing": {"old", true},
		"while replacing":   {"new", true},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMover(t)
			m.write("new.csv", table(3)...)
			args := []string{"new.csv", "--name=new"}
			if c.replaces {
				m.write("old.csv", table(7)...)
				m.imports("old.csv", "--name=old")
				args = append(args, "--replace=old")
			}
			halfDone := func() bool {
				shares := m.redis.Client.HLen(t.Context(), "tally:{default}:imports:"+c.watched).Val()
				return shares > 0 && shares < pages
			}
			m.with("REDIS_URL", startRelay(t, m.redis, 30*time.Millisecond).url).killWhen(halfDone, args...)
			if !halfDone() {
				t.Fatal("the kill came too late")
			}

			m.imports(args...)
			m.hasViews(3*pages, object{"/p0/": 3, "/p2500/": 3, "/p999/": 3})
			changesNothing(t, m.redis, func() { m.imports(args...) })
		})
	}
}

func TestImportDryRunShowsEachChangeAndMakesNone(t *testing.T) {
	m := newMover(t)
	m.write("old.csv", "path,views", "/a/,10", "/b/,3")
	changesNothing(t, m.redis, func() { m.imports("old.csv", "--dry-run") })

	m.reader().view("/a/", "ann").counts()
	changesNothing(t, m.redis, func() {
		mentions(t, m.imports("old.csv", "--dry-run"), "/a/  views 1 -> 11\n", "/b/  views 0 -> 3\n", "site  views 1 -> 14\n", "Would import")
	})
}

func TestImportOfBadInputChangesNothing(t *testing.T) {
	m := newMover(t)
	m.reader().view("/a/", "ann").counts()
	m.write("cut.json", `[{"url":"/a/","time":3},{"url":"/b/","ti`)
	m.write("page.html", "<html><body>Please sign in</body></html>")
	m.write("zeros.csv", "path,views", "/a/,0")
	m.write("huge.csv", "path,views", "/a/,900000000000", "/b/,900000000000")
	for _, file := range []string{"cut.json", "page.html", "zeros.csv", "huge.csv", "missing.csv", "."} {
		mentions(t, m.isRefused(file), "tally: ")
	}

	m.write("good.csv", "path,views", "/a/,1", "/b/,1", "/c/,1")
	mentions(t, m.isRefused(), "FILE or --busuanzi")
	mentions(t, m.isRefused("good.csv", "--name=a:{b}"), "cannot name an import")
	mentions(t, m.isRefused("good.csv", "--replace=typo"), `no import named "typo"`)
	mentions(t, m.with("TALLY_MAX_PAGES", "2").isRefused("good.csv"), "TALLY_MAX_PAGES", "to 3")
	m.with("TALLY_MAX_PAGES", "3").imports("good.csv")
}

func TestImportListsSkippedRowsWithoutSteeringTheTerminal(t *testing.T) {
	m := newMover(t)
	m.write("old.csv", "where,n,other", "/a/,10,1", "/b/,many\x1b[2J,1", "/c\x1b]0;x\a/,4,1", "/d/,2,1")
	printed := m.imports("old.csv", "--path-column=where", "--views-column=n")
	mentions(t, printed, "line 3: ", "line 4: ", "2 skipped")
	omits(t, printed+m.isRefused("no\x1b[2Jfile"), "\x1b", "\a")
	m.hasViews(12, object{"/a/": 10, "/b/": 0, "/d/": 2})
}

func TestImportTakesStringsAndNullsAndNoTicketlessCallErasesItsLikes(t *testing.T) {
	m := newMover(t)
	m.write("waline.json", `{"type":"waline","data":{"Users":[{"email":"ann@blog.test"}],"Counter":[`,
		`{"url":"/a/","time":"12","reaction0":"2"},{"url":"/b/","time":null,"reaction0":1},{"url":"/c/","time":5,"reaction0":null}]}}`)
	mentions(t, m.imports("waline.json"), `as "waline"`)
	m.hasViews(17, object{"/a/": 12, "/b/": 0, "/c/": 5})
	omits(t, fmt.Sprint(dump(t, m.redis)), "ann@blog.test")

	c := m.reader()
	c.react("/a/", "like", 1, "").shows(object{"reactions": kinds(object{"like": 3})})
	c.react("/a/", "like", -1, "").counts()
	c.react("/a/", "like", -1, "").shows(object{"counted": false, "reactions": kinds(object{"like": 2})})
	c.get("/top?by=reactions").shows(ranking(rank{"/a/", 2}, rank{"/b/", 1}))
	c.get("/top?by=reactions&period=day").shows(ranking())
}

func TestImportKeepsTheSourcesOwnSiteTotals(t *testing.T) {
	m := newMover(t)
	export := func(pageViews int) {
		m.write("Counter.0.jsonl", `{"target":"site-pv","time":100}`, `{"target":"site-uv","time":40}`,
			fmt.Sprintf(`{"target":"/a/","time":%d}`, pageViews))
	}
	export(30)
	mentions(t, m.imports("Counter.0.jsonl"), "30 on pages, and 70 more")
	export(35) // fewer views are left over for the site, yet no number falls
	m.imports("Counter.0.jsonl")
	m.reader().view("/a/", "ann").shows(object{"views": 36, "sitePv": 101, "siteUv": 41})
}

func TestImportIntoLocalDataLeavesRedisAlone(t *testing.T) {
	m := newMover(t)
	m.write("old.csv", "path,views", "/a/,10")
	changesNothing(t, m.redis, func() {
		mentions(t, m.imports("old.csv", "--local"), "the local data")
		local := m.command("local")
		local.Start()
		c := connect(t, local)
		c.view("/a/", "ann").shows(object{"views": 11})

		m.write("old.csv", "path,views", "/a/,20")
		m.imports("old.csv", "--local")
		c.view("/a/", "bob").shows(object{"views": 22})
	})
}

func TestImportByIDCountsForTheSlugWheneverItsPathIsSet(t *testing.T) {
	for name, atImport := range map[string]string{"before": "/posts/{slug}/", "afterwards": ""} {
		t.Run(name, func(t *testing.T) {
			m := newMover(t)
			m.write("old.csv", "id,read_count", "1042,700")
			m.with("TALLY_SLUG_PATH", atImport).imports("old.csv")
			m = m.with("TALLY_SLUG_PATH", "/posts/{slug}/")
			m.reader().post("/view", object{"slug": "1042"}).shows(object{"views": 701, "path": "/posts/1042/"})
			m.imports("old.csv")
			m.hasViews(701, object{"/posts/1042/": 701})
		})
	}
}
