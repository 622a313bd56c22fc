package store

import (
	"maps"
	"strconv"
	"testing"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/store/record"
)

func (f *fixture) does(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) merge(from, to string) {
	f.t.Helper()
	f.does(f.ChangeOverrides(f.t.Context(), func(r *page.Overrides) (*page.Overrides, error) { return r.WithMove(from, to) }))
	f.does(f.MoveMerged(f.t.Context()))
}

// agrees checks that pages, site and all-time rankings tell one story.
func (f *fixture) agrees() {
	f.t.Helper()
	all := must(f.Snapshot(f.t.Context()))
	sums, views, reactions := record.Figures{"views": all.Site.Get("views:extra")}, map[string]float64{}, map[string]float64{}
	for _, page := range all.Pages {
		for name, value := range page.Record.Figures() {
			sums[name] += value
			if name == "views" {
				views[page.Path] = float64(value)
			} else if record.IsKind(name) && name != "dislike" {
				reactions[page.Path] += float64(value)
			}
		}
	}
	for _, name := range append(kinds.Names(), "views") {
		if all.Site.Get(name) != sums[name] {
			f.t.Errorf("the site has %s, and its pages %v", all.Site, all.Pages)
		}
	}
	listed := must(f.Paths(f.t.Context(), everyPage))
	if !maps.Equal(f.scores(Views), views) || !maps.Equal(f.scores(Reactions), reactions) ||
		len(listed) != len(all.Pages) || must(f.PageCount(f.t.Context())) != len(all.Pages) {
		f.t.Errorf("%v are ranked %v and %v, and listed as %v", all.Pages, f.scores(Views), f.scores(Reactions), listed)
	}
}

func (f *fixture) has(path string, want record.Record) {
	f.t.Helper()
	got := f.page(path).Figures()
	maps.DeleteFunc(got, func(name string, _ int64) bool { return name != "views" && name != "uniques" && !record.IsKind(name) })
	if got.Record() != want {
		f.t.Errorf("%s has %q, want %q", path, got.Record(), want)
	}
}

func TestCountingGoesOnFromASetFigure(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		f.view("/a/", "v1")
		must(f.Set(t.Context(), "/a/", "views", 18_815))
		must(f.Set(t.Context(), "/a/", "uniques", 900))
		must(f.Set(t.Context(), "/new/", "like", 5))
		must(f.Set(t.Context(), SiteEntry, "views", 50_000))
		f.view("/a/", "v2")
		f.view("/a/", "v1")
		f.has("/a/", "views=18817 uniques=901")
		f.has(SiteEntry, "views=50002 uniques=2 like=5")
		if today := f.scores(Views, 1); !maps.Equal(today, map[string]float64{"/a/": 3}) {
			t.Errorf("today has %v", today)
		}
		f.agrees()
	})
}

func TestASiteSetBelowItsPagesStaysInStepWithThem(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		f.does(f.Add(t.Context(), []Addition{{Path: "/a/", Record: "views=50"}, {Path: "/b/", Record: "views=30"}}))
		must(f.Set(t.Context(), SiteEntry, "views", 10))
		f.merge("/a/", "/c/")
		f.has(SiteEntry, "views=10")
		f.does(f.Delete(t.Context(), []string{"/c/"}))
		f.has(SiteEntry, "")
		f.agrees()
	})
}

func TestAHiddenPageCountsButIsNotRanked(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		f.view("/a/", "")
		f.does(f.instance().ChangeOverrides(t.Context(), func(r *page.Overrides) (*page.Overrides, error) { return r.WithHidden("/tags/*"), nil }))
		f.view("/tags/go/", "")
		f.has("/tags/go/", "views=1")
		if got := f.scores(Views, 1, 1); !maps.Equal(got, map[string]float64{"/a/": 1}) {
			t.Errorf("ranked %v", got)
		}
	})
}

func TestVisitorsCountOnFromALoweredFigure(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		for visitor := range 12 {
			f.view("/a/", strconv.Itoa(visitor))
		}
		must(f.Set(t.Context(), "/a/", "uniques", 1))
		must(f.Set(t.Context(), "/a/", "views", 3))
		if got := f.view("/a/", "new").Page; got.Views() != 4 || got.Uniques() < 1 || got.Uniques() > 2 { // 1 if its hash collides
			t.Errorf("got %s", got)
		}
	})
}
