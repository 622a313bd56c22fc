package store

import (
	"errors"
	"maps"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/store/record"
)

func TestAViewCountsForThePageAndTheSite(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		for _, step := range []struct {
			path, visitor string
			page, site    record.Record
		}{
			{"/a/", "v1", "views=1 uniques=1", "views=1 uniques=1"},
			{"/a/", "v1", "views=2 uniques=1", "views=2 uniques=1"},
			{"/a/", "v2", "views=3 uniques=2", "views=3 uniques=2"},
			{"/a/", "", "views=4 uniques=2", "views=4 uniques=2"},
			{"/读书 b/", "v1", "views=1 uniques=1", "views=5 uniques=2"},
		} {
			got := f.view(step.path, step.visitor)
			if !got.Counted || got.Page != step.page || got.Site != step.site || f.page(step.path) != step.page {
				t.Errorf("%+v: got %+v", step, got)
			}
		}
		if other := must(f.store.Site("shop").Counts(t.Context(), []string{"/a/"})); other.Site != "" || other.Pages[0] != "" {
			t.Errorf("another site has %+v", other)
		}
	})
}

func TestAReaderCountsOncePerPageAndWindow(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		f.options.RepeatWindow = time.Second
		f.restart()
		for _, view := range []View{
			{Target: Target{Path: "/a/"}, Visitor: "v1"},
			{Target: Target{Path: "/b/"}, Visitor: "v1"},
			{Target: Target{Path: "/a/"}, Stranger: "192.0.2.1 curl"},
			{Target: Target{Path: "/a/"}, Stranger: "192.0.2.2 curl"},
		} {
			if first, second := must(f.View(t.Context(), view)), must(f.instance().View(t.Context(), view)); !first.Counted || second.Counted {
				t.Errorf("%+v: counted %v, then %v on another instance", view, first.Counted, second.Counted)
			}
		}
		testenv.Eventually(t, "the window to end", func() bool { return f.view("/a/", "v1").Counted })
		if got := f.page("/a/"); got != "views=4 uniques=1" {
			t.Errorf("got %s", got)
		}
	})
}

func TestAFullSiteRefusesOnlyNewPages(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		f.options.MaxPages = 2
		f.restart()
		f.view("/a/", "v1")
		f.react("/b/", "like", 1, "")
		_, viewErr := f.View(t.Context(), View{Target: Target{Path: "/c/"}, Visitor: "v2"})
		_, reactErr := f.React(t.Context(), Reaction{Target: Target{Path: "/c/"}, Kind: kinds[0], Delta: 1})
		if !errors.Is(viewErr, ErrTooManyPages) || !errors.Is(reactErr, ErrTooManyPages) {
			t.Errorf("got %v and %v", viewErr, reactErr)
		}
		if got := f.view("/b/", "v1").Site; got != "views=2 uniques=1 like=1" || f.page("/c/") != "" {
			t.Errorf("the site has %q, and the new page %q", got, f.page("/c/"))
		}
	})
}

func TestConcurrentWritesOnTwoInstancesAreExact(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		instances := []*Numbers{f.Numbers, f.instance()}
		var readers sync.WaitGroup
		for i := range 400 {
			readers.Go(func() {
				site, page, id := instances[i%2], Target{Path: "/" + strconv.Itoa(i%5)}, strconv.Itoa(i/2)
				must(site.View(t.Context(), View{Target: page, Visitor: id}))
				must(site.React(t.Context(), Reaction{Target: page, Kind: kinds[0], Delta: 1, Ticket: id}))
			})
		}
		readers.Wait()
		want := map[string]float64{"/0": 80, "/1": 80, "/2": 80, "/3": 80, "/4": 80}
		for _, got := range []map[string]float64{f.scores(Views), f.scores(Views, 1), f.scores(Reactions), f.scores(Reactions, 1)} {
			if !maps.Equal(got, want) {
				t.Errorf("a ranking has %v", got)
			}
		}
		if got := f.total(); got.Views() != 400 || got.Get("like") != 400 {
			t.Errorf("the site has %s", got)
		}
	})
}

func TestOnlyDaysAndTracesOfReadersExpire(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		f.options.RepeatWindow = time.Hour
		f.restart()
		f.view("/a/", "v1")
		f.view("/a/", "")
		f.react("/a/", "like", 1, "t1")

		f.does(f.fold(t.Context()))

		got := map[string]time.Duration{}
		for _, key := range f.storedKeys() {
			name := strings.TrimPrefix(strings.TrimPrefix(key, f.options.Prefix+":"), "{blog}:")
			if strings.HasPrefix(name, "seen:") {
				name = "seen"
			}
			got[name] = must(f.server.TTL(t.Context(), key).Result()).Round(time.Hour)
		}
		want := map[string]time.Duration{
			"counts": 0, "views": 0, "reactions": 0, "visitors": 0, "visitors:/a/": 0,
			"views:2027-03-10": (90*24 + 12) * time.Hour, "reactions:2027-03-10": (90*24 + 12) * time.Hour,
			"seen": time.Hour, "salt:2027-03-10": 12 * time.Hour,
		}
		if !maps.Equal(got, want) {
			t.Errorf("got %v", got)
		}
	})
}

func TestAPageRemembersHowItWasNamed(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		bySlug := func(path string) record.Record {
			return must(f.View(t.Context(), View{Target: Target{Path: path, BySlug: true}})).Page
		}
		if got := bySlug("/7/"); got != "views=1 uniques=0 named:slug=1" {
			t.Errorf("by slug: %s", got)
		}
		f.view("/8/", "")
		for _, got := range []record.Record{f.view("/7/", "").Page, bySlug("/8/")} {
			if got != "views=2 uniques=0 named:slug=1 named:path=1" {
				t.Errorf("both ways: %s", got)
			}
		}
	})
}

func TestAViewOfAnUnknownPageCountsForTheSiteAlone(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		first := View{Target: Target{Path: SiteEntry}, Stranger: "192.0.2.1 curl", StrangerVisits: true}
		must(f.View(t.Context(), first))
		f.view("/a/", "")
		if got := must(f.View(t.Context(), first)); got.Site != "views=3 uniques=1 views:extra=2" || got.Page != got.Site {
			t.Errorf("got %+v", got)
		}
		today := f.scores(Views, 1)
		if life := must(f.server.TTL(t.Context(), f.keys.day(DayTotal{Day: "2027-03-10", Metric: Views})).Result()); life <= 0 || len(today) != 1 {
			t.Errorf("today has %v, and expires in %v", today, life)
		}
		f.agrees()
	})
}

func TestVisitorsAreExactAtFirstAndThenWithinTheirError(t *testing.T) {
	t.Parallel()
	f := newFixture(t, servers["redis"](t))
	f.does(must(f.BeginRestore(t.Context(), RestorePlan{ID: "a", Secret: "the same hashes each time"})).Finish(t.Context(), Mark{}))
	for visitors := int64(1); visitors <= 20_000; visitors++ {
		got := f.view("/a/", digits(visitors))
		allowed := visitors * 25 / 1000 // three standard errors
		for _, uniques := range []int64{got.Page.Uniques(), got.Site.Uniques()} {
			if max(uniques-visitors, visitors-uniques) > allowed || uniques > visitors {
				t.Fatalf("%d visitors were counted as %d", visitors, uniques)
			}
		}
	}
}
