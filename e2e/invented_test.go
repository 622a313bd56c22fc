package e2e

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

// moodyBlog answers each path with the status that it was given, or else with 404.
type moodyBlog struct {
	url      string
	statuses sync.Map
}

func startMoodyBlog(t *testing.T, statuses map[string]int) *moodyBlog {
	b := &moodyBlog{}
	b.statuses.Store("/", http.StatusOK)
	for path, status := range statuses {
		b.statuses.Store(path, status)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/outage/" {
			b.statuses.Store("/", http.StatusNotFound)
		}
		status, _ := b.statuses.LoadOrStore(r.URL.Path, http.StatusNotFound)
		w.WriteHeader(status.(int))
		fmt.Fprintf(w, `<title>Page %x</title><a href="/linked/">`, r.URL.Path)
	}))
	t.Cleanup(server.Close)
	b.url = server.URL
	return b
}

// serveToPrune returns the owner's client, and the settings for the owner's commands.
func serveToPrune(t *testing.T, blogURL string, paths ...string) (client, settings) {
	c, redis := serveAdmin(t, settings{"TALLY_SITE_URL": blogURL})
	for _, path := range paths {
		c.view(path, "ann").counts()
	}
	return c.asOwner(), settings{"REDIS_URL": redis.URL(), "TALLY_SITE_URL": blogURL}
}

func (c client) hasPages(n int) {
	c.t.Helper()
	c.get("/admin/api/overview").shows(object{"pages": n})
}

func TestARealNewPostCountsOnASiteThatIsFullOfInventedPages(t *testing.T) {
	t.Parallel()
	blog, _ := startBlog(t, "viewed", "liked")
	given := settings{"TALLY_SITE_URL": blog, "TALLY_MAX_PAGES": "10"}
	c, redis := serveAdmin(t, given)
	for _, path := range numbered("/invented-%d/", 10) {
		c.proxying(address(1)).view(path, "script").counts()
	}
	c.proxying(address(1)).view("/one-more/", "script").refuses(400, "too_many_pages")

	reader := c.proxying(address(2))
	reader.view("/posts/viewed/", "ann").shows(object{"counted": true, "views": 1})
	reader.react("/posts/liked/", "like", 1, "ticket").counts()
	c.asOwner().hasPages(12)

	given["REDIS_URL"] = redis.URL()
	redis.Do("CONFIG", "SET", "appendonly", "yes") // or doctor finds a fault
	mentions(t, c.tally.Log(), "past 80%", "tally prune")
	mentions(t, string(c.asOwner().get("/admin/api/alerts").body), "past 80%", "“Find invented pages…”")
	mentions(t, owns(t, given, 0, "doctor"), "past 80%", "tally prune")
	mentions(t, owns(t, given, 0, "prune --yes"), "Pages deleted: 10.")
	c.asOwner().get("/admin/api/alerts").shows(object{"alerts": []object{}})
}

func TestPruneDeletesOnlyWhatTheSiteSurelyLacks(t *testing.T) {
	t.Parallel()
	others := map[string]int{
		"/post/": 200, "/bare": 200, "/s3/index.html": 200, "/node.js/": 200, "/u\u0308ber/": 200, "/linked/": 200,
		"/firewall/": 403, "/half": 403, "/private/": 401, "/broken/": 500, "/gateway/": 502,
	}
	blog := startMoodyBlog(t, others)
	blog.statuses.Store("/gone/", http.StatusGone)
	c, owner := serveToPrune(t, blog.url, append(slices.Collect(maps.Keys(others)), "/", "/app/#/route/", "/spam/", "/gone/", "/*", "/old/")...)
	c.post("/view", object{"slug": "from-a-cms"}).counts()
	c.send(http.MethodPost, "/admin/api/import?filename=old.csv", "path,views\n/imported/,3\n").succeeds()
	owns(t, owner, 0, "set /old/ 18815")
	owns(t, owner, 0, "set /loved/ like=500")
	c.hasPages(20)

	mentions(t, owns(t, owner, 0, "prune"), "/spam/\tviews=1", "/gone/\t", "/old/\tviews=18815 uniques=1\tkept: popular",
		"like=500\tkept: popular", "/imported/\tviews=3\tkept: imported", "no clear answer: 5.", "Pages to delete: 3.", "Nothing was changed.")
	c.hasPages(20)
	mentions(t, owns(t, owner, 0, "prune --yes"), "Pages deleted: 3.")
	c.get("/views?paths=/spam/,/gone/,/old/").shows(object{"views": object{"/spam/": 0, "/gone/": 0, "/old/": 18815}})
	mentions(t, owns(t, owner, 0, "prune --yes --up-to 1000"), "Pages deleted: 1.")
	c.hasPages(16)
}

func TestPruneDeletesNothingWhileTheSiteIsUnwell(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		statuses map[string]int
		path     string
	}{
		"down":                  {map[string]int{"/": 502}, "/post/"},
		"behind a firewall":     {map[string]int{"/": 403}, "/post/"},
		"not deployed":          {map[string]int{"/": 404}, "/post/"},
		"asking for a rest":     {map[string]int{"/post/": 429}, "/post/"},
		"failing partway":       {nil, "/outage/"},
		"serving only its home": {nil, "/linked/"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c, owner := serveToPrune(t, startMoodyBlog(t, test.statuses).url, test.path, "/other/")
			mentions(t, owns(t, owner, 1, "prune --yes"), "cannot tell")
			c.hasPages(2)
		})
	}
}

func TestPruneNeedsTheSitesAddress(t *testing.T) {
	t.Parallel()
	mentions(t, owns(t, settings{"REDIS_URL": testenv.StartRedis(t).URL()}, 1, "prune"), "TALLY_SITE_URL")
}

func TestPruneWorksInSlices(t *testing.T) {
	t.Parallel()
	c, owner := serveToPrune(t, startMoodyBlog(t, nil).url, numbered("/%d.html", 60)...)
	mentions(t, owns(t, owner, 0, "prune --yes"), "Asked about 50 of 60.", "Pages deleted: 60.")
	c.hasPages(0)
}

func TestAdminPrunesOnlyThePagesThatItIsGiven(t *testing.T) {
	t.Parallel()
	blog := startMoodyBlog(t, map[string]int{"/published/": 200, "/firewall/": 403})
	c, _ := serveToPrune(t, blog.url, "/a/", "/b/", "/firewall/", "/old/", "/published/")
	c.post("/admin/api/set", object{"path": "/old/", "figures": object{"views": 101}}).succeeds()
	suspect := func(path string) object { return object{"path": path, "views": 1, "reactions": 0} }
	c.get("/admin/api/prune/suspects").shows(object{"host": strings.TrimPrefix(blog.url, "http://"), "total": 5, "pages": []object{
		suspect("/a/"), suspect("/b/"), suspect("/firewall/"), suspect("/published/"),
		{"path": "/old/", "views": 101, "reactions": 0, "kept": "popular"},
	}})
	c.post("/admin/api/prune/check", object{"paths": []string{"/a/", "/firewall/", "/published/", "/never-counted/"}}).
		shows(object{"missing": []string{"/a/"}, "unclear": 1})
	c.post("/admin/api/prune/check", object{"paths": numbered("/%d/", 51)}).refuses(400, "bad_request", "50")

	testenv.Eventually(t, "a title", func() bool { return strings.Contains(string(c.get("/top").body), "title") })
	c.post("/admin/api/prune/delete", object{"paths": []string{"/a/", "/a/", "/*", "site", "pages", "/old/", "/published/"}}).
		shows(object{"deleted": 1})
	c.hasPages(4)
}
