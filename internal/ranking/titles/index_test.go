package titles

import (
	"compress/gzip"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
)

func TestWhichPagesASiteNames(t *testing.T) {
	var reachedElsewhere atomic.Bool
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reachedElsewhere.Store(true) }))
	defer elsewhere.Close()
	site := http.NewServeMux()
	site.Handle("/{$}", serves(`<a href="linked#top"></a><a href="/?p=7&utm_source=x"></a><a href="//other.test/foreign/"></a><img src="/image/">`))
	site.Handle("/robots.txt", serves("User-agent: *\r\nSITEMAP: /index.xml\r\nSitemap: "+elsewhere.URL+"/broken.xml"))
	site.Handle("/index.xml", serves(`<sitemapindex><sitemap><loc>/index.xml</loc></sitemap><sitemap><loc> /posts.xml.gz </loc></sitemap></sitemapindex>`))
	site.Handle("/broken.xml", serves(`<urlset><url><loc>/before-the-break/</loc></url><url><`))
	site.HandleFunc("/posts.xml.gz", func(w http.ResponseWriter, r *http.Request) {
		packed := gzip.NewWriter(w)
		defer packed.Close()
		fmt.Fprintf(packed, `<?xml version="1.0"?><urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
			<url><loc>http://%s/%%E8%%AF%%BB/index.html</loc><image:image><image:loc>/image/</image:loc></image:image></url></urlset>`, r.Host)
	})
	reader := readerOf(t, site)
	reader.refreshNames(t.Context())
	for name, want := range map[string]bool{
		"/linked/": true, "/linked.html": true, "/?p=7": true, "/读/": true, "/before-the-break/": true, "/foreign/": false, "/image/": false,
	} {
		if got := reader.index.names(name); got != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
	if reachedElsewhere.Load() {
		t.Error("read a sitemap from another server")
	}
}

func TestEndlessSitemapsAreCutShort(t *testing.T) {
	var requests atomic.Int64
	reader := readerOf(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, "<sitemapindex><sitemap><loc>/%d.xml</loc></sitemap></sitemapindex>", requests.Add(1))
	}))
	if err := reader.listSitemap(t.Context(), func(string) {}); err != nil || requests.Load() != 1+maxSitemaps {
		t.Errorf("%d requests, and %v", requests.Load(), err)
	}
}
