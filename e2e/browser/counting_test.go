package browser

import (
	"strings"
	"testing"

	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/internal/testenv/chromium"
)

func TestPostMakesOneReadAndOneWriteAndNoPreflight(t *testing.T) {
	b := newBlog(t, pages{"/a/": script + views + `
		<span data-tally="uniques" hidden></span> <span data-tally="like" hidden></span>
		<span data-tally="site-views" hidden></span> <span data-tally="site-visitors" hidden></span>
		<tally-reactions></tally-reactions>`})
	b.addViews("/a/", 2)
	b.addViews("/b/", 5)
	b.addReactions("/a/", "like", 4)

	b.visit("/a/")
	b.Expect(`shown("span")`, []string{"2", "2", "4", "7", "5"})
	b.sent("POST /views")

	b.wait(600)
	b.Expect(`shown("span")`, []string{"3", "3", "4", "8", "6"})
	b.sent("POST /view")
	b.Expect("document.cookie", "")
	for _, request := range b.Requests() {
		if !strings.Contains(request, b.origin) && !strings.Contains(request, b.url) && !strings.HasPrefix(request, "GET data:") {
			t.Errorf("a third party was asked: %s", request)
		}
	}
}

func TestViewWaitsFiveRealSeconds(t *testing.T) {
	b := newBlog(t, pages{"/a/": script + views})
	tab := chromium.NewTab(t)
	tab.RunFirst(probes)
	tab.Open(b.origin + "/a/")
	tab.Expect(`shown("#views")`, []string{"1"})
	tab.Expect(`performance.getEntriesByName("`+b.url+`/view").map(request => request.startTime >= 5000)`, []bool{true})
}

func TestLeavingEarlyCountsNothingAndReloadsCountOnce(t *testing.T) {
	b := newBlog(t, pages{"/a/": script + views, "/away/": "Away"})
	b.visit("/a/")
	b.wait(2)
	b.read("/away/")
	b.sent("POST /views")
	b.has("/a/", 0, "views")

	b.read("/a/")
	b.has("/a/", 1, "views")
	for range 3 {
		b.reload()
		b.wait(6)
	}
	b.sentTimes("POST /view", 4)
	b.has("/a/", 1, "views")
}

func TestReloadsAreOneVisitorWithoutCookies(t *testing.T) {
	b := newBlog(t, pages{"/a/": scriptWith(`data-dwell="1"`)}, testenv.Settings{"TALLY_REPEAT_WINDOW": "0"})
	b.visit("/a/")
	for range 3 {
		b.reload()
		b.wait(1)
	}
	b.has("/a/", 3, "views")
	b.has("/a/", 1, "uniques")
	b.Expect("document.cookie", "")
}

func TestOnlyVisibleTimeCounts(t *testing.T) {
	b := newBlog(t, pages{"/a/": script + views})
	b.visit("/a/")
	b.wait(3)
	b.Hide()
	b.wait(600)
	b.Show()
	b.wait(1)
	b.sentTimes("POST /view", 0)
	b.wait(1.5)
	b.has("/a/", 1, "views")
}

func TestPrerenderedPageCountsOnlyOnceOpened(t *testing.T) {
	b := newBlog(t, pages{"/a/": scriptWith(`data-dwell="0"`) + views})
	// Chromium does not prerender for a tab that a debugger drives, so the page is told what a prerendered one is.
	b.RunFirst(`for (const [name, value] of Object.entries({prerendering: true, hidden: true, visibilityState: "hidden"}))
		Object.defineProperty(document, name, {value, configurable: true})`)
	b.read("/a/")
	b.sentTimes("POST /view", 0)

	b.Run(`for (const name of ["prerendering", "hidden", "visibilityState"]) delete document[name];
		document.dispatchEvent(new Event("visibilitychange", {bubbles: true}));
		document.dispatchEvent(new Event("prerenderingchange"))`)
	b.wait(6)
	b.has("/a/", 1, "views")
}

func TestViewsAndReactionsCountWithStorageBlocked(t *testing.T) {
	b := newBlog(t, pages{"/a/": script + views + reactions + online})
	b.RunFirst(`for (const name of ["localStorage", "sessionStorage"])
		Object.defineProperty(window, name, {get() { throw new DOMException("denied", "SecurityError") }})`)
	b.read("/a/")
	b.Expect(`shown("span")`, []string{"1", "1"})
	b.react("like")
	b.has("/a/", 1, "like")
	b.react("like")
	b.has("/a/", 0, "like")

	b.reload()
	b.wait(6)
	b.has("/a/", 1, "views")
}

