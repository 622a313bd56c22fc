package titles

import (
	"net/http"
	"testing"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/store"
)

func TestAListOfPostsIsKnownByItsName(t *testing.T) {
	reader := readerOf(t, http.NotFoundHandler())
	for _, home := range []string{"", "/tea"} {
		reader.site.Home = home + "/"
		for name, want := range map[string]bool{
			"/posts/": true, "/zh-cn/posts/": true, "/archives.html": true, "/archives/2026/03/": true, "/tags/": true,
			"/category/green/": true, "/page/2/": true, "/notes/page/12/": true, "/blog/page3/": true,
			"/posts/tags/": false, "/archives/2026/": false, "/2026/03/sencha/": false, "/category/green/sencha/": false,
			"/author/": false, "/page/about/": false, "/homepage2/": false, "/blogroll/": false,
		} {
			if got := reader.isListing(home + name); got != want {
				t.Errorf("%s: got %v", home+name, got)
			}
		}
	}
	if reader.namer, _ = page.NewNamer(page.Options{SlugPath: "/page/{slug}/"}); reader.isListing("/page/2/") {
		t.Error("a post that a slug names was taken for a list")
	}
}

func TestAListStaysOutOfRankingsButKeepsItsTitle(t *testing.T) {
	site := http.NewServeMux()
	site.Handle("/{$}", serves(`<title>Home</title>`))
	site.Handle("/page/2/{$}", serves(`<title>Home</title>`))
	site.Handle("/posts/{$}", serves(`<title>Posts</title>`))
	site.Handle("/notes/{$}", serves(`<title>Notes</title><link rel=next href="page/2/">`))
	site.Handle("/part-1/{$}", serves(`<title>Part 1</title><link rel=next href="/part-2/">`))
	reader := readerOf(t, site)
	for name, want := range map[string]store.Title{
		"/page/2/": {Unlisted: "list"},
		"/page/3/": {Unlisted: "404"},
		"/posts/":  {Text: "Posts", Link: "/posts/", Unlisted: "list"},
		"/notes/":  {Text: "Notes", Link: "/notes/", Unlisted: "list"},
		"/part-1/": {Text: "Part 1", Link: "/part-1/"},
	} {
		got := reader.read(t.Context(), name, store.Title{})
		if want.Due = got.Due; got != want {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}
