package browser

import (
	"net/http"
	"os"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

func TestRealRoutersCountEachPageOnce(t *testing.T) {
	for name, head := range map[string]string{
		"Turbo": `<script src="/npm/@hotwired/turbo/dist/turbo.es2017-umd.js"></script>`,
		"Swup": `<script src="/npm/swup/dist/Swup.umd.js"></script>
			<script>addEventListener("DOMContentLoaded", () => new Swup({animationSelector: false}))</script>`,
	} {
		t.Run(name, func(t *testing.T) {
			// Turbo runs a script in the body again on every page.
			page := func(title, next string) string {
				return head + `<body><main id="swup"><h1>` + title + `</h1><a href="` + next + `">Next</a>` + views + reactions + "</main>" + script
			}
			b := newBlog(t, pages{"/a/": page("A", "/b/"), "/b/": page("B", "/c/"), "/c/": page("C", "/a/")},
				testenv.Settings{"TALLY_REPEAT_WINDOW": "0"})
			b.files.Handle("/npm/", http.StripPrefix("/npm", http.FileServerFS(os.DirFS(testenv.NodeModules(t, ".")))))
			b.addViews("/b/", 10)
			b.addViews("/c/", 20)
			b.addReactions("/c/", "like", 2)
			const state = `[...shown("h1, #views"), reaction("like")]`

			b.read("/a/")
			b.Run("window.sameDocument = true")
			b.react("like")
			b.Click(`document.querySelector("a")`)
			b.Expect(state, []string{"B", "10", "0"})
			b.wait(2)
			b.Click(`document.querySelector("a")`)
			b.Expect(state, []string{"C", "20", "2"})
			b.wait(60)
			b.Expect(state, []string{"C", "21", "2"})
			b.has("/a/", 1, "views")
			b.has("/b/", 10, "views")
			b.has("/c/", 21, "views")

			b.Run("history.go(-2)")
			b.Expect(state, []string{"A", "1", "1*"})
			b.Expect("sameDocument", true)
		})
	}
}

func TestHistoryAndHashRoutersAreFollowed(t *testing.T) {
	for name, route := range map[string]struct{ script, path string }{
		"pushState":    {`history.pushState(null, "", "/b/")`, "/b/"},
		"replaceState": {`history.replaceState(null, "", "/b/")`, "/b/"},
		"hash":         {`location.hash = "#/b"`, "/#/b"},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBlog(t, pages{"/": script + views}, testenv.Settings{"TALLY_REPEAT_WINDOW": "0"})
			b.addViews(route.path, 7)
			b.visit("/")
			b.wait(4)
			b.Run(route.script)
			b.Expect(`shown("#views")`, []string{"7"})
			b.wait(4)
			b.sentTimes("POST /view", 0)
			b.wait(60)
			b.Expect(`shown("#views")`, []string{"8"})
			b.has("/", 0, "views")
		})
	}
}

func TestAnchorsAndTidiedAddressesAreNotNewViews(t *testing.T) {
	b := newBlog(t, pages{"/a/": script + views}, testenv.Settings{"TALLY_REPEAT_WINDOW": "0"})
	b.read("/a/?utm_source=feed")
	for _, change := range []string{`location.hash = "#comments"`, `history.replaceState({}, "")`, `history.replaceState(null, "", "/a/")`} {
		b.Run(change)
		b.wait(6)
		b.has("/a/", 1, "views")
	}
}

func TestScriptTagNamesOnlyItsOwnPage(t *testing.T) {
	b := newBlog(t, pages{"/a/": scriptWith(`data-path="/named/"`)})
	b.read("/a/")
	b.Run(`history.pushState(null, "", "/b/")`)
	b.wait(6)
	b.has("/named/", 1, "views")
	b.has("/b/", 1, "views")
}

func TestLastPagesNumberIsNotShownOnTheNext(t *testing.T) {
	b := newBlog(t, pages{"/a/": script + views})
	b.read("/a/")
	b.answerWith(http.NotFound)
	b.Run(`history.pushState(null, "", "/b/")`)
	b.wait(0)
	b.Expect(`shown("#views")`, []string{})
}

func TestNumbersRefreshOnReturnFromTheBackForwardCache(t *testing.T) {
	b := newBlog(t, pages{"/a/": script + views + `<a href="/away/">Away</a>`, "/away/": "<h1>Away</h1>"})
	b.read("/a/")
	b.wait(5) // until then, the view's answer may be newer than a read
	b.Run(`addEventListener("pageshow", event => window.restored = event.persisted)`)
	b.Click(`document.querySelector("a")`)
	b.Expect(`[...shown("h1"), document.readyState]`, []string{"Away", "complete"})
	b.addViews("/a/", 4)
	b.Run("history.back()")
	b.Expect(`[restored, ...shown("#views")]`, []any{true, "5"})
}
