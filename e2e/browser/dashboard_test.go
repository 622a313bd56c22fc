package browser

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

func TestDashboardOpensOnlyWithTheToken(t *testing.T) {
	o := newOwner(t, pages{"/": "<title>Home</title>", "/a/": "<title>Apples</title>"})
	o.addViews("/a/", 1)
	o.awaitTitle("Apples")
	o.takeRequests()
	o.fill("#token", "пароль-от-админки\r")
	o.reads("#sign-in-problem", "only Latin letters")
	o.sent()
	o.fill("#token", "not-the-owners-token\r")
	o.reads("#sign-in-problem", "not this Tally’s admin token")
	o.sent(getOverview)
	o.Expect("sessionStorage.length", 0)
	o.checkAccessibility()

	o.signIn()
	o.sentInAnyOrder(getOverview, getAlerts, getPages, getReferrers, getUncounted, postTitles)
	o.Expect("[localStorage.length, document.cookie, token.value]", []any{0, "", ""})
	o.reload()
	o.lists("/a/")

	o.Click(`control("Sign out")`)
	o.sees("h1", "Sign in")
	o.Expect("[sessionStorage.length, rows.children.length]", []int{0, 0})
}

func TestDashboardStartsWithSetUpUntilThereIsData(t *testing.T) {
	o := newOwner(t, nil)
	o.viewFrom("https://stranger.test")
	o.takeRequests()
	o.signIn()
	o.sees("h1", "Set-up")
	o.sentInAnyOrder(getOverview, getAlerts, getSetup)
	o.reads("#snippet", `<script async src="`+o.url+`/widget.js"></script>`)
	o.reads("#findings", "Redis")
	o.reads("#refused", "stranger.test")
	o.reads("#commands", "500,000")
	o.checkAccessibility()
	o.choose("Copy")
	o.sees("#toast", "Copied.")

	o.choose("Overview")
	o.sees("#range", "No page has been counted yet.")
	o.sees("#chart-summary", "No views in 30 days.")
}

func TestDashboardWithNoRedisShowsSetUpAndNoNumbers(t *testing.T) {
	o := newOwner(t, nil, testenv.Settings{"REDIS_URL": ""})
	o.signIn()
	o.sees("h1", "Set-up")
	o.reads("#findings", "REDIS_URL")
	o.choose("Overview")
	o.reads("#overview-problem", "Redis")
	o.sees("#totals, #pages-table")
}

func TestDashboardShowsTotalsChartsAndPages(t *testing.T) {
	o := newOwner(t, pages{"/": "<title>Home</title>", "/tea/": "<title>On Tea</title>"},
		testenv.Settings{"TALLY_SITES": "docs=*.docs.test"}) // a wildcard gives Tally no address to read titles from
	o.addViews("/tea/", 3)
	o.addViews("/", 2)
	o.addViews("/gone/", 1)
	o.addReactions("/tea/", "like", 2)
	o.post("/heartbeat", map[string]any{"path": "/tea/", "tab": "a-tab-of-a-reader"}, new(any))
	o.readTitles("On Tea")
	o.signIn()

	o.sees("#totals b", "6", "3", "2", "1")
	o.sees("#rows tr:first-child :is(a, .path, td)", "On Tea", "/tea/", "3", "+3", "2")
	o.choose("7 days")
	o.reads("#chart-summary", "with 6 views")
	o.Expect(`(canvas => canvas.getContext("2d").getImageData(canvas.width - 60, canvas.height / 2, 1, 1).data[3])(
		document.querySelector("#plot canvas"))`, 255) // today's bar
	o.choose("Show as a table")
	o.sees("#chart-table tbody td:nth-child(2)", "6", "0", "0", "0", "0", "0", "0")
	o.checkAccessibility()

	o.choose("On Tea")
	o.reads("#chart-summary", "with 3 views")
	o.Expect(`document.querySelector("#page-address a").pathname`, "/tea/")
	o.Prefer("color-scheme", "dark")
	o.Resize(375, 800)
	o.checkAccessibility()
	o.choose("All pages")

	o.choose("Kept out of rankings")
	o.sees("#rows .note", "Not ranked: it is the home page", "Not ranked: your site has no such page (404)")
	o.Expect("document.documentElement.scrollWidth <= innerWidth", true)
	o.checkAccessibility()

	o.switchSite("do")
	o.sees("#range", "No page is kept out of rankings.")
	o.sees("#totals b", "0", "0", "0", "–")
}

