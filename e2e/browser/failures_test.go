package browser

import (
	"io"
	"net/http"
	"testing"

	"github.com/tally/tally/internal/testenv/chromium"
)

const (
	everyElement = `<p>Before <span data-views-path="/a/" hidden>Read <b data-views-value></b> times</span>` +
		views + online + `</p>` + reactions + `<tally-top></tally-top><p>After</p>`
	layout = `JSON.stringify([document.body.innerText, ...[...document.querySelectorAll("body, p")].map(box => box.getBoundingClientRect())])`
)

func TestFailureLeavesThePageAsItWas(t *testing.T) {
	for name, failure := range map[string]func(*blog){
		"503 without Redis": func(b *blog) { b.redis.Kill() },
		"429": func(b *blog) {
			b.answerWith(func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Access-Control-Allow-Origin", "*")
				http.Error(w, `{"error": "too many requests", "code": "rate_limited"}`, http.StatusTooManyRequests)
			})
		},
		"a proxy's own page": func(b *blog) {
			b.answerWith(func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Access-Control-Allow-Origin", "*")
				_, _ = io.WriteString(w, "<h1>Sign in to this network</h1>")
			})
		},
		"timeout": func(b *blog) { b.answerWith(neverAnswer) },
	} {
		t.Run(name, func(t *testing.T) {
			b := newBlog(t, pages{"/plain/": everyElement, "/a/": script + everyElement})
			b.visit("/plain/")
			plain := chromium.Eval[string](b.Tab, layout)

			failure(b)
			b.Open(b.origin + "/a/")
			b.Run("window.answer = tally.counts(['/b/']); clock.jump(6)")
			b.Expect(layout, plain)
			b.Expect("clock.jump(60).then(() => Promise.race([answer, 'waiting'])).then(String)", "undefined")
			b.Run("clock.jump(3600).then(() => clock.pass(0))")
			b.Expect(layout, plain)
		})
	}
}

func TestBlockedScriptShowsNothing(t *testing.T) {
	b := newBlog(t, pages{"/a/": `<meta http-equiv="Content-Security-Policy" content="script-src 'none'">` + script + everyElement})
	b.read("/a/")
	b.Expect("document.body.innerText", "Before\n\nAfter")
	b.sent()
}

func TestNumbersComeBackAfterAFailure(t *testing.T) {
	b := newBlog(t, pages{"/a/": script + views + reactions})
	b.answerWith(http.NotFound)
	b.visit("/a/")
	b.answerWith(nil)
	b.Run("tally.refresh()")
	b.Expect(`[shown("#views"), button("like").checkVisibility()]`, []any{[]string{"0"}, true})
}

func TestEverythingWorksUnderAStrictPolicy(t *testing.T) {
	b := newBlog(t, pages{"/a/": "<title>A</title>" + strictPolicy + script + everyElement, "/": "<title>Home</title>"})
	b.addViews("/a/", 1)
	b.read("/a/")
	b.react("like")
	b.Expect(`[shown("span"), reaction("like")]`, []any{[]string{"Read 2 times", "2", "1"}, "1*"})
	b.Expect(rankingOnceTitled, []string{"A"})
	b.Expect(`getComputedStyle(button("like")).cursor`, "pointer")
	b.Expect("refusedByPolicy", []string{})
}
