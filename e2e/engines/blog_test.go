package engines

import (
	_ "embed"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/internal/testenv/webdriver"
)

//go:embed testdata/probes.js
var probes string

// A hosting is a way to serve a blog. It decides what Origin and Referer a browser sends, and engines differ in that.
type hosting struct {
	name           string
	referrerPolicy string
	sameOrigin     bool // the blog passes /tally/ on to Tally
}

var (
	usual      = hosting{name: "usual"}
	noReferrer = hosting{name: "no-referrer", referrerPolicy: "no-referrer"}
	oneOrigin  = hosting{name: "no-referrer on one origin", referrerPolicy: "no-referrer", sameOrigin: true}
)

// pages holds a blog's HTML by path. API stands for Tally's address.
type pages map[string]string

// A blog is a site with a Tally of its own, and a tab of a reader who has not been there before.
type blog struct {
	*webdriver.Tab
	*tally
	origin string
}

// onEveryHosting runs a test once for each, with a new blog.
func onEveryHosting(t *testing.T, content pages, test func(*blog)) {
	for _, h := range []hosting{usual, noReferrer, oneOrigin} {
		t.Run(h.name, func(t *testing.T) { test(newBlog(t, h, content)) })
	}
}

func newBlog(t *testing.T, h hosting, content pages) *blog {
	t.Helper()
	browser, site := browser(t), http.NewServeMux()
	host := browser.Serve("blog", site)
	forTitles := httptest.NewServer(site) // Tally cannot look up the host that the browser knows
	t.Cleanup(forTitles.Close)
	b := &blog{tally: startTally(t, host, forTitles.URL), origin: "https://" + host}

	api := "https://" + browser.Serve("tally", b.front())
	if h.sameOrigin {
		api = b.origin + "/tally"
		site.Handle("/tally/", http.StripPrefix("/tally", b.front()))
	}
	site.Handle("/npm/", http.StripPrefix("/npm", http.FileServer(http.Dir(testenv.NodeModules(t, ".")))))
	for path, page := range content {
		site.HandleFunc(path+"{$}", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Referrer-Policy", h.referrerPolicy)
			_, _ = io.WriteString(w, "<!doctype html><script>"+probes+"</script>"+strings.ReplaceAll(page, "API", api))
		})
	}
	b.Tab = browser.NewTab(t)
	return b
}

func (b *blog) visit(path string) {
	b.t.Helper()
	b.Open(b.origin + path)
}

// shows waits until the visible elements that match a selector read as wanted, in order.
func (b *blog) shows(selector string, want ...string) {
	b.t.Helper()
	b.Expect("shown(`"+selector+"`)", want)
}

// in returns the same blog in another of the reader's tabs.
func (b *blog) in(tab *webdriver.Tab) *blog { return &blog{tab, b.tally, b.origin} }
