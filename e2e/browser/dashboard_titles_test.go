package browser

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
)

func TestDashboardReadsEveryTitleAndSearchSaysSoUntilThen(t *testing.T) {
	content, views := pages{"/": "<title>Home</title>"}, map[string]int64{}
	for i := 140; i < 260; i++ { // more than one slice reads
		path := fmt.Sprintf("/posts/%d/", i)
		content[path], views[path] = fmt.Sprintf("<title>Tea number %d</title>", i), int64(300-i)
	}
	content["/posts/250/"] = "<title>On oolong</title>"
	content["/posts/259/"] = `<title>A draft</title><meta name="robots" content="noindex">`
	o := newOwner(t, content)
	o.addHistory(pastDay{ago: 1, views: views})
	second := o.hold("titles", 2)
	o.fill("#token", adminToken+"\r")
	second.await(t)
	o.reads("#titles-status", "Reading titles from your site")
	o.Expect(`(bar => [bar.value > 0, bar.value < 110, bar.max])(document.querySelector("#titles-progress"))`, []any{true, true, 120})
	o.fill("#search", "oolong")
	o.reads("#incomplete", "of 120 titles have been read")
	o.checkAccessibility()

	second.release()
	o.lists("/posts/250/")
	o.sees("#titles, #incomplete:not(:empty)")
	o.fill("#search", "posts")
	o.choose("Kept out of rankings")
	o.sees("#rows :is(a, .note)", "/posts/259/", "Not ranked: it is marked noindex")
	o.choose("Manage")
	if csv := o.download("Download CSV", ".csv"); !strings.Contains(csv, "/posts/250/,On oolong,") {
		t.Errorf("the CSV is:\n%s", csv)
	}
}

func TestDashboardSaysWhenTheBlogGivesNoTitles(t *testing.T) {
	o := newOwner(t, pages{"/": "<title>Home</title>"})
	var isUp atomic.Bool
	o.files.HandleFunc("/tea/", func(w http.ResponseWriter, _ *http.Request) {
		if !isUp.Load() {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		fmt.Fprint(w, "<!doctype html><title>On Tea</title>")
	})
	o.addViews("/tea/", 1)
	o.signIn()
	o.reads("#titles-status", "Titles read: 0 of 1.")
	o.checkAccessibility()
	isUp.Store(true)
	o.choose("Try again")
	o.sees("#rows a", "On Tea")
	o.sees("#titles")
}

func TestDashboardSearchUnderstandsAddresses(t *testing.T) {
	o := newOwner(t, nil)
	o.addViews("/posts/250/", 2)
	o.addViews("/posts/茶/", 1)
	o.signIn()
	o.fill("#search", "https://blog.test/posts/250/")
	o.lists("/posts/250/")
	o.fill("#search", "/posts/%E8%8C%B6/")
	o.lists("/posts/茶/")
}
