package e2e

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
)

// serveBeside starts a Tally whose site and whose Busuanzi are both the stand-in.
func (b *busuanziStandIn) serveBeside(t *testing.T) client {
	c, _ := serveAdmin(t, settings{"TALLY_SITE_URL": b.url + "/blog/", "TALLY_BUSUANZI_URL": b.url + "/busuanzi"})
	return c.asOwner()
}

func TestAdminReadsBusuanziOnAnyInstance(t *testing.T) {
	t.Parallel()
	const tea, empty = "https://blog.test/%E8%8C%B6/", "https://blog.test/empty/"
	b := startBusuanziStandIn(t, map[string]int{tea: 40})
	b.servesGzipped("/blog/sitemap.xml", sitemapOf("url", "https://blog.test/茶/", empty, "mailto:me@blog.test"))
	owner := b.serveBeside(t)
	owner.get("/admin/api/busuanzi/pages").shows(object{"pages": []string{tea, empty, "mailto:me@blog.test"}})

	b.fails(tea, 1)
	failed := owner.post("/admin/api/busuanzi/ask", object{"page": tea})
	failed.refuses(502, "no_answer", tea)
	failed.compare(true, failed.field("retry"))
	owner.post("/admin/api/busuanzi/ask", object{"page": tea, "failures": 5}).refuses(400, "bad_request")
	var answers strings.Builder
	for _, page := range []string{tea, empty, "mailto:me@blog.test"} {
		answer := decode(b.serveBeside(t).post("/admin/api/busuanzi/ask", object{"page": page}).body)
		answer["page"] = page
		answers.WriteString(encode(answer) + "\n")
	}
	b.hasCounted(t, tea, empty)
	owner.upload("format=busuanzi", strings.Repeat(answers.String(), 2)).shows(object{"name": "busuanzi", "pages": 1, "views": 1000, "visitors": 300, "skippedRows": 2})
	owner.hasViews("/茶/", 40, 1000)
	owner.upload("format=busuanzi", "path,views\n").refuses(400, "bad_request", "not an answer")
}

func TestAdminReadsSitemapsOnlyFromTheSite(t *testing.T) {
	t.Parallel()
	elsewhere := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("Tally asked for %s", r.URL) }))
	t.Cleanup(elsewhere.Close)
	b := startBusuanziStandIn(t, nil)
	b.Handle("/moved.xml", http.RedirectHandler(elsewhere.URL+"/sitemap.xml", http.StatusFound))
	b.HandleFunc("/index.xml", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, sitemapOf("sitemap", elsewhere.URL+"/sitemap.xml"))
	})
	owner := b.serveBeside(t)
	address, _ := url.Parse(elsewhere.URL)
	for sitemap, why := range map[string]string{
		"/moved.xml":                   "not one of the site's hosts",
		"/index.xml":                   "not one of the site's hosts",
		elsewhere.URL + "/sitemap.xml": b.url + "/sitemap.xml", // the site's host, but not its port
		"//localhost:" + address.Port() + "/sitemap.xml": "your own site",
		descriptionFile: "answered 404",
	} {
		owner.get("/admin/api/busuanzi/pages?sitemap="+url.QueryEscape(sitemap)).refuses(400, "bad_request", why)
	}
}
