package e2e

import (
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// busuanziStandIn counts a view for every call, by the exact Referer. It also serves sitemaps.
type busuanziStandIn struct {
	*http.ServeMux
	url string

	mu        sync.Mutex
	views     map[string]int
	siteViews int
	failures  map[string]int // how many calls for a page still fail
	counted   []string
	calls     []time.Time
}

func startBusuanziStandIn(t *testing.T, views map[string]int) *busuanziStandIn {
	b := &busuanziStandIn{ServeMux: http.NewServeMux(), views: views, siteViews: 1000, failures: map[string]int{}}
	b.HandleFunc("/busuanzi", func(w http.ResponseWriter, r *http.Request) {
		b.mu.Lock()
		defer b.mu.Unlock()
		mentions(t, r.UserAgent(), "Tally/")
		b.calls = append(b.calls, time.Now())
		page := r.Referer()
		if b.failures[page] > 0 {
			b.failures[page]--
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		b.views[page]++
		b.siteViews++
		b.counted = append(b.counted, page)
		fmt.Fprintf(w, `try{%s({"site_uv":300,"page_pv":%d,"version":2.4,"site_pv":%d});}catch(e){}`,
			r.FormValue("jsonpCallback"), b.views[page], b.siteViews)
	})
	server := httptest.NewServer(b)
	t.Cleanup(server.Close)
	b.url = server.URL
	return b
}

// args keeps every test away from the real service.
func (b *busuanziStandIn) args(sitemap string, more ...string) []string {
	return append([]string{"--busuanzi", sitemap, "--busuanzi-url", b.url + "/busuanzi", "--busuanzi-pause=10ms"}, more...)
}

func (b *busuanziStandIn) fails(page string, times int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.failures[page] = times
}

func (b *busuanziStandIn) hasCounted(t *testing.T, pages ...string) {
	t.Helper()
	b.mu.Lock()
	defer b.mu.Unlock()
	if diff := cmp.Diff(pages, b.counted); diff != "" {
		t.Errorf("pages read (-want +got):\n%s", diff)
	}
	for i := 1; i < len(b.calls); i++ {
		if gap := b.calls[i].Sub(b.calls[i-1]); gap < 10*time.Millisecond {
			t.Errorf("call %d came only %v after the last", i, gap)
		}
	}
}

func (b *busuanziStandIn) servesGzipped(path, text string) {
	b.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
		packer := gzip.NewWriter(w)
		defer packer.Close()
		_, _ = io.WriteString(packer, text) // the reader may hang up
	})
}

// sitemapOf lists addresses as elements named url, or sitemap for an index.
func sitemapOf(element string, addresses ...string) string {
	root := map[string]string{"url": "urlset", "sitemap": "sitemapindex"}[element]
	var entries strings.Builder
	for _, address := range addresses {
		fmt.Fprintf(&entries, "<%s><loc>\n  %s\n</loc></%[1]s>", element, address)
	}
	return fmt.Sprintf(`<?xml version="1.0" encoding="UTF-8"?><%s xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">%s</%[1]s>`, root, &entries)
}

func TestImportFromBusuanziReadsEachPageOnceAndTakesThatViewOff(t *testing.T) {
	m := newMover(t)
	pages := []string{"https://blog.test/a/", "https://blog.test/a/index.html", "https://blog.test/%e4%bd%a0/", "https://blog.test/unread/"}
	b := startBusuanziStandIn(t, map[string]int{pages[0]: 40, pages[1]: 2, pages[2]: 7})
	b.servesGzipped("/index.xml", sitemapOf("sitemap", b.url+"/posts.xml.gz", b.url+"/index.xml", b.url+"/pages.xml.gz"))
	b.servesGzipped("/posts.xml.gz", sitemapOf("url", pages[:3]...))
	b.servesGzipped("/pages.xml.gz", sitemapOf("url", pages[0], "mailto:ann@blog.test", pages[3]))
	b.fails(pages[1], 2)

	changesNothing(t, m.redis, func() { m.imports(b.args(b.url+"/index.xml", "--dry-run")...) })
	b.hasCounted(t, pages...)
	mentions(t, m.imports(b.args(b.url+"/index.xml")...), `as "busuanzi"`, "4/4", pages[3]+": came back empty", "Skipped mailto:")
	b.hasCounted(t, pages...)
	m.reader().post("/views", object{"paths": []string{"/a/", "/你/", "/unread/"}}).
		shows(object{"views": object{"/a/": 42, "/你/": 7, "/unread/": 0}, "sitePv": 1000, "siteUv": 300})
}

func TestImportFromBusuanziAsksAsABrowserWould(t *testing.T) {
	m := newMover(t)
	const encoded = "https://blog.test/posts/%E8%8C%B6/"
	b := startBusuanziStandIn(t, map[string]int{encoded: 40})
	m.write("sitemap.xml", sitemapOf("url", "https://blog.test/posts/茶/", encoded))
	m.imports(b.args("sitemap.xml")...)
	b.hasCounted(t, encoded)
	m.hasViews(1000, object{"/posts/茶/": 40})
}

func TestImportFromBusuanziGivesUpClearlyAndResumes(t *testing.T) {
	m := newMover(t)
	pages := numbered("https://blog.test/p%d/", 3)
	b := startBusuanziStandIn(t, map[string]int{pages[0]: 1, pages[1]: 2, pages[2]: 3})
	m.write("sitemap.xml", sitemapOf("url", pages...))
	b.fails(pages[1], 5)
	mentions(t, m.isRefused(b.args("sitemap.xml")...), "after 1 of 3 pages", "gave up on "+pages[1], "502")

	progress := filepath.Join(m.dir, "busuanzi-progress.jsonl")
	kept, err := os.ReadFile(progress)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(progress, append(kept, `{"torn by a cra`...), 0o600); err != nil {
		t.Fatal(err)
	}

	m.imports(b.args("sitemap.xml")...)
	changesNothing(t, m.redis, func() { m.imports(b.args("sitemap.xml")...) })
	b.hasCounted(t, pages...)
	m.hasViews(1000, object{"/p0/": 1, "/p1/": 2, "/p2/": 3})
}

func TestImportFromBusuanziReadsNoPageOfABadSitemap(t *testing.T) {
	m := newMover(t)
	b := startBusuanziStandIn(t, nil)
	good := sitemapOf("url", "https://blog.test/a/")
	m.write("good.xml", good)
	b.servesGzipped("/cut.xml", strings.TrimSuffix(good, "</urlset>"))
	b.servesGzipped("/home.html", "<html></html>")
	b.servesGzipped("/names-a-file.xml", sitemapOf("sitemap", "good.xml"))
	b.servesGzipped("/wide.xml", sitemapOf("sitemap", numbered(b.url+"/%d.xml", 1000)...))
	b.servesGzipped("/expands.xml.gz", "<urlset>"+strings.Repeat("<!--"+strings.Repeat(" ", 1<<20)+"-->", 51)+"</urlset>")

	for path, cause := range map[string]string{
		"/missing.xml":      "404",
		"/cut.xml":          "not a whole sitemap",
		"/home.html":        "lists no pages",
		"/names-a-file.xml": "begins with http",
		"/wide.xml":         "more than 1000 sitemaps",
		"/expands.xml.gz":   "larger than 50 MB",
	} {
		mentions(t, m.isRefused(b.args(b.url+path)...), cause)
	}
	b.hasCounted(t)
}
