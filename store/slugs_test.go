package store

import (
	"maps"
	"testing"

	"github.com/tally/tally/internal/page"
)

var underBlog = must(page.NewNamer(page.Options{SlugPath: "/blog/{slug}/"})).UnderSlugPath

func (f *fixture) viewBySlug(paths ...string) {
	for _, path := range paths {
		must(f.View(f.t.Context(), View{Target: Target{Path: path, BySlug: true}}))
	}
}

func TestOnlyPagesThatSlugsNamedMoveUnderTheTemplate(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		f.viewBySlug("/a/", "/both/", "/blog/fits/", "/joined/", "/draft-1/")
		for _, path := range []string{"/both/", "/about/", "/blog/a/", "/blog/joined/"} {
			f.view(path, "")
		}
		f.merge("/blog/joined/", "/joined/")
		f.does(f.ChangeOverrides(t.Context(), func(r *page.Overrides) (*page.Overrides, error) { return r.WithHidden("/draft-*"), nil }))

		f.does(f.MoveSlugPages(t.Context(), underBlog))
		want := map[string]float64{"/blog/a/": 2, "/blog/both/": 2, "/blog/fits/": 1, "/joined/": 2, "/about/": 1}
		if got := f.scores(Views, 1); !maps.Equal(got, want) || f.page("/blog/both/").NamedBySlug() {
			t.Errorf("today has %v, and /blog/both/ %s", got, f.page("/blog/both/"))
		}
		f.has("/blog/draft-1/", "views=1")

		f.does(f.Add(t.Context(), []Addition{{Path: "/restored/", Record: "views=7 named:slug=1"}}))
		f.does(f.MoveSlugPages(t.Context(), underBlog))
		f.has("/blog/restored/", "views=7")
	})
}

func TestAnotherInstanceFinishesTheMoveOfSlugs(t *testing.T) {
	t.Parallel()
	f := newFixture(t, servers["redis"](t))
	f.viewBySlug("/a/", "/b/")
	// The first was stopped once its rules were in place.
	f.does(f.ChangeOverrides(t.Context(), func(r *page.Overrides) (*page.Overrides, error) { return r.WithMove("/a/", "/blog/a/") }))
	f.does(f.instance().MoveSlugPages(t.Context(), underBlog))
	if got := f.scores(Views); !maps.Equal(got, map[string]float64{"/blog/a/": 1, "/blog/b/": 1}) {
		t.Errorf("got %v", got)
	}
	f.agrees()
}

func TestAFullRedisWithNoSlugsToMoveIsSearchedOnce(t *testing.T) {
	t.Parallel()
	f := newFixture(t, servers["redis"](t))
	f.view("/a/", "")
	f.does(f.server.ConfigSet(t.Context(), "maxmemory", "1").Err())
	scans := 0
	f.options.OnSend = func(command string) {
		if command == "hscan" {
			scans++
		}
	}
	f.restart()
	for range 3 {
		f.does(f.MoveSlugPages(t.Context(), underBlog))
	}
	if scans != 1 {
		t.Errorf("scanned %d times", scans)
	}
}
