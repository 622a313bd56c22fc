package browser

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

func TestDashboardSetsWhatItPreviewed(t *testing.T) {
	o := newOwner(t, nil)
	o.addViews("/a/", 2)
	o.signIn()
	o.choose("/a/")
	o.choose("Set numbers")
	o.cannotConfirm()
	o.preview("like", "6")
	o.sees("#confirm-body td", "like", "0", "6")
	o.has("/a/", 0, "like")
	o.fill("[name=like]", "7")
	o.cannotConfirm() // 7 has not been previewed
	o.choose("Preview")
	o.checkAccessibility()
	o.addViews("/a/", 3) // a figure that was not edited keeps what arrives meanwhile
	o.confirm("like went from 0 to 7.")
	o.has("/a/", 7, "like")
	o.has("/a/", 3, "views")

	o.choose("Manage")
	o.choose("Set totals")
	o.preview("views", "90,000")
	o.confirm("Views went from 3 to 90,000.")
	o.choose("Overview")
	o.choose("All time")
	o.sees("#totals > :first-child b", "90,000")
	o.has("/a/", 3, "views")
}

func TestDashboardRefusesWhatIsNoCountInPlainWords(t *testing.T) {
	o := newOwner(t, nil)
	o.addViews("/a/", 2)
	o.signIn()
	o.choose("/a/")
	o.choose("Set numbers")
	for _, typed := range []string{"99999999999999999999999", "1000000000001", "1e9", "-1", "1.5", "1,5", " "} {
		o.preview("views", typed)
		o.sees("#confirm-problem", "Views: enter a whole number from 0 to 1,000,000,000,000.")
		o.cannotConfirm()
	}
}

func TestDashboardSetsOneDaysViews(t *testing.T) {
	o := newOwner(t, nil)
	o.addViews("/a/", 5)
	o.signIn()
	o.choose("/a/")
	o.choose("Set a day")
	o.Expect(`document.querySelector("[name=views]").value`, "5")
	o.checkAccessibility()
	o.choose("Preview")
	o.sees("#confirm-problem", "Change at least one number.")
	o.preview("views", "2")
	o.confirm("from 5 to 2.")
	o.has("/a/", 2, "views")

	o.clickDay(1, 30)
	o.choose("Set a day") // which begins with the day that is picked
	o.Expect(`document.querySelector("[name=views]").value`, "0")
	o.preview("views", "40")
	o.sees("#confirm-body td", "Views", "2", "42", dateName(1), "0", "40")
	o.confirm("from 2 to 42.")
	o.choose("Show as a table")
	o.sees("#chart-table tbody tr:nth-child(-n+2) td:nth-child(2)", "2", "40")
}

func TestDashboardPreviewsBothPagesOfAMerge(t *testing.T) {
	o := newOwner(t, pages{"/": "<title>Home</title>", "/posts/50/": "<title>Sencha</title>", "/posts/51/": "<title>Matcha</title>"})
	o.addViews("/posts/50/", 2)
	o.addViews("/posts/51/", 1)
	o.signIn()
	o.choose("Sencha")
	o.choose("Merge")

	o.preview("to", "Matcha")
	o.reads("#confirm-problem", "/posts/51/")
	o.cannotConfirm()
	o.preview("to", "/post/51/")
	o.reads("#confirm-status.warning", "/post/51/ has no counts yet")
	o.checkAccessibility()

	o.preview("to", "blog.test/posts/51/")
	o.sees("#confirm-body td", "Sencha /posts/50/", "2", "0", "Matcha /posts/51/", "1", "3")
	o.has("/posts/51/", 1, "views")
	o.confirm("Merged /posts/50/ into /posts/51/.")
	o.has("/posts/51/", 3, "views")
	o.sees("h1", "Matcha")
	o.choose("Manage")
	o.sees("#moved-list li", "/posts/50/ → /posts/51/")
}

func TestDashboardSaysWhenACorrectionMatchesNothing(t *testing.T) {
	o := newOwner(t, nil)
	o.addViews("/a/", 1)
	o.signIn()
	o.choose("Manage")

	o.choose("Hide")
	o.preview("pattern", "/typo/*")
	o.reads("#confirm-status.warning", "No page matches /typo/*")
	o.confirm("No page matches /typo/*")

	o.choose("Merge")
	o.fill("[name=from]", "/typo/")
	o.preview("to", "/a/")
	o.reads("#confirm-status.warning", "No page with counts matches /typo/")
	o.choose("Cancel")
	o.sees("#moved-list li")

	o.choose("Delete")
	o.preview("pattern", "/typo/")
	o.reads("#confirm-problem", "/typo/")
	o.cannotConfirm()
}

