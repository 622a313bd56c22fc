package browser

import (
	"io"
	"net/http"
	"testing"

	"github.com/tally/tally/internal/testenv"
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

func TestEverythingAppearsByItselfAfterAnOutage(t *testing.T) {
	for name, outage := range map[string]func(*blog) (end func()){
		"Redis is down": func(b *blog) func() {
			b.redis.Kill()
			return b.redis.Start
		},
		"Tally hangs": func(b *blog) func() {
			b.answerWith(neverAnswer)
			return func() { b.answerWith(nil) }
		},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBlog(t, pages{
				"/":   "<title>Home</title>",
				"/a/": "<title>A</title>" + scriptWith(`data-count="false"`) + views + reactions + "<tally-top></tally-top>",
			})
			b.addViews("/a/", 3)
			b.awaitTitle("A")
			b.redis.Client.Save(t.Context())
			end := outage(b)
			b.Open(b.origin + "/a/")
			b.Run("clock.jump(9)")
			end()
			testenv.Eventually(t, "Tally to be ready", func() bool { return b.get("/readyz").Code == http.StatusOK })
			b.Expect(`clock.pass(2).then(() => [...shown("#views"), reaction("like"), ...ranking()])`, []string{"3", "0", "A"})
		})
	}
}

func TestRetriesBackOffWaitForTheReaderAndEnd(t *testing.T) {
	b := newBlog(t, pages{"/a/": scriptWith(`data-count="false"`) + views})
	b.answerWith(unavailable)
	b.visit("/a/")
	b.wait(2 + 4 + 7)
	b.sentTimes("POST /views", 3)
	b.Hide()
	b.wait(3600)
	b.sent()
	b.Show()
	b.wait(0)
	b.sent("POST /views")
	b.wait(86400)
	b.sentTimes("POST /views", 5)

	b.answerWith(nil)
	b.Run("tally.refresh()")
	b.Expect(`shown("#views")`, []string{"0"})
}

func TestAMistakeInTheMarkupIsNotRetried(t *testing.T) {
	b := newBlog(t, pages{"/a/": scriptWith(`data-count="false"`) + `<tally-top period="fortnight"></tally-top>`})
	b.visit("/a/")
	b.wait(600)
	b.sent("GET /top")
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
