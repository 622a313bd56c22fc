package ranking

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/internal/site"
	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/conn"
	"github.com/tally/tally/store/embedded"
)

// servedBlog is a blog that Tally can read. It has a titled page at every path under /posts/ that ends in -real/.
type servedBlog struct {
	*Lists
	t        *testing.T
	site     *site.Site
	files    sync.Map // further paths, and what is at them; "*" is a catch-all
	requests atomic.Int64
	elapsed  atomic.Int64
}

func newServedBlog(t *testing.T, files map[string]string) *servedBlog {
	t.Parallel()
	b := &servedBlog{t: t}
	b.files.Store("/", "<title>Home</title>")
	for path, content := range files {
		b.files.Store(path, content)
	}
	server := httptest.NewServer(b)
	t.Cleanup(server.Close)
	engine := must(embedded.Open(""))
	t.Cleanup(func() { engine.Close() })
	now := func() time.Time {
		return time.Date(2027, 3, 10, 1, 0, 0, 0, time.UTC).Add(time.Duration(b.elapsed.Load()))
	}
	cfg := must(config.Parse(map[string]string{"TALLY_SITE_URL": server.URL}))
	b.site = cfg.Sites.Default()
	b.Lists = New(cfg, store.New(conn.ToDialer(engine.Dial), store.Options{
		MaxPages: 100_000, Timezone: time.UTC, Now: now, Log: slog.New(slog.DiscardHandler),
	}), now)
	return b
}

func (b *servedBlog) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	b.requests.Add(1)
	if strings.HasPrefix(r.URL.Path, "/posts/") && strings.HasSuffix(r.URL.Path, "-real/") {
		fmt.Fprintf(w, "<title>Post %s</title>", r.URL.Path)
	} else if content, ok := b.files.Load(r.URL.Path); ok {
		fmt.Fprint(w, content)
	} else if content, ok := b.files.Load("*"); ok {
		fmt.Fprint(w, content)
	} else {
		http.NotFound(w, r)
	}
}

func (b *servedBlog) pass(d time.Duration) { b.elapsed.Add(int64(d)) }

func (b *servedBlog) viewAll(paths []string) {
	var viewers sync.WaitGroup
	for some := range slices.Chunk(paths, 1+len(paths)/100) {
		viewers.Go(func() {
			for _, path := range some {
				must(b.store.Site("default").View(conn.ForOwner(b.t.Context()), store.View{Target: store.Target{Path: path}}))
			}
		})
	}
	viewers.Wait()
}

// list returns the paths of a list, sorted.
func (b *servedBlog) list(query Query) (paths []string) {
	query = must(query.Checked())
	list, ok := b.Recent(b.site, query)
	if !ok {
		list = must(b.Top(conn.ForOwner(b.t.Context()), b.site, query))
	}
	for _, entry := range list.Entries {
		paths = append(paths, entry.Path)
	}
	return slices.Sorted(slices.Values(paths))
}

func (b *servedBlog) wantList(query Query, want []string) {
	b.t.Helper()
	if got := b.list(query); !slices.Equal(got, want) {
		b.t.Errorf("%+v lists %v, want %v", query, got, want)
	}
}

func (b *servedBlog) wantRequests(when string, most int64) {
	b.t.Helper()
	got := b.requests.Swap(0)
	if b.t.Logf("%s: %d requests", when, got); got > most {
		b.t.Errorf("%s: %d requests to the blog, want at most %d", when, got, most)
	}
}

func numbered(format string, n int) (names []string) {
	for i := range n {
		names = append(names, fmt.Sprintf(format, i))
	}
	return names
}

var (
	fivePosts   = numbered("/posts/%d-real/", 5)
	withLinks   = map[string]string{"/": "<title>Home</title>" + strings.Join(numbered(`<a href="posts/%d-real">`, 5), "")}
	withSitemap = map[string]string{
		"/sitemap.xml": "<urlset>" + strings.Join(numbered("<url><loc>/posts/%d-real/</loc></url>", 5), "") + "</urlset>",
	}
	titledTen = Query{Limit: 10, Titled: true}
)

func TestRealPagesAreListedAtOnceAmongInventedOnes(t *testing.T) {
	for name, test := range map[string]struct {
		files  map[string]string
		before func(*servedBlog)
	}{
		"that the sitemap names":      {withSitemap, func(*servedBlog) {}},
		"that the home page links to": {withLinks, func(*servedBlog) {}},
		"that were read before":       {nil, func(b *servedBlog) { b.list(titledTen) }},
		"that have more views":        {nil, func(b *servedBlog) { b.viewAll(slices.Repeat(fivePosts, 2)) }},
	} {
		for _, query := range []Query{titledTen, {Limit: 100, Period: "week"}} {
			t.Run(fmt.Sprint(name, " ", query.Titled), func(t *testing.T) {
				b := newServedBlog(t, test.files)
				b.viewAll(fivePosts)
				test.before(b)
				b.viewAll(slices.Repeat(numbered("/spam-%d/", 1000), 2))
				b.pass(time.Minute)
				b.wantList(query, fivePosts)
				b.wantList(Query{Limit: 10, Offset: 4}, fivePosts[:1])
				b.wantRequests("the first lists", 190)
			})
		}
	}
}