func TestDashboardHidesAndUnhides(t *testing.T) {
	o := newOwner(t, nil)
	o.addViews("/drafts/a/", 3)
	o.addViews("/drafts/b/", 2)
	o.signIn()
	o.choose("/drafts/a/")
	o.choose("Hide")
	o.sees("#confirm-body td", "/drafts/a/", "3")
	o.preview("pattern", "/drafts/*")
	o.sees("#confirm-body td", "/drafts/a/", "3", "/drafts/b/", "2")
	o.checkAccessibility()
	o.confirm("Hid 2 pages.")
	o.sees("#page-remark", "Not ranked: you hid /drafts/*")

	o.choose("Manage")
	o.checkAccessibility()
	o.choose("Unhide")
	o.sees("#confirm-status", "It matches 2 pages.")
	o.confirm("/drafts/* is no longer hidden.")
	o.sees("#hidden-list li")
}

func TestDashboardDeletesJustWhatItShowed(t *testing.T) {
	o := newOwner(t, nil)
	o.addViews("/spam/1/", 2)
	o.signIn()
	o.choose("Manage")
	o.choose("Delete")
	o.preview("pattern", "/spam/*")
	o.choose("Cancel")
	o.has("/spam/1/", 2, "views")

	o.choose("Delete")
	o.preview("pattern", "/spam/*")
	o.sees("#confirm-status", "1 page will be deleted, with 2 views and 0 reactions.")
	o.checkAccessibility()
	o.addViews("/spam/2/", 1)
	o.confirm("Deleted 1 page.")
	o.has("/spam/1/", 0, "views")
	o.has("/spam/2/", 1, "views")
}

func TestDashboardStaysOnASecondSiteAndNamesIt(t *testing.T) {
	o := newOwner(t, nil, testenv.Settings{"TALLY_SITES": "docs=*.docs.test"})
	o.addViews("/a/", 2)
	o.post("/view", map[string]any{"path": "/a/", "site": "docs"}, new(any))
	o.signIn()
	o.switchSite("do")
	o.reload()
	o.choose("/a/")
	o.choose("Delete")
	o.sees("#confirm-site", "Site: docs")
	o.confirm("Deleted 1 page.")
	o.sees("#page-remark", "This page has no counts.")
	o.has("/a/", 2, "views")

	// A dialog never outlives the site that it names.
	o.choose("Set numbers")
	o.back()
	o.sees("dialog")

	// Nor can one be opened while the screen still shows the site before.
	o.wait(0)
	released := make(chan struct{})
	o.answerWith(func(w http.ResponseWriter, r *http.Request) {
		<-released
		o.proxy.ServeHTTP(w, r)
	})
	defer close(released)
	o.Run(`location.hash = "#overview"`)
	o.Expect("main.inert", true)
	o.Click(`control("Manage")`)
	o.Click(`control("Delete")`)
	o.sees("dialog")
}

// previewSpam previews the deletion of 150 pages, which takes two requests.
func previewSpam(t *testing.T) owner {
	t.Helper()
	o := newOwner(t, nil)
	o.skipTitles()
	for i := range 150 {
		o.addViews(fmt.Sprintf("/spam/%d/", i), 1)
	}
	o.Open(o.url + "/admin#manage")
	o.signIn()
	o.choose("Delete")
	o.preview("pattern", "/spam/*")
	o.reads("#confirm-body", "and 50 more")
	return o
}

func TestDashboardStopsADeleteAndSaysHowFarItGot(t *testing.T) {
	o := previewSpam(t)
	first := o.hold("delete", 1)
	o.goAhead()
	first.await(t)
	o.Click(`control("Stop")`)
	o.reads("#toast", "Stopping…")
	first.release()
	o.reads("#toast", "Stopped. Deleted 100 of 150 pages.")
	o.wait(0)
	o.checkAccessibility()
	o.choose("Overview")
	o.sees("#range", "1–20 of 50 pages")
}

func TestDashboardSaysHowFarADeleteGotWhenRedisStops(t *testing.T) {
	o := previewSpam(t)
	second := o.hold("delete", 2)
	o.goAhead()
	second.await(t)
	o.redis.Do("SAVE")
	o.redis.Kill()
	second.release()
	o.reads("#confirm-problem", "Deleted 100 of 150 pages.")
	o.reads("#confirm-problem", "Redis")
	o.cannotConfirm()

	o.redis.Start()
	o.awaitRedis()
	o.choose("Preview")
	o.reads("#confirm-status", "50 pages will be deleted")
	o.confirm("Deleted 50 pages.")
}