func TestDashboardTableIsSearchedSortedAndPaged(t *testing.T) {
	o := newOwner(t, pages{"/": "<title>Home</title>"})
	for i := range 21 {
		o.addViews(fmt.Sprintf("/post-%02d/", i), 1)
	}
	o.addViews("/zebra/", 2)
	o.signIn()
	o.sees("#range", "1–20 of 22 pages")
	o.Expect(tablePaths+"[0]", "/zebra/")
	o.choose("Page")
	o.sees("[aria-sort=ascending]", "Page")
	o.choose("Next")
	o.lists("/post-20/", "/zebra/")
	o.choose("Previous")
	o.sees("#range", "1–20 of 22 pages")

	// The first search is answered only after the second.
	o.Run(`{ const real = fetch; window.fetch = (...args) => {
		window.fetch = real;
		return new Promise(resolve => window.release = () => resolve(real(...args)));
	}}`)
	o.fill("#search", "post")
	o.Expect(`"release" in window`, true)
	o.fill("#search", "ZEB")
	o.lists("/zebra/")
	o.Run("release()")
	o.wait(0)
	o.lists("/zebra/")

	o.takeRequests()
	o.Run(`for (search.value of ["n", "no", "nothing"]) search.dispatchEvent(new Event("input"))`)
	o.sees("#range", "No page matches that search.")
	o.sentTimes(getPages, 1)
}

func TestDashboardShowsMarkupAsText(t *testing.T) {
	const markup = "<img src=x onerror=alert(1)>"
	o := newOwner(t, pages{"/": "<title>Home</title>", "/a/": "<title>Marked " + strings.ReplaceAll(markup, "<", "&lt;") + "</title>"})
	o.addViews("/a/", 2)
	o.addViews("/<b>bold/", 1)
	o.readTitles("Marked")
	o.signIn()
	o.sees("#rows a", "Marked "+markup, "/<b>bold/")
	o.choose("Marked")
	o.sees("h1", "Marked "+markup)
	o.choose("All pages")

	// Tally itself would not give these answers.
	o.answerWith(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/admin/api/page":
			answerJSON(`{"page":{"path":"/a/","title":"Linked","url":"javascript:alert(1)","views":0,"uniques":0,"reactions":{}},"days":[]}`)(w, r)
		case "/admin/api/referrers":
			answerJSON(fmt.Sprintf(`{"referrers":[{"host":%q,"views":2}],"other":1}`, markup))(w, r)
		default:
			o.proxy.ServeHTTP(w, r)
		}
	})
	o.choose("Marked")
	o.sees("h1", "Linked")
	o.sees("#page-address a")
	o.sees("#referrer-list span", markup, "Other sites")
	o.answerWith(answerJSON(fmt.Sprintf(`{"findings":[{"subject":%[1]q,"level":"fault","text":%[1]q,"fix":%[1]q}],
		"refused":[{"host":%[1]q,"count":1,"last":"2027-01-02T00:00:00Z"}]}`, markup)))
	o.choose("Set-up")
	o.sees("#refused li code, #findings b, #findings p", markup, markup, "To fix it: "+markup, markup)
	o.Expect(`document.querySelectorAll("img, #rows b").length`, 0)
}

func TestDashboardTellsOfFailuresInWords(t *testing.T) {
	o := newOwner(t, nil)
	o.addViews("/a/", 1)
	o.signIn()
	o.answerWith(func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "<h1>Bad gateway", http.StatusBadGateway) })
	o.wait(60)
	o.sees("#overview-view .problem", "The server answered with status 502.")
	o.sees("#totals, #online, #pages-table")
	o.answerWith(nil)
	o.wait(60)
	o.sees("#totals b", "1", "1", "0", "–")
	o.sees("#overview-view .problem:not(:empty)")
}

func TestDashboardRefreshesOnlyWhileWatched(t *testing.T) {
	o := newOwner(t, nil)
	o.addViews("/a/", 1)
	o.signIn()
	o.takeRequests()
	o.addViews("/a/", 2)
	o.wait(59)
	o.sent()
	o.wait(1)
	o.sees("#totals b", "2", "2", "0", "–")
	o.sentTimes(getOverview, 1)

	o.Hide()
	if commands := o.redis.CommandsDuring(func() { o.wait(900) }); commands.Total() != 0 {
		t.Errorf("a background tab cost %v", commands)
	}
	o.sent()

	o.Show()
	o.wait(900)
	o.sentTimes(getOverview, 4) // until five minutes have passed with no input
	o.Press("a")
	o.wait(60)
	o.sentTimes(getOverview, 1)
}

func TestDashboardSaysWhenOnlineIsNotMeasuredAndHowToTurnItOn(t *testing.T) {
	o := newOwner(t, pages{"/plain/": script + views, "/measured/": scriptWith("data-online") + views})
	reader := newReader(t, o.origin)
	reader.read("/plain/")
	o.signIn()
	o.sees("#online b", "–")
	o.sees("#online small", "Not measured. To turn it on, add data-online to the script tag.")

	reader.read("/measured/")
	o.wait(60)
	o.sees("#online :is(b, small)", "1")
}

func TestDashboardSaysWhyPreviewsOnLocalhostBringNoNumbers(t *testing.T) {
	o := newOwner(t, pages{"/draft/": script + views})
	o.signIn()
	o.reads("#previews", "localhost does not count")
	newReader(t, strings.Replace(o.origin, "blog.test", "localhost", 1)).read("/draft/")
	o.choose("Check again")
	o.reads("#previews", "The tag works: 1 preview on localhost reached Tally today.")
	o.checkAccessibility()
}