func TestRealPagesAreFoundBelowAnyNumberOfPagesThatCannotBeRead(t *testing.T) {
	b := newServedBlog(t, withSitemap)
	b.viewAll(append(numbered("/spam/#/%d/", maxDepth), fivePosts...))
	testenv.Eventually(t, "the posts to be listed", func() bool { return slices.Equal(b.list(titledTen), fivePosts) })
}

func TestInventedPagesCostTheBlogFewRequestsAnHour(t *testing.T) {
	b := newServedBlog(t, withSitemap)
	b.viewAll(append(numbered("/spam-%d/", 1000), fivePosts...))
	for hour, most := range []int64{280, 160, 160} {
		for minute := range 60 {
			b.wantList(titledTen, fivePosts)
			b.list(Query{Limit: 100, Offset: minute})
			b.pass(time.Minute)
		}
		b.wantRequests(fmt.Sprint("hour ", hour+1), most+60) // and the home page, once a minute
	}
}

func TestANewSiteGetsWholeListsAndIsAskedOnlyForItsPages(t *testing.T) {
	b := newServedBlog(t, nil)
	posts := numbered("/posts/%03d-real/", 300)
	b.viewAll(posts)
	for offset := 0; offset < 200; offset += 100 {
		testenv.Eventually(t, "a whole list", func() bool {
			return slices.Equal(b.list(Query{Limit: 100, Offset: offset}), posts[200-offset:300-offset])
		})
	}
	b.wantRequests("200 titles", 202) // and the home page, and a neighbour that cannot exist
}

func TestDeletedPostsDoNotHideRealOnesThatNothingLinksTo(t *testing.T) {
	b := newServedBlog(t, map[string]string{"/": `<title>Home</title><a href="/posts/0-real/">`})
	b.viewAll(append(numbered("/was-%d/", 30), fivePosts...))
	b.wantList(titledTen, fivePosts)
}

func TestAPublishedDraftGetsItsTurnAmongPagesThatAreGone(t *testing.T) {
	b := newServedBlog(t, nil)
	b.viewAll(append(numbered("/was-%d/", 45), "/draft/"))
	b.wantList(titledTen, nil)
	b.files.Store("/draft/", "<title>Published</title>")
	for range 4 {
		b.pass(61 * time.Minute)
		b.list(titledTen)
	}
	b.pass(time.Minute)
	b.wantList(titledTen, []string{"/draft/"})
}

func TestASinglePageAppKeepsItsWholeList(t *testing.T) {
	b := newServedBlog(t, map[string]string{"*": "<title>Home</title>"})
	routes := numbered("/route-%02d/", 100)
	b.viewAll(routes)
	testenv.Eventually(t, "a whole list", func() bool { return slices.Equal(b.list(Query{Limit: 100}), routes) })
	b.wantRequests("100 routes", 190)
}

func TestAListsCommandsAreAllChargedToItsCaller(t *testing.T) {
	b := newServedBlog(t, withSitemap)
	b.viewAll(append(numbered("/spam-%d/", 100), fivePosts...))
	var charged atomic.Int64
	must(b.Top(conn.ChargedTo(b.t.Context(), func(n int64) { charged.Add(n) }), b.site, must(titledTen.Checked())))
	if titles := must(b.store.Site("default").PathsByTitle(t.Context(), func(store.Title) bool { return true })); charged.Load() < int64(len(titles)) {
		t.Errorf("%d commands were charged, though %d titles were written", charged.Load(), len(titles))
	}
}

func TestSiteHasOnlyPagesOfItsOwn(t *testing.T) {
	b := newServedBlog(t, map[string]string{"*": "<title>Nothing here</title>"})
	for path, want := range map[string]bool{"/posts/new-real/": true, "/spam/": false, "/posts/new-real/#/spam/": false} {
		if got := b.SiteHas(t.Context(), b.site, path); got != want {
			t.Errorf("%s: got %v", path, got)
		}
	}
}

func TestAScriptCannotKeepSiteHasFromFindingANewPost(t *testing.T) {
	b := newServedBlog(t, nil)
	has := func(path string) bool { return b.SiteHas(t.Context(), b.site, path) }
	invent := func(paths []string) {
		if slices.ContainsFunc(paths, has) {
			t.Error("the site has an invented page")
		}
	}
	invent(numbered("/once-%d/", 1000))
	b.wantRequests("1,000 paths", 70)
	if has("/posts/a-real/") || !has("/posts/a-real/") {
		t.Error("want a post to be found when its second reader comes")
	}

	invent(slices.Repeat(numbered("/twice-%d/", 1000), 2))
	b.wantRequests("1,000 paths, twice each", 70)
	b.files.Store("/", `<title>Home</title><a href="/posts/b-real/">`)
	if b.pass(2 * time.Minute); !has("/posts/b-real/") {
		t.Error("want a post to be found once the home page links to it")
	}
}
