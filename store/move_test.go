package store

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/store/record"
)

func TestAMergedPageCountsIntoItsNewName(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		other := f.instance()
		must(other.View(t.Context(), View{Target: Target{Path: "/old/"}, Visitor: "both"}))
		f.viewTimes("/old/", 9)
		f.react("/old/", "like", 1, "t1")
		f.advance(24 * time.Hour)
		f.view("/new/", "both")
		f.view("/new/", "v2")
		f.merge("/old/", "/new/")
		f.has("/new/", "views=12 uniques=2 like=1")

		if got := must(other.View(t.Context(), View{Target: Target{Path: "/old/"}})); got.Path != "/new/" || got.Page.Views() != 13 {
			t.Errorf("another instance got %+v", got)
		}
		if again := f.react("/new/", "like", 1, "t1"); again.Counted || again.Mine.Get("like") != 1 {
			t.Errorf("the same ticket got %+v", again)
		}
		f.react("/old/", "like", -1, "t1")
		f.has("/old/", "views=13 uniques=2")
		if days := f.scores(Views, 1, 1); !maps.Equal(days, map[string]float64{"/new/": 13}) {
			t.Errorf("the days have %v", days)
		}
		f.agrees()
	})
}

func TestOnePageIsSettledWithoutAScan(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		f.options.OnSend = func(command string) {
			if strings.HasSuffix(command, "scan") {
				t.Errorf("sent %s", command)
			}
		}
		owner := f.instance()
		for _, path := range []string{"/first/", "/second/", "/third/", "/other/"} {
			f.view(path, "")
		}
		// The first merge is interrupted once its rule is in place.
		f.does(f.ChangeOverrides(t.Context(), func(r *page.Overrides) (*page.Overrides, error) { return r.WithMove("/first/", "/second/") }))
		f.does(f.ChangeOverrides(t.Context(), func(r *page.Overrides) (*page.Overrides, error) { return r.WithMove("/second/", "/third/") }))
		for _, step := range []struct {
			path  string
			moved int
		}{{"/other/", 0}, {"/second/", 2}, {"/second/", 0}} {
			before := must(f.PageCount(t.Context()))
			f.does(owner.MoveMergedPage(t.Context(), step.path))
			if moved := before - must(f.PageCount(t.Context())); moved != step.moved {
				t.Errorf("%s: %d pages moved", step.path, moved)
			}
		}
		if today := f.scores(Views, 1); !maps.Equal(today, map[string]float64{"/third/": 3, "/other/": 1}) {
			t.Errorf("today has %v", today)
		}
		f.agrees()
	})
}

func TestAFolderMergedUnderLoadLosesNothing(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		const pages, rounds = 2 * cellsPerEdit / cellsPerPage, 8
		other := f.instance()
		var readers, begun sync.WaitGroup
		begun.Add(pages)
		for i := range pages {
			readers.Go(func() {
				page := Target{Path: "/old/" + strconv.Itoa(i) + "/"}
				for round := range rounds {
					must(other.View(t.Context(), View{Target: page}))
					must(other.React(t.Context(), Reaction{Target: page, Kind: kinds[0], Delta: 1}))
					if round == 0 {
						begun.Done()
					}
				}
			})
		}
		begun.Wait()
		f.merge("/old/*", "/new/*")
		readers.Wait()
		want := map[string]float64{}
		for i := range pages {
			want["/new/"+strconv.Itoa(i)+"/"] = rounds
		}
		for _, got := range []map[string]float64{f.scores(Views), f.scores(Views, 1), f.scores(Reactions, 1)} {
			if !maps.Equal(got, want) {
				t.Errorf("got %v", got)
			}
		}
		f.agrees()
	})
}

func TestManyPagesTakeTheirDaysAlong(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		const pages, days = 60, 30
		additions := []Addition{{Path: "/new/0", Record: "views=" + record.Record(strconv.Itoa(days))}}
		scores, merged := []Score{{"/new/0", 1}}, map[string]float64{"/new/0": days}
		for n := range pages {
			old := "/old/" + strconv.Itoa(n)
			additions, scores = append(additions, Addition{Path: old, Record: additions[0].Record}), append(scores, Score{old, 1})
			merged["/new/"+strconv.Itoa(n)] += days
		}
		f.does(f.Add(t.Context(), additions))
		for _, day := range f.store.LastDays(days) {
			f.does(f.AddDay(t.Context(), DayTotal{Day: day, Metric: Views, Total: pages + 1}, scores))
		}

		f.merge("/old/*", "/new/*")
		if got := f.scores(Views, thirtyDays...); !maps.Equal(got, merged) {
			t.Errorf("after the merge, the month has %v", got)
		}
		f.agrees()

		f.does(f.Delete(t.Context(), must(f.Paths(t.Context(), func(path string) bool { return path != "/new/0" }))))
		totals := must(f.DayTotals(t.Context(), f.store.LastDays(days)))
		if got := f.scores(Views, thirtyDays...); !maps.Equal(got, map[string]float64{"/new/0": 2 * days}) ||
			len(totals) != days || slices.ContainsFunc(totals, func(day DayTotal) bool { return day.Total != 2 }) {
			t.Errorf("after the delete, the month has %v, and its days %v", got, totals)
		}
		f.agrees()
	})
}

