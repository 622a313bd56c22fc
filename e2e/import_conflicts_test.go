package e2e

import "testing"

// moverWithTwoSources has imported first.csv. second.csv shares one page with it.
func moverWithTwoSources(t *testing.T) mover {
	m := newMover(t)
	m.write("first.csv", "path,views", "/a/,10", "/b/,20")
	m.write("second.csv", "path,views", "/b/,5", "/c/,1")
	m.imports("first.csv")
	return m
}

func TestImportOfTheSamePagesAsksOnceAndAddCountsBoth(t *testing.T) {
	m := moverWithTwoSources(t)
	mentions(t, m.isRefused("second.csv"), "1 of these pages", "/b/", "--add", "--replace first.csv")
	mentions(t, m.isRefused("second.csv", "--dry-run"), "/b/  views 20 -> 25", "--add")

	m.imports("second.csv", "--add")
	m.hasViews(36, object{"/a/": 10, "/b/": 25, "/c/": 1})
	changesNothing(t, m.redis, func() {
		m.imports("second.csv")
		m.imports("first.csv")
	})

	m.write("second.csv", "path,views", "/a/,1", "/b/,5", "/c/,1")
	mentions(t, m.isRefused("second.csv"), "such as /a/")
}

func TestImportOfOtherPagesDoesNotAsk(t *testing.T) {
	m := moverWithTwoSources(t)
	m.write("second.csv", "path,views", "/c/,1")
	m.imports("second.csv")
	m.hasViews(31, object{"/a/": 10, "/c/": 1})
}

func TestImportWithReplaceWithdrawsAllOfTheOtherSource(t *testing.T) {
	m := moverWithTwoSources(t)
	m.reader().view("/a/", "ann").counts()
	mentions(t, m.isRefused("first.csv", "--replace=first.csv"), "own name")
	m.imports("second.csv", "--replace=first.csv")
	m.hasViews(7, object{"/a/": 1, "/b/": 5, "/c/": 1})
	m.reader().get("/top").shows(ranking(rank{"/b/", 5}, rank{"/c/", 1}, rank{"/a/", 1}))
}

func TestImportLowersNumbersOnlyWhenTold(t *testing.T) {
	m := moverWithTwoSources(t)
	m.reader().view("/b/", "ann").counts()
	m.write("first.csv", "path,views", "/a/,9", "/b/,99")
	mentions(t, m.isRefused("first.csv", "--add"), "1 page, such as /a/", "--lower")
	m.write("first.csv", "path,views", "/a/,50")
	mentions(t, m.isRefused("first.csv"), "1 page, such as /b/", "--lower")

	m.imports("first.csv", "--lower")
	m.hasViews(51, object{"/a/": 50, "/b/": 1})
}

func TestImportFollowsMerges(t *testing.T) {
	m := moverWithTwoSources(t)
	if merge := m.command("merge", "/a/", "/renamed/"); merge.Run() != 0 {
		t.Fatal(merge.Log())
	}
	m.write("second.csv", "path,views", "/renamed/,5")
	mentions(t, m.isRefused("second.csv"), "such as /renamed/", "--add")

	m.write("first.csv", "path,views", "/renamed/,11", "/b/,20")
	m.imports("first.csv")
	m.hasViews(31, object{"/renamed/": 11, "/b/": 20})
}

func TestImportWithReplaceMovesACorrectedPageByWhatTheDryRunShowed(t *testing.T) {
	m := newMover(t)
	m.write("old.csv", "path,views", "/a/,5000", "/b/,100", "/c/,900")
	m.write("fresh.csv", "path,views", "/a/,5020", "/c/,900")
	m.imports("old.csv")
	owns(t, m.settings, 0, "set /a/ 50")
	owns(t, m.settings, 0, "set /b/ 10")
	mentions(t, m.imports("fresh.csv", "--replace=old.csv", "--dry-run"), "/a/  views 50 -> 70", "/b/  views 10 -> 0", "site  views 960 -> 970")
	m.imports("fresh.csv", "--replace=old.csv")
	m.hasViews(970, object{"/a/": 70, "/b/": 0, "/c/": 900})
	changesNothing(t, m.redis, func() { m.imports("fresh.csv", "--replace=old.csv") })
}

func TestImportOfAnotherPeriodsReportAsks(t *testing.T) {
	const header = "name,pageviews,visitors,bounces"
	for _, second := range []string{"umami-2026.csv", "umami-2025.csv"} { // a tool may give every download one name
		for choice, want := range map[string]int{"--add": 30, "--replace=umami-2025.csv": 20} {
			t.Run(second+choice, func(t *testing.T) {
				m := newMover(t)
				m.write("umami-2025.csv", header, "/a/,10,4,0")
				m.imports("umami-2025.csv")
				changesNothing(t, m.redis, func() { m.imports("umami-2025.csv") })

				m.write(second, header, "/a/,20,5,0")
				mentions(t, m.isRefused(second), "--add", "--replace umami-2025.csv")
				m.imports(second, choice)
				changesNothing(t, m.redis, func() {
					m.imports(second, choice)
					m.imports(second)
				})
				m.hasViews(want, object{"/a/": want})
			})
		}
	}
}

func TestImportOfTheSitesOwnTableAsksAndTopsUp(t *testing.T) {
	m := moverWithTwoSources(t)
	m.reader().view("/a/", "ann").counts()
	m.reader().react("/a/", "like", 1, "").counts()
	export := m.command("export", "--csv")
	if export.Run() != 0 {
		t.Fatal(export.Log())
	}
	m.write("own.csv", export.Output())
	mentions(t, m.isRefused("own.csv"), "2 of its pages", "--add", "--top-up")
	mentions(t, m.isRefused("own.csv", "--top-up", "--add"), "choose one")
	changesNothing(t, m.redis, func() { m.imports("own.csv", "--top-up") })

	owns(t, m.settings, 0, "set /b/ 4")
	m.reader().view("/a/", "bob").counts()
	m.imports("own.csv", "--top-up")
	m.reader().view("/b/", "bob").counts()
	changesNothing(t, m.redis, func() { m.imports("own.csv", "--top-up") })
	m.isRefused("own.csv")
	m.hasViews(33, object{"/a/": 12, "/b/": 21})

	m.imports("own.csv", "--add", "--name=twin")
	m.hasViews(64, object{"/a/": 23, "/b/": 41})
}

func TestImportTopsUpMergedPagesAndTheSitesTotalOnce(t *testing.T) {
	m := moverWithTwoSources(t)
	owns(t, m.settings, 0, "merge /a/ /b/")
	m.write("Counter.0.jsonl", `{"target":"site-pv","time":100}`, `{"target":"/a/","time":25}`, `{"target":"/b/","time":25}`)
	m.imports("Counter.0.jsonl", "--top-up")
	changesNothing(t, m.redis, func() { m.imports("Counter.0.jsonl", "--top-up") })
	m.hasViews(100, object{"/b/": 50})
}

func TestImportLeavesOtherHostsToTheOwner(t *testing.T) {
	m := newMover(t).with("TALLY_HOSTS", "blog.test")
	m.write("old.csv", "url,views", "https://old.test/a/,10", "http://localhost:4000/a/,3")
	mentions(t, m.isRefused("old.csv"), "Host old.test: 1 row with 10 views", "Host localhost: 1 row with 3 views", "--hosts")
	mentions(t, m.isRefused("old.csv", "--hosts=none"), "hosts that were left out")
	mentions(t, m.imports("old.csv", "--hosts=old.test"), "3 views, left out", "+10 views")
}