func TestOwnerCanLeaveTheirBrowserOut(t *testing.T) {
	b := newBlog(t, pages{"/a/": script + views, "/b/": script + views})
	b.read("/a/#tally-ignore")
	b.read("/b/")
	b.Expect(`shown("#views")`, []string{"0"})
	b.sentTimes("POST /view", 0)

	b.read("/a/#tally-count")
	b.has("/a/", 1, "views")

	b.Run("tally.ignore(true)")
	b.read("/b/")
	b.has("/b/", 0, "views")
}

func TestPagesCanStayUncounted(t *testing.T) {
	b := newBlog(t, pages{"/off/": scriptWith(`data-count="false"`) + views, "/404/": script + views + "<p data-tally-skip>"})
	for _, path := range []string{"/off/", "/404/"} {
		b.read(path)
		b.Expect(`shown("#views")`, []string{"0"})
		b.sent("POST /views")
	}
}

func TestPagesCanNameThemselves(t *testing.T) {
	b := newBlog(t, pages{
		"/1": scriptWith(`data-path="/posts/1/"`), "/2": scriptWith(`data-slug="2"`),
		"/3": script + `<p data-tally-page="/posts/3/">`, "/4": script + `<p data-tally-page-slug="4">`,
	}, testenv.Settings{"TALLY_SLUG_PATH": "/posts/{slug}/"})
	for _, path := range []string{"/1", "/2", "/3", "/4"} {
		b.read(path)
		b.has("/posts"+path, 1, "views")
		b.has(path, 0, "views")
	}
}

func TestVisitorCanBeGivenOrLeftOut(t *testing.T) {
	b := newBlog(t, pages{"/none/": scriptWith(`data-visitor="none"`), "/given/": scriptWith(`data-visitor="visitor-0"`)})
	b.read("/none/")
	b.has("/none/", 1, "views")
	b.has("/none/", 0, "uniques")
	b.Expect("localStorage.length", 0)

	b.addViews("/given/", 1)
	b.read("/given/")
	b.sentTimes("POST /view", 2)
	b.has("/given/", 1, "views")
}

func TestScriptIsSafeToLoadTwice(t *testing.T) {
	b := newBlog(t, pages{"/a/": script + views + reactions + script})
	b.read("/a/")
	b.react("like")
	b.sent("POST /views", "POST /view", "POST /react")
}

func TestEncodedAndDecodedNamesAreOnePage(t *testing.T) {
	b := newBlog(t, pages{"/文章, 一/": script + views, "/": script + card("/文章, 一/") + card("/%E6%96%87%E7%AB%A0,%20%E4%B8%80")})
	b.read("/文章, 一/?utm_source=feed#comments")
	b.Expect(`shown("#views")`, []string{"1"})
	b.visit("/")
	b.Expect(`shown(".count")`, []string{"1", "1"})
}

func TestWWWAndTheBareDomainShareACount(t *testing.T) {
	b := newBlog(t, pages{"/a/": script + views})
	b.read("/a/")
	b.origin = strings.Replace(b.origin, "blog.test", "www.blog.test", 1)
	b.read("/a/")
	b.Expect(`shown("#views")`, []string{"2"})
}

func TestPreviewOnLocalhostShowsNumbersAndChangesNone(t *testing.T) {
	b := newBlog(t, pages{"/a/": script + views + reactions})
	b.addViews("/a/", 3)
	b.origin = strings.Replace(b.origin, "blog.test", "localhost", 1)
	b.read("/a/")
	b.react("like")
	b.Expect(`shown("#views")`, []string{"3"})
	b.has("/a/", 3, "views")
	b.has("/a/", 0, "like")
}

func TestNeitherRefererNorCanonicalLinkNamesThePage(t *testing.T) {
	const misleading = `<meta name="referrer" content="origin"><link rel="canonical" href="/">` + script
	b := newBlog(t, pages{"/a/": misleading, "/b/": misleading})
	b.read("/a/")
	b.read("/b/")
	b.has("/a/", 1, "views")
	b.has("/b/", 1, "views")
	b.has("/", 0, "views")
}

func TestPageThatSendsNoRefererIsCounted(t *testing.T) {
	b := newBlog(t, pages{"/a/": `<meta name="referrer" content="no-referrer">` + script})
	b.read("/a/")
	b.has("/a/", 1, "views")
}