func TestADeletedPageLeavesNothing(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		f.view("/kept/", "v1")
		before := union(f.storedKeys(), []string{f.keys.day(DayTotal{Day: "2027-03-10", Metric: Reactions})}) // a day outlasts its pages
		f.view("/spam/", "v1")
		f.react("/spam/", "like", 1, "t1")
		f.does(f.PutTitles(t.Context(), map[string]Title{"/spam/": {Unlisted: "404"}}))
		f.does(f.ReplaceShares(t.Context(), Import{Name: "old"}, []Entry{{"/spam/", "views=7"}}))
		f.does(f.Delete(t.Context(), []string{"/spam/"}))
		f.agrees()

		all, shares := must(f.Snapshot(t.Context())), must(f.Shares(t.Context(), "old"))
		f.does(f.ForgetImport(t.Context(), "old"))
		after := slices.Sorted(slices.Values(f.storedKeys()))
		if len(all.Tickets)+len(shares) > 0 || !slices.Equal(after, before) || !slices.Equal(all.Days, []DayTotal{{"2027-03-10", Reactions, 0, false}, {"2027-03-10", Views, 1, false}, {"2027-03-10", Visitors, 1, false}}) {
			t.Errorf("left %+v, %v and the keys %v", all, shares, after)
		}
	})
}

func TestAnInterruptedDeleteKeepsThePageUntilItsTicketsAreGone(t *testing.T) {
	t.Parallel()
	connect := servers["embedded"](t)
	for commands, interrupted := 0, true; interrupted; commands++ {
		f := newFixture(t, connect)
		f.react("/spam/", "like", 1, "t1")

		ctx, interrupt := context.WithCancel(t.Context())
		left := commands
		f.options.OnSend = func(string) {
			if left--; left < 0 {
				interrupt()
			}
		}
		interrupted = f.instance().Delete(ctx, []string{"/spam/"}) != nil
		interrupt()
		// Without the page, a second run would find nothing to delete.
		if all := must(f.Snapshot(t.Context())); len(all.Pages) == 0 && len(all.Tickets) > 0 {
			t.Errorf("after %d commands the page is gone, and %v are left", commands, all.Tickets)
		}
	}
}

func TestCorrectionsCoverTheDaysOfEveryZone(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		f.options.Timezone = time.FixedZone("west", -12*60*60)
		shell := f.instance()
		f.options.Timezone = time.FixedZone("east", 14*60*60)
		f.restart()
		f.advance(-time.Hour) // 9 March in the west, and 11 March in the east
		for _, path := range []string{"/old/", "/spam/", "/fake/", "/day/"} {
			f.viewTimes(path, 3)
		}
		f.does(shell.ChangeOverrides(t.Context(), func(r *page.Overrides) (*page.Overrides, error) { return r.WithMove("/old/", "/new/") }))
		f.does(shell.MoveMerged(t.Context()))
		f.does(shell.Delete(t.Context(), []string{"/spam/"}))
		must(shell.Set(t.Context(), "/fake/", "views", 1))
		must(shell.SetDay(t.Context(), "/day/", "2027-03-11", 2))
		f.dayHas(Views, "2027-03-11", 6, Score{"/day/", 2}, Score{"/fake/", 1}, Score{"/new/", 3})

		must(shell.BeginRestore(t.Context(), RestorePlan{ID: "nothing", Replace: true}))
		if left := f.storedKeys(); len(left) != 1 {
			t.Errorf("replacing left %v", left)
		}
	})
}

func TestADayOutlivesItsLastPageIfItsTotalDoes(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		f.view("/spam/", "")
		f.view(SiteEntry, "")
		f.does(f.Delete(t.Context(), []string{"/spam/"}))
		f.dayHas(Views, "2027-03-10", 1)
	})
}
