package store

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestAShareReplacesTheImportsEarlierOne(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		share := func(shares ...Entry) { f.does(f.ReplaceShares(t.Context(), Import{Name: "old"}, shares)) }
		f.view("/a/", "v1")
		for range 2 {
			share(Entry{"/a/", "views=10 uniques=4 uniques:carried=4 like=2"}, Entry{"/b/", "views=5"}, Entry{SiteEntry, "views=3 views:extra=3"})
		}
		f.view("/a/", "v2")
		f.has("/a/", "views=12 uniques=6 like=2")
		f.has(SiteEntry, "views=20 uniques=2 like=2")
		if f.react("/a/", "like", -1, "").Counted || !maps.Equal(f.scores(Views, 1), map[string]float64{"/a/": 2}) {
			t.Error("imported numbers reached the pool or today")
		}
		f.agrees()

		f.merge("/a/", "/c/")
		share(Entry{"/a/", "views=7"}, Entry{"/b/", ""})
		f.has("/c/", "views=9 uniques=2")
		if got := must(f.Paths(t.Context(), everyPage)); !slices.Equal(got, []string{"/c/"}) {
			t.Errorf("the pages are %v", got)
		}
		f.agrees()
	})
}

func TestAddedSketchesRememberTheirVisitors(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		moves := must(f.store.MovesSketches(t.Context()))
		if overREST := strings.HasSuffix(t.Name(), "/rest"); moves == overREST {
			t.Fatalf("moves sketches: %v", moves)
		} else if overREST {
			return
		}
		f.view("/a/", "v1")
		f.view("/a/", "v2")
		f.view("/b/", "v2")
		f.view("/b/", "v3")
		sketch := must(f.Sketches(t.Context(), []string{"/a/"}))[0]
		f.does(f.Add(t.Context(), []Addition{{"/b/", "views=2 uniques=2", sketch}, {"/c/", "views=2 uniques=2", sketch}}))
		f.view("/c/", "v1")
		f.has("/b/", "views=4 uniques=3")
		f.has("/c/", "views=3 uniques=2")
		f.agrees()
	})
}

func TestAnAddedDayExpiresWhenItWouldHave(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		for _, day := range []Day{"2027-03-09", "2027-03-09", "2020-01-01"} {
			f.does(f.AddDay(t.Context(), DayTotal{Day: day, Metric: Views, Total: 3}, []Score{{"/a/", 3}}))
		}
		totals := must(f.DayTotals(t.Context(), []Day{"2020-01-01", "2027-03-09", "2027-03-10"}))
		days := must(f.server.TTL(t.Context(), f.keys.day(DayTotal{Day: "2027-03-09", Metric: Views})).Result()).Hours() / 24
		if !slices.Equal(totals, []DayTotal{{"2020-01-01", Views, 3, false}, {"2027-03-09", Views, 6, false}}) || int(days) != 89 ||
			!slices.Equal(f.dayScores(Views, "2027-03-09"), []Score{{"/a/", 6}}) ||
			len(f.dayScores(Views, "2020-01-01")) > 0 {
			t.Errorf("got %v, kept for %v days", totals, days)
		}
	})
}

func TestReplacingLeavesNothingOfTheSite(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		f.view("/a/", "v1")
		f.react("/a/", "like", 1, "t1")
		f.does(f.ReplaceShares(t.Context(), Import{Name: "old"}, []Entry{{"/b/", "views=7"}}))
		f.does(must(f.BeginRestore(t.Context(), RestorePlan{ID: "empty", Replace: true})).Finish(t.Context(), Mark{}))
		if left := f.storedKeys(); !slices.Equal(left, []string{f.keys.counts()}) || f.page("/a/") != "" || f.total() != "" {
			t.Errorf("left %v", left)
		}
		f.view("/a/", "v1")
		if alarms := must(f.Alarms(t.Context())); alarms != nil {
			t.Errorf("got the alarms %v", alarms)
		}
	})
}

func TestARestoredTodayWithNoRankingStillExpires(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		f.does(f.AddDay(t.Context(), DayTotal{Day: "2027-03-10", Metric: Reactions, Total: 2}, nil)) // two dislikes
		f.react("/a/", "like", 1, "t1")
		life := must(f.server.TTL(t.Context(), f.keys.day(DayTotal{Day: "2027-03-10", Metric: Reactions})).Result())
		if alarms := must(f.Alarms(t.Context())); life <= 0 || alarms != nil {
			t.Errorf("it expires in %v, with the alarms %v", life, alarms)
		}
	})
}

func TestSitesAreFoundByTheirCounts(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		f.view("/a}:counts", "v1")
		for _, name := range []string{"docs", "shop"} {
			must(f.store.Site(name).View(t.Context(), View{Target: Target{Path: "/"}}))
		}
		if got := must(f.instance().store.SiteNames(t.Context())); !slices.Equal(got, []string{"blog", "docs", "shop"}) {
			t.Errorf("got %v", got)
		}
	})
}
