package titles

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/internal/site"
	"github.com/tally/tally/store"
)

func readerOf(t *testing.T, handler http.Handler) *Reader {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	home, _ := url.Parse(server.URL)
	blog, err := site.New("blog", nil, home)
	if err != nil {
		t.Fatal(err)
	}
	return NewReader(blog, new(page.Namer), nil, time.Now)
}

func serves(body string, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if header != nil {
			w.Header().Set(header[0], header[1])
		}
		fmt.Fprint(w, body)
	}
}

func answers(status int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }
}

func TestWhatTheSiteSaysOfAPage(t *testing.T) {
	var reachedElsewhere atomic.Bool
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reachedElsewhere.Store(true) }))
	defer elsewhere.Close()
	pages := map[string]http.Handler{
		"/":                 serves(`<title>Notes | a blog</title><meta property="og:title" content="Notes">`),
		"/plain/":           serves("<title>\n Fish &amp; <b>chips</b>\n</title>"),
		"/suffix/":          serves(`<title>Hello | Notes</title><meta property="og:title" content="Notes">`),
		"/og/":              serves(`<title>Notes: Hello</title><meta property="og:title" content="Hello">`),
		"/读书/":              serves("<title>\xb6\xc1\xca\xe9</title>", "Content-Type", "text/html; charset=gbk"),
		"/streamed/":        serves(`<body><svg><title>Icon</title></svg><title>Late</title>`),
		"/bare":             serves(`<title>Bare</title>`),
		"/s3/index.html":    serves(`<title>Bucket</title>`),
		"/kettle.html":      serves(`<title>Kettle</title>`),
		"/node.js/":         serves(`<title>Node</title>`),
		"/long/":            serves("<title>" + strings.Repeat("x", 300)),
		"/huge/":            serves(strings.Repeat(" ", maxPageBytes) + "<title>Too far</title>"),
		"/draft/":           serves(`<title>Draft</title><meta name="ROBOTS" content="nofollow, NoIndex">`),
		"/draft-by-header/": serves(`<title>Draft</title>`, "X-Robots-Tag", "none"),
		"/private/":         answers(401),
		"/gone/":            answers(410),
		"/forbidden/":       answers(403),
		"/broken/":          answers(500),
		"/moved/":           http.RedirectHandler("/plain/", http.StatusMovedPermanently),
		"/posts/7/":         http.RedirectHandler("/plain/", http.StatusMovedPermanently),
		"/to-home/":         http.RedirectHandler("/", http.StatusFound),
		"/away/":            http.RedirectHandler(elsewhere.URL, http.StatusFound),
		"/loop/":            http.RedirectHandler("/loop/", http.StatusFound),
		"/app/real/":        serves(`<title>Real</title>`),
	}
	reader := readerOf(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch tag, isTag := strings.CutPrefix(r.URL.Path, "/topics/"); {
		case r.URL.Query().Get("p") == "12":
			fmt.Fprint(w, "<title>By number</title>")
		case pages[r.URL.Path] != nil:
			pages[r.URL.Path].ServeHTTP(w, r)
		case strings.HasPrefix(r.URL.Path, "/app/"):
			fmt.Fprint(w, "<title>Nothing here</title>")
		case isTag:
			fmt.Fprintf(w, "<title>Tagged %s</title>", strings.ToUpper(strings.ReplaceAll(strings.TrimSuffix(tag, ".html"), "-", " ")))
		default:
			http.NotFound(w, r)
		}
	}))

	for name, want := range map[string]store.Title{
		"/plain/":           {Text: "Fish & <b>chips</b>", Link: "/plain/"},
		"/suffix/":          {Text: "Hello", Link: "/suffix/"},
		"/og/":              {Text: "Hello", Link: "/og/"},
		"/读书/":              {Text: "读书", Link: "/%E8%AF%BB%E4%B9%A6/"},
		"/streamed/":        {Text: "Late", Link: "/streamed/"},
		"/bare/":            {Text: "Bare", Link: "/bare"},
		"/s3/":              {Text: "Bucket", Link: "/s3/index.html"},
		"/kettle/":          {Text: "Kettle", Link: "/kettle.html"},
		"/bare.html":        {Text: "Bare", Link: "/bare"},
		"/og.html":          {Text: "Hello", Link: "/og/"},
		"/node.js":          {Text: "Node", Link: "/node.js/"},
		"/long/":            {Text: strings.Repeat("x", 199) + "…", Link: "/long/"},
		"/posts/7/":         {Text: "Fish & <b>chips</b>", Link: "/plain/"},
		"/moved/":           {},
		"/app/real/":        {Text: "Real", Link: "/app/real/"},
		"/?p=12":            {Text: "By number", Link: "/?p=12"},
		"/draft/":           {Unlisted: "noindex"},
		"/draft-by-header/": {Unlisted: "noindex"},
		"/private/":         {Unlisted: "401"},
		"/invented/":        {Unlisted: "404"},
		"/gone/":            {Unlisted: "410"},
		"/huge/":            {}, "/forbidden/": {}, "/broken/": {}, "/to-home/": {}, "/away/": {}, "/loop/": {},
		"/app/invented/": {}, "/topics/buy-pills/": {}, "/topics/buy-pills.html": {}, "/?p=13": {}, "/#/guide/": {},
	} {
		got := reader.read(t.Context(), name, store.Title{})
		if want.Due = got.Due; got != want || got.Due.Before(time.Now()) {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
	if reachedElsewhere.Load() {
		t.Error("followed a redirect to another server")
	}
}

func TestASiteThatIsNoindexThroughoutKeepsItsTitles(t *testing.T) {
	site := http.NewServeMux()
	site.Handle("/{$}", serves(`<title>Home</title><meta name=robots content=noindex>`))
	site.Handle("/a/{$}", serves(`<title>A</title><meta name=robots content=noindex>`))
	if got := readerOf(t, site).read(t.Context(), "/a/", store.Title{}); got.Text != "A" {
		t.Errorf("got %+v", got)
	}
}

func TestWhatWasKnownStandsWhileTheSiteIsDown(t *testing.T) {
	for _, status := range []int{403, 429, 500, 503} {
		reader := readerOf(t, answers(status))
		for _, known := range []store.Title{{Text: "A", Link: "/a/"}, {Unlisted: "noindex"}} {
			got := reader.read(t.Context(), "/a/", known)
			if known.Due = got.Due; got != known || time.Until(got.Due) > keepUnreadable {
				t.Errorf("%d: got %+v, want %+v", status, got, known)
			}
		}
	}
}

func TestATitleIsDecodedAsThePageSays(t *testing.T) {
	const inUTF8, inGBK = "<title>红茶</title>", "<title>\xba\xec\xb2\xe8</title>"
	long := "<style>" + strings.Repeat(" ", 1024) + "</style>"
	for name, page := range map[string]http.Handler{
		"by its header":         serves(long+inGBK, "Content-Type", "text/html; charset=gbk"),
		"by a byte order mark":  serves("\ufeff"+long+inUTF8, "Content-Type", "text/html"),
		"by an early meta tag":  serves("<meta charset=gbk>"+long+inGBK, "Content-Type", "text/html"),
		"by a late meta tag":    serves(long+"<meta charset=utf-8>"+inUTF8, "Content-Type", "text/html"),
		"by a late one for GBK": serves(long+`<meta http-equiv="Content-Type" content="text/html; charset=gbk">`+inGBK, "Content-Type", "text/html"),
		"by its early bytes":    serves(inUTF8+long+"<meta charset=utf-8>", "Content-Type", "text/html"),
	} {
		if got, err := Check(t.Context(), readerOf(t, page).site); got != "红茶" || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}
