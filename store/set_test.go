package store

import (
	"errors"
	"slices"
	"strconv"
	"testing"
	"time"
)

// dayHas also wants the day's ranking to exist, and to expire.
func (f *fixture) dayHas(metric Metric, day Day, total int64, scores ...Score) {
	f.t.Helper()
	ctx := f.t.Context()
	gotTotal, got := must(f.fields(ctx, DayTotal{Day: day, Metric: metric}.field()))[0], f.dayScores(metric, day)
	life := must(f.server.TTL(ctx, f.keys.day(DayTotal{Day: day, Metric: metric})).Result())
	if gotTotal != strconv.FormatInt(total, 10) || !slices.Equal(got, scores) || life <= 0 {
		f.t.Errorf("%s of %s are %q and %v, kept for %v; want %d and %v", metric, day, gotTotal, got, life, total, scores)
	}
}

func (f *fixture) reports(got SetReport, figure Change, days ...DayChange) {
	f.t.Helper()
	if got.Figure != figure || !slices.Equal(got.Days, days) {
		f.t.Errorf("reported %+v, want %+v and %+v", got, figure, days)
	}
}

func TestALoweredFigureComesOffTheNewestDays(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		must(f.SetDay(t.Context(), "/a/", "2026-12-15", 3000))
		must(f.SetDay(t.Context(), "/a/", "2027-03-10", 1000))
		f.reports(must(f.Set(t.Context(), "/a/", "views", 3000)), Change{4000, 3000}, DayChange{"2027-03-10", Change{1000, 0}})
		f.dayHas(Views, "2027-03-10", 0)
		f.dayHas(Views, "2026-12-15", 3000, Score{"/a/", 3000})
		f.agrees()
	})
}

func TestImportedHistoryDoesNotShieldTheDays(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		f.does(f.ReplaceShares(t.Context(), Import{Name: "old"}, []Entry{{"/a/", "views=5000"}}))
		must(f.SetDay(t.Context(), "/a/", "2027-03-08", 26))
		must(f.SetDay(t.Context(), "/a/", "2027-03-10", 1000))
		f.reports(must(f.Set(t.Context(), "/a/", "views", 5020)), Change{6026, 5020},
			DayChange{"2027-03-10", Change{1000, 0}}, DayChange{"2027-03-08", Change{26, 20}})
		f.dayHas(Views, "2027-03-08", 20, Score{"/a/", 20})
		f.agrees()
	})
}

func TestOnlyKindsThatRankComeOffTheDays(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		f.react("/a/", "like", 1, "t1")
		f.advance(24 * time.Hour)
		f.react("/a/", "like", 1, "")
		f.react("/a/", "dislike", 1, "")
		f.reports(must(f.Set(t.Context(), "/a/", "dislike", 0)), Change{1, 0})
		f.reports(must(f.Set(t.Context(), "/a/", "like", 1)), Change{2, 1}, DayChange{"2027-03-11", Change{1, 0}})
		f.dayHas(Reactions, "2027-03-10", 1, Score{"/a/", 1})
		must(f.Set(t.Context(), "/a/", "like", 0))
		f.react("/a/", "like", -1, "t1")
		f.has("/a/", "")
		f.agrees()
	})
}

func TestTheTotalsFollowASetDay(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		f.viewTimes("/old/", 5)
		f.view("/b/", "")
		f.merge("/old/", "/a/")
		f.advance(24 * time.Hour)
		f.view("/a/", "")
		f.reports(must(f.SetDay(t.Context(), "/old/", "2027-03-10", 2)), Change{6, 3}, DayChange{"2027-03-10", Change{5, 2}})
		f.reports(must(f.SetDay(t.Context(), "/a/", "2027-03-01", 40)), Change{3, 43}, DayChange{"2027-03-01", Change{0, 40}})
		f.dayHas(Views, "2027-03-10", 3, Score{"/a/", 2}, Score{"/b/", 1})
		f.dayHas(Views, "2027-03-01", 40, Score{"/a/", 40})
		f.has(SiteEntry, "views=44")
		if stamp := f.page("/a/").Get("views:2027-03-10:set"); stamp != f.options.Now().UnixMilli() {
			t.Errorf("views:set is %d", stamp)
		}
		f.agrees()
	})
}

func TestOnlyAKeptDayCanBeSet(t *testing.T) {
	t.Parallel()
	f := newFixture(t, servers["redis"](t))
	for _, day := range []Day{"2027-03-11", "2026-12-09", "2027-02-30", "2027-3-1", ""} {
		if _, err := f.SetDay(t.Context(), "/a/", day, 1); err == nil || len(f.storedKeys()) > 0 {
			t.Errorf("%q: got %v, and the keys %v", day, err, f.storedKeys())
		}
	}
	must(f.SetDay(t.Context(), "/a/", "2026-12-10", 1))
	f.dayHas(Views, "2026-12-10", 1, Score{"/a/", 1})
}

func TestADaysTotalStopsAtZero(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		f.does(f.Add(t.Context(), []Addition{{Path: "/a/", Record: "views=5"}, {Path: "/b/", Record: "views=5"}}))
		f.does(f.AddDay(t.Context(), DayTotal{Day: "2027-03-09", Metric: Views, Total: 2}, []Score{{"/a/", 5}, {"/b/", 5}}))
		must(f.Set(t.Context(), "/a/", "views", 1))
		f.dayHas(Views, "2027-03-09", 0, Score{"/a/", 1}, Score{"/b/", 5})
		f.does(f.Delete(t.Context(), []string{"/b/"}))
		f.dayHas(Views, "2027-03-09", 0, Score{"/a/", 1})
	})
}

func TestVisitorsFallToViewsThatAreSetBelowThem(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		f.view("/a/", "v1")
		must(f.Set(t.Context(), "/a/", "uniques", 900))
		if got := must(f.Set(t.Context(), "/a/", "views", 50)).Uniques; got != (Change{900, 50}) {
			t.Errorf("reported %+v", got)
		}
		f.view("/a/", "v2")
		f.has("/a/", "views=51 uniques=51")
	})
}

func TestAnEditKeepsWhatReadersCountWhileItIsWorkedOut(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		f.viewTimes("/a/", 3)
		f.react("/a/", "like", 1, "t1")
		reader := f.instance()
		e := must(f.beginEdit(t.Context(), []string{"/a/"}))
		e.record("/a/").Set("views", 10, f.store.Now())
		e.record("/a/").Set("like", 0, f.store.Now())
		must(reader.View(t.Context(), View{Target: Target{Path: "/a/"}}))
		must(reader.React(t.Context(), Reaction{Target: Target{Path: "/a/"}, Kind: kinds[0], Delta: -1, Ticket: "t1"}))
		f.does(e.apply(t.Context()))
		f.has("/a/", "views=11")
		f.agrees()

		f.store.batches.Add(-1) // as if the reply was lost
		f.does(e.apply(t.Context()))
		if err := e.apply(t.Context()); !errors.Is(err, errStale) {
			t.Errorf("an edit that another has overtaken gave %v", err)
		}
		f.has("/a/", "views=11")
	})
}
