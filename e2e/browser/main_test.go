// Package browser tests the widget in Chromium, on a blog whose origin is not the API's, with a real Redis.
package browser

import (
	_ "embed"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/internal/testenv/chromium"
)

func TestMain(m *testing.M) { chromium.Main(m) }

var (
	//go:embed testdata/clock.js
	stillClock string
	//go:embed testdata/probes.js
	probes string
)

const (
	script = `<script async src="API/widget.js"></script>`
	views  = `<span id="views" data-tally="views" hidden></span>`
)

func scriptWith(attributes string) string {
	return strings.Replace(script, "async", "async "+attributes, 1)
}

func card(path string) string {
	return `<li data-name="` + path + `"><span class="count" data-views-path="` + path + `" hidden></span></li>`
}

// pages holds a blog's HTML by path. API stands for Tally's address.
type pages map[string]string

// A blog is a site with a Tally and a Redis of its own, and one reader.
type blog struct {
	*reader
	*api
	t     *testing.T
	redis *testenv.Redis
	files *http.ServeMux
}

// newBlog also makes the test parallel.
func newBlog(t *testing.T, content pages, given ...testenv.Settings) *blog {
	t.Helper()
	testenv.OnlyInCI(t)
	t.Parallel()
	b := &blog{t: t, redis: testenv.StartRedis(t), files: http.NewServeMux()}
	server := httptest.NewServer(b.files)
	t.Cleanup(server.Close)
	settings := testenv.Settings{
		"REDIS_URL": b.redis.URL(), "TALLY_HOSTS": "blog.test", "TALLY_SITE_URL": server.URL + "/",
		"TALLY_VIEW_LIMIT": "100000/1h",
	}
	for _, more := range given {
		maps.Copy(settings, more)
	}
	b.api = watch(t, testenv.StartTally(t, settings, "serve").URL)
	b.files.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		page, found := content[r.URL.Path]
		if !found {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.WriteString(w, `<!doctype html><link rel="icon" href="data:,">`+strings.ReplaceAll(page, "API", b.url))
	})
	b.reader = newReader(t, strings.Replace(server.URL, "127.0.0.1", "blog.test", 1))
	return b
}

// A reader is a tab whose clock stands still until the test moves it.
type reader struct {
	*chromium.Tab
	origin string
}

func newReader(t *testing.T, origin string) *reader { return readIn(chromium.NewTab(t), origin) }

func readIn(tab *chromium.Tab, origin string) *reader {
	tab.RunFirst(stillClock + probes)
	return &reader{tab, origin}
}

// visit opens a page and waits for what it asks for at once.
func (r *reader) visit(path string) {
	r.Open(r.origin + path)
	r.wait(0)
}

func (r *reader) reload() {
	r.Reload()
	r.wait(0)
}

// read visits a page and stays long enough to be counted.
func (r *reader) read(path string) {
	r.visit(path)
	r.wait(6)
}

func (r *reader) wait(seconds float64) { r.Run(fmt.Sprintf("clock.pass(%v)", seconds)) }
