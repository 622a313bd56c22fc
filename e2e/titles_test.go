package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tally/tally/internal/testenv"
)

// startBlog serves posts under /posts/, a noindex /draft/, and a page that never answers. It counts its requests.
func startBlog(t *testing.T, posts ...string) (url string, requests *atomic.Int64) {
	pages := map[string]string{"/": "<title>Home</title>", "/draft/": "<title>Draft</title><meta name=robots content=noindex>"}
	for _, post := range posts {
		pages["/posts/"+post+"/"] = "<title>About " + post + "</title>"
	}
	return servePages(t, pages)
}

func servePages(t *testing.T, pages map[string]string) (url string, requests *atomic.Int64) {
	requests = new(atomic.Int64)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		switch page := pages[r.URL.Path]; {
		case r.URL.Path == "/hangs/":
			<-r.Context().Done()
		case page == "":
			http.NotFound(w, r)
		default:
			fmt.Fprint(w, page)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL, requests
}

func titled(blog, post string, score int) object {
	path := "/posts/" + post + "/"
	return object{"path": path, "score": score, "title": "About " + post, "url": blog + path}
}

func TestRankingsShowOnlyRealPublicPages(t *testing.T) {
	t.Parallel()
	blog, requests := startBlog(t, "a", "b")
	c, redis := serve(t, settings{"TALLY_SITE_URL": blog, "TALLY_REPEAT_WINDOW": "0"})
	for _, path := range append(numbered("/invented-%d/", 30), "/draft/", "/posts/a/") {
		c.view(path, "").counts()
		c.view(path, "").counts()
	}
	c.view("/posts/b/", "").counts()
	want := object{"top": []object{titled(blog, "a", 2), titled(blog, "b", 1)}}
	c.get("/top?limit=2").shows(want)
	c.get("/top?offset=1").shows(object{"top": []object{titled(blog, "b", 1)}})
	c.get("/views?paths=/draft/").shows(object{"views": object{"/draft/": 2}})

	before := requests.Load()
	other := serveFrom(t, redis.URL(), settings{"TALLY_SITE_URL": blog})
	other.get("/top?period=week").shows(want)
	if requests.Load() != before {
		t.Error("another instance read the site again")
	}
}

func TestRankingsShowEachPostOnceAndNoLists(t *testing.T) {
	t.Parallel()
	const oolong = `<title>Oolong | Tea</title><link rel=canonical href="/posts/oolong/">`
	blog, _ := servePages(t, map[string]string{
		"/": "<title>Tea</title>", "/posts/": "<title>Posts | Tea</title>", "/posts/page/2/": "<title>Posts | Tea</title>",
		"/posts/oolong/": oolong, "/posts/oolong/amp/": oolong,
		"/posts/Assam/": "<title>Assam | Tea</title>", "/posts/ASSAM/": "<title>Assam | Tea</title>",
		"/posts/intro-to-node.js/": "<title>Node | Tea</title>",
	})
	c, _ := serve(t, settings{"TALLY_SITE_URL": blog, "TALLY_REPEAT_WINDOW": "0"})
	for path, views := range map[string]int{
		"/posts/": 5, "/posts/page/2/": 5, "/posts/oolong/amp/": 4, "/posts/oolong/": 3,
		"/posts/Assam/": 2, "/posts/ASSAM/": 1, "/posts/intro-to-node.js/": 1,
	} {
		for range views {
			c.view(path, "").counts()
		}
	}
	want := []object{
		{"path": "/posts/oolong/", "score": 3, "title": "Oolong", "url": blog + "/posts/oolong/"},
		{"path": "/posts/Assam/", "score": 2, "title": "Assam", "url": blog + "/posts/Assam/"},
		{"path": "/posts/intro-to-node.js", "score": 1, "title": "Node", "url": blog + "/posts/intro-to-node.js/"},
	}
	testenv.Eventually(t, "the pages to be read", func() bool { return len(c.get("/top?titled=true").field("top").([]any)) >= len(want) })
	c.get("/top").shows(object{"top": want})
	c.get("/top?prefix=/posts/").shows(object{"top": want})
	c.get("/top?offset=2").shows(object{"top": want[2:]})
}

func TestKnownTitlesFitTheRankingsBudget(t *testing.T) {
	t.Parallel()
	blog, _ := startBlog(t, "a")
	c, m := serveMetered(t, 0, settings{"TALLY_SITE_URL": blog})
	c.view("/posts/a/", "").counts()
	c.get("/top").succeeds()
	m.holds("a ranking with titles", 3, 2, func() { c.get("/top?period=day").shows(object{"top": []object{titled(blog, "a", 1)}}) })
}

func TestAPageThatHangsIsListedOnlyOnceItsReadHasFailed(t *testing.T) {
	t.Parallel()
	blog, _ := startBlog(t, "a")
	c, _ := serve(t, settings{"TALLY_SITE_URL": blog})
	c.view("/hangs/", "").counts()
	c.view("/posts/a/", "").counts()
	start := time.Now()
	c.get("/top").shows(object{"top": []object{titled(blog, "a", 1)}})
	if waited := time.Since(start); waited > 2*time.Second {
		t.Errorf("waited %v", waited)
	}
	testenv.Eventually(t, "the read to fail", func() bool { return len(c.get("/top").field("top").([]any)) == 2 })
	c.get("/top").shows(object{"top": []object{titled(blog, "a", 1), {"path": "/hangs/", "score": 1}}})
	c.get("/top?titled=true").shows(object{"top": []object{titled(blog, "a", 1)}})
}

func TestASiteThatHangsStillHasARanking(t *testing.T) {
	t.Parallel()
	blog, _ := startBlog(t, "a")
	c, _ := serve(t, settings{"TALLY_SITE_URL": blog + "/hangs/"})
	c.view("/posts/a/", "").counts()
	c.get("/top").shows(object{"top": []object{{"path": "/posts/a/", "score": 1}}})
}

func TestASlugIsReadOnlyThroughItsTemplate(t *testing.T) {
	t.Parallel()
	blog, requests := startBlog(t, "7")
	bare, _ := serve(t, settings{"TALLY_SITE_URL": blog})
	bare.post("/view", object{"slug": 7}).counts()
	bare.get("/top").shows(object{"top": []object{{"path": "/7/", "slug": "7", "score": 1}}})
	if requests.Load() != 0 {
		t.Error("read the site for a bare slug")
	}

	templated, _ := serve(t, settings{"TALLY_SITE_URL": blog, "TALLY_SLUG_PATH": "/posts/{slug}/"})
	templated.post("/view", object{"slug": 7}).counts()
	want := titled(blog, "7", 1)
	want["slug"] = "7"
	templated.get("/top").shows(object{"top": []object{want}})
}

func TestNoPathLeadsTheTitleReaderOffTheSite(t *testing.T) {
	t.Parallel()
	blog, _ := startBlog(t)
	other, requests := startBlog(t, "a")
	c, _ := serve(t, settings{"TALLY_SITE_URL": blog})
	host := strings.TrimPrefix(other, "http://")
	for _, path := range []string{other + "/posts/a/", "//" + host + "/posts/a/", "@" + host + "/posts/a/", `/\` + host} {
		c.view(path, "").counts()
	}
	c.get("/top").shows(object{"top": []object{}})
	if requests.Load() != 0 {
		t.Error("read another server")
	}
}

func TestAnEmptyTitledRankingIsCachedLikeAnyOther(t *testing.T) {
	t.Parallel()
	blog, _ := startBlog(t)
	c, m := serveMetered(t, 0, settings{"TALLY_SITE_URL": blog})
	list := func() { c.get("/top?period=week&titled=true").shows(ranking()) }
	list()
	c.view("/a/", "bob").counts()
	m.holds("the list after a view", 0, 0, list)
}

// readsAllTitles repeats the request as the dashboard does, and returns the last answer.
func (c client) readsAllTitles() answer {
	for {
		var progress struct{ State string }
		a := c.post("/admin/api/titles", nil)
		if a.into(&progress); progress.State != "reading" {
			return a
		}
	}
}

func TestTheOwnerReadsEveryTitleInSlices(t *testing.T) {
	t.Parallel()
	posts := numbered("%d", 50)
	blog, requests := startBlog(t, posts...)
	c, _ := serveAdmin(t, settings{"TALLY_SITE_URL": blog})
	owner := c.asOwner()
	for _, post := range posts {
		c.view("/posts/"+post+"/", "ann").counts()
	}
	c.view("/draft/", "ann").counts()
	c.view("/#/route/", "ann").counts()
	owner.get("/admin/api/pages?q=about").shows(object{"total": 0, "titles": object{"read": 0, "total": 51}})

	owner.post("/admin/api/titles", nil).shows(object{"total": 51, "state": "reading"})
	owner.readsAllTitles().shows(object{"read": 51, "total": 51, "state": "done"})
	asked := requests.Load()
	owner.get("/admin/api/pages?q=about").shows(object{"total": 50, "titles": object{"read": 51, "total": 51}})
	owner.get("/admin/api/pages?unranked=true").shows(object{"total": 1})
	mentions(t, string(owner.get("/admin/api/export?format=csv").body), "/posts/42/,About 42,")
	owner.post("/admin/api/titles", nil).shows(object{"state": "done"})
	if now := requests.Load(); now != asked || asked > 2*51 {
		t.Errorf("the blog got %d requests, and %d more once all titles were read", asked, now-asked)
	}
}

func TestReadingTitlesStopsForASiteInTroubleAndResumes(t *testing.T) {
	t.Parallel()
	var home, post atomic.Int64
	blog := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/":
			w.WriteHeader(int(home.Load()))
		case "/a/":
			w.WriteHeader(int(post.Load()))
			fmt.Fprint(w, "<title>Assam</title>")
		case "/moved/":
			http.Redirect(w, r, "https://elsewhere.test/", http.StatusFound)
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(blog.Close)
	c, _ := serveAdmin(t, settings{"TALLY_SITE_URL": blog.URL})
	c.view("/a/", "ann").counts()
	c.view("/moved/", "ann").counts()
	for _, step := range []struct {
		home, post int64
		want       object
	}{
		{503, 200, object{"read": 0, "total": 2, "state": "unreachable"}},
		{403, 403, object{"read": 0, "state": "unreachable"}},
		{200, 429, object{"state": "unreachable"}},
		{200, 200, object{"read": 2, "state": "done"}},
	} {
		home.Store(step.home)
		post.Store(step.post)
		c.asOwner().readsAllTitles().shows(step.want)
	}
	c.asOwner().get("/admin/api/pages?q=assam").shows(object{"total": 1})
}

func TestReadingTitlesNeedsTheSitesAddress(t *testing.T) {
	t.Parallel()
	c, _ := serveAdmin(t, settings{"TALLY_HOSTS": "*.blog.test", "TALLY_SITE_URL": ""})
	c.view("/a/", "ann").counts()
	c.asOwner().readsAllTitles().shows(object{"read": 0, "total": 1, "state": "no_address"})
}
