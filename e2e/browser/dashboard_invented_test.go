package browser

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

// viewThrough sends a view from behind a public address, which has an allowance.
func (o owner) viewThrough(address, path, visitor string) {
	o.t.Helper()
	request, _ := http.NewRequest(http.MethodPost, o.direct+"/view", strings.NewReader(fmt.Sprintf(`{"path":%q,"visitor":%q}`, path, visitor)))
	request.Header.Set("X-Forwarded-For", address)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		o.t.Fatal(err)
	}
	response.Body.Close()
}

func TestDashboardShowsWhatWasNotCountedToday(t *testing.T) {
	o := newOwner(t, nil, testenv.Settings{"TALLY_TRUSTED_PROXIES": "127.0.0.1", "TALLY_SITES": "docs=*.docs.test"})
	o.addViews("/a/", 1)
	o.signIn()
	o.sees("#uncounted p:not(:empty)", "Every view and reaction has counted.")

	for i := range 13 {
		o.viewThrough("198.18.0.1", "/<b>busy/", fmt.Sprint(i))
	}
	o.viewFrom("https://stranger.test")
	o.wait(60)
	o.sees("#uncounted-reasons b", "3", "1")
	o.reads("#uncounted-reasons li:last-child", "Sent from a site that is not yours")
	o.sees("#uncounted-pages :is(a, b)", "/<b>busy/", "3")
	o.reads("#ran-out", "TALLY_CROWDS")
	o.checkAccessibility()
	o.Prefer("color-scheme", "dark")
	o.Resize(375, 800)
	o.Expect("document.documentElement.scrollWidth <= innerWidth", true)
	o.checkAccessibility()

	o.Click(`document.querySelector("#uncounted-pages a")`)
	o.sees("h1", "/<b>busy/")
	o.reads("#chart-summary", "10 views")
	o.wait(0)

	o.switchSite("do")
	o.sees("#uncounted p:not(:empty)", "Every view and reaction has counted.")
}

func TestDashboardPrunesJustWhatItShowed(t *testing.T) {
	o := newOwner(t, pages{"/": "<title>Home</title>", "/post/": "<title>Post</title>"})
	o.addViews("/post/", 1)
	o.addViews("/<b>spam/", 1)
	o.addViews("/typo/", 2)
	o.addViews("/old/", 101)
	o.signIn()
	o.choose("Manage")
	o.choose("Find invented pages")
	o.reads("#confirm-status", "2 pages that 127.0.0.1:")
	o.sees("#confirm-site", "Site: blog.test")
	o.sees("[aria-label='Pages to delete'] td", "/typo/", "2", "0", "/<b>spam/", "1", "0")
	o.sees("[aria-label='Pages that are kept'] td", "/old/", "101", "0")
	o.checkAccessibility()
	o.addViews("/later/", 101)
	o.addViews("/unseen/", 1)
	o.confirm("Deleted 2 pages.")
	o.choose("Overview")
	o.lists("/old/", "/later/", "/unseen/", "/post/")
}

func TestDashboardPruningShowsProgressAndCanBeStopped(t *testing.T) {
	o := newOwner(t, pages{"/": "<title>Home</title>"})
	released := make(chan struct{})
	o.files.HandleFunc("/spam/", func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-released:
		case <-r.Context().Done():
		}
		http.NotFound(w, r)
	})
	for i := range 60 { // names so long that only 23 fit a request
		o.addViews(fmt.Sprintf("/spam/%02d%s.html", i, strings.Repeat("x", 490)), 1)
	}
	o.skipTitles()
	o.signIn()
	o.choose("Manage")
	o.Click(`control("Find invented pages")`)
	o.reads("#prune-status", "about 0 of 60 pages")
	o.Click(`control("Stop and show")`)
	o.checkAccessibility()
	close(released)
	o.reads("#confirm-body", "It has yet to be asked about 37 pages.")
	o.confirm("Deleted 23 pages.")
}

func TestDashboardPrunesNothingOfASiteThatIsDown(t *testing.T) {
	o := newOwner(t, nil)
	o.addViews("/post/", 1)
	o.signIn()
	o.choose("Manage")
	o.choose("Find invented pages")
	o.reads("#prune-problem", "cannot tell which pages it has")
	o.sees("dialog[open]")
}
