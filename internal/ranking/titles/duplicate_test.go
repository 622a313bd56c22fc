package titles

import (
	"net/http"
	"testing"

	"github.com/tally/tally/store"
)

func TestOnlyACopyOfAnotherPageOfTheSiteIsADuplicate(t *testing.T) {
	pages := map[string]struct{ title, canonical, want string }{
		"/oolong/":     {"Oolong", "/oolong/", ""},
		"/oolong/amp/": {"Oolong", "../", "duplicate"},
		"/OOLONG/":     {"Oolong", "/oolong/", "duplicate"},
		"/posts/7/":    {"Oolong", "/oolong/", ""},
		"/kettle.html": {"Kettle", "/kettle", ""},
		"/to-home/":    {"Sencha", "/", ""},
		"/inherited/":  {"Matcha", "/oolong/", ""},
		"/cross-post/": {"Oolong", "https://other.test/oolong/", ""},
		"/to-nowhere/": {"Assam", "/blog/to-nowhere/", ""},
		"/ping/":       {"Ping", "/pong/", ""},
		"/pong/":       {"Ping", "/ping/", ""},
		"/new/":        {"Moved", "/old/", ""},
	}
	site := http.NewServeMux()
	site.Handle("/{$}", serves("<title>Home</title>"))
	site.Handle("/old/", http.RedirectHandler("/new/", http.StatusMovedPermanently))
	site.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if page, ok := pages[r.URL.Path]; ok {
			serves(`<title>`+page.title+`</title><link rel="canonical" href="`+page.canonical+`">`)(w, r)
		} else {
			http.NotFound(w, r)
		}
	})
	reader := readerOf(t, site)
	for name, page := range pages {
		if got := reader.read(t.Context(), name, store.Title{}); got.Unlisted != page.want || got.Text != page.title {
			t.Errorf("%s: got %+v, want %+v", name, got, page)
		}
	}
}
