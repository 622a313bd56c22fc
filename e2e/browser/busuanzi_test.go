package browser

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/static"
)

const (
	busuanzi    = `<script async src="API/busuanzi.pure.mini.js"></script>`
	getBusuanzi = "GET /busuanzi.pure.mini.js"

	// busuanziFooter shows the site's views, its visitors and the page's views.
	busuanziFooter = `
		<p id="busuanzi_container_site_pv" style="display: none"><b id="busuanzi_value_site_pv"></b></p>
		<p id="busuanzi_container_site_uv" style="display: none"><b id="busuanzi_value_site_uv"></b></p>
		<p id="busuanzi_container_page_pv" style="display: none"><b id="busuanzi_value_page_pv"></b></p>`
)

// answerBusuanziWith replaces Tally for everything but the Busuanzi script.
func (b *blog) answerBusuanziWith(standIn http.HandlerFunc) {
	b.answerWith(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", "*")
		if r.Method == http.MethodGet {
			_, _ = w.Write(static.Busuanzi)
			return
		}
		standIn(w, r)
	})
}

func TestBusuanziScriptCountsAtOnceAndFillsEveryKindOfElement(t *testing.T) {
	b := newBlog(t, pages{"/a/": busuanzi + busuanziFooter + `
		<p id="vercount_container_page_pv" style="display: none"><i id="vercount_value_page_pv"></i></p>
		<i id="vercount_value_site_pv"></i> <i id="vercount_value_site_uv"></i> <i id="busuanzi_value_page_pv"></i>
		<u id="busuanzi_site_pv"></u> <u id="busuanzi_site_uv"></u> <u id="busuanzi_page_pv"></u> <u id="busuanzi_page_uv"></u>`})
	b.addViews("/a/", 1)
	b.post("/view", map[string]any{"path": "/a/"}, new(any))
	b.addViews("/b/", 5)
	b.visit("/a/")
	b.Expect(`[shown("b"), shown("i"), shown("u")]`, [][]string{{"8", "6", "3"}, {"3", "8", "6", "3"}, {"8", "6", "3", "2"}})
	b.sent(getBusuanzi, "POST /view")
	b.has("/a/", 3, "views")
}

func TestBusuanziScriptAndWidgetGiveOneViewAndOneVisitor(t *testing.T) {
	b := newBlog(t, pages{"/文/": busuanzi + script + busuanziFooter + views})
	b.read("/文/?utm_source=feed#comments")
	b.sentTimes("POST /view", 2)
	b.has("/文/", 1, "views")
	b.has("/文/", 1, "uniques")
	b.Expect(`shown("b, #views")`, []string{"1", "1", "1", "1"})
}

func TestBusuanziScriptNeedsNoPathInTheReferer(t *testing.T) {
	b := newBlog(t, pages{
		"/origin/":      `<meta name="referrer" content="origin">` + busuanzi + busuanziFooter,
		"/no-referrer/": `<meta name="referrer" content="no-referrer">` + busuanzi + busuanziFooter,
	})
	b.addViews("/", 3)
	b.visit("/origin/")
	b.Expect(`shown("b")`, []string{"4", "4", "1"})
	b.visit("/no-referrer/")
	b.Expect(`shown("b")`, []string{"5", "4", "1"})
	b.has("/", 3, "views")
}

func TestBusuanziScriptSeesWhatIsParsedAfterIt(t *testing.T) {
	first := strings.Replace(busuanzi, "async ", "", 1) + `<script src="/slow.js"></script>` + busuanziFooter
	b := newBlog(t, pages{"/a/": first, "/404/": first + "<p data-tally-skip>"})
	release := make(chan struct{})
	b.files.HandleFunc("/release", func(http.ResponseWriter, *http.Request) { release <- struct{}{} })
	b.files.HandleFunc("/slow.js", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		select {
		case <-release:
		case <-r.Context().Done():
		}
	})
	// The parser is held until the script has run and all that it asked for is answered.
	b.RunFirst(`document.addEventListener("load", ({target}) =>
		/busuanzi/.test(target.src) && clock.pass(0).then(() => fetch("/release")), true)`)
	b.visit("/a/")
	b.Expect(`shown("b")`, []string{"1", "1", "1"})
	b.visit("/404/")
	b.Expect(`shown("b")`, []string{"1", "1", "0"})
	b.has("/404/", 0, "views")
}

func TestBusuanziScriptOnlyReadsForAnIgnoredBrowser(t *testing.T) {
	b := newBlog(t, pages{"/a/": busuanzi + busuanziFooter, "/b/": busuanzi + busuanziFooter})
	b.addViews("/a/", 2)
	b.visit("/b/#tally-ignore")
	b.Expect(`localStorage["tally:ignore"]`, "1")
	b.visit("/a/")
	b.Expect(`shown("b")`, []string{"2", "2", "2"})
	b.sentTimes("POST /view", 0)
	b.visit("/b/#tally-count")
	b.Expect(`shown("b")`, []string{"3", "3", "1"})
}

func TestBusuanziScriptCountsWithStorageBlocked(t *testing.T) {
	b := newBlog(t, pages{"/a/": busuanzi + busuanziFooter})
	b.RunFirst(`Object.defineProperty(window, "localStorage", {get() { throw new DOMException("denied", "SecurityError") }})`)
	b.visit("/a/")
	b.Expect(`shown("b")`, []string{"1", "0", "1"})
}

func TestBusuanziScriptWaitsUntilAPrerenderedPageIsOpened(t *testing.T) {
	b := newBlog(t, pages{"/a/": busuanzi + busuanziFooter})
	b.RunFirst(`Object.defineProperty(document, "prerendering", {value: true, configurable: true})`)
	b.read("/a/")
	b.sent(getBusuanzi)
	b.Run(`delete document.prerendering; document.dispatchEvent(new Event("prerenderingchange"))`)
	b.Expect(`shown("b")`, []string{"1", "1", "1"})
}

func TestBusuanziScriptHidesTheContainersOnFailure(t *testing.T) {
	for name, failure := range map[string]func(*blog){
		"503 without Redis": func(b *blog) { b.redis.Kill() },
		"a foreign origin":  func(b *blog) { b.origin = strings.Replace(b.origin, "blog.test", "other.blog.test", 1) },
		"a proxy's own page": func(b *blog) {
			b.answerBusuanziWith(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<h1>Sign in</h1>") })
		},
		"timeout": func(b *blog) { b.answerBusuanziWith(neverAnswer) },
	} {
		t.Run(name, func(t *testing.T) {
			b := newBlog(t, pages{"/a/": busuanzi + strings.ReplaceAll(busuanziFooter, "none", "block") + `<i id="busuanzi_site_pv">…</i>`})
			failure(b)
			b.Open(b.origin + "/a/")
			if name == "timeout" {
				b.Run("clock.jump(10)")
			}
			b.Expect(`[shown("p"), document.body.textContent.trim()]`, []any{[]string{}, "…"})
		})
	}
}

func TestBusuanziScriptCountsAgainAfterPJAX(t *testing.T) {
	const recreate = `document.body.append(Object.assign(document.createElement("script"), `
	for name, rerun := range map[string]string{
		"its globals":      `bszCaller.fetch("//old.blog.test/busuanzi?jsonpCallback=BusuanziCallback", figures => { bszTag.texts(figures); bszTag.shows() })`,
		"a re-created tag": recreate + `{src}))`,
		"an inline tag":    recreate + `{text}))`,
		"eval":             `(0, eval)(text)`,
	} {
		t.Run(name, func(t *testing.T) {
			b := newBlog(t, pages{"/a/": "<body>" + busuanzi + busuanziFooter}, testenv.Settings{"TALLY_REPEAT_WINDOW": "0"})
			b.addViews("/b/", 2)
			b.visit("/a/")
			b.Expect(`shown("b")`, []string{"3", "3", "1"})
			b.Run("(async () => { const {src} = document.scripts[0], text = await (await fetch(src)).text();" +
				`history.pushState(null, "", "/b/"); document.body.innerHTML = ` + "`" + busuanziFooter + "`;" + rerun + "})()")
			b.Expect(`shown("b")`, []string{"4", "3", "3"})
			b.sentTimes("POST /view", 2)
			if asked := strings.Join(b.Requests(), "\n"); strings.Contains(asked, "old.blog.test") {
				t.Errorf("the old service was asked:\n%s", asked)
			}
			b.Run("bszTag.hides()")
			b.Expect(`shown("b")`, []string{})
		})
	}
}

func TestBusuanziScriptDropsTheAnswerForAPageThatWasLeft(t *testing.T) {
	b := newBlog(t, pages{"/": busuanzi})
	b.addViews("/b/", 2)
	b.visit("/")
	b.Run(`window.answers = []; Promise.all(["/a/", "/b/"].map(path => {
		history.pushState(null, "", path);
		return bszCaller.fetch("", figures => answers.push(figures.page_pv));
	}))`)
	b.Expect("answers", []int{3})
	b.has("/a/", 1, "views")
}

func TestBusuanziScriptUsesTheSiteInItsAddress(t *testing.T) {
	page := strings.Replace(busuanzi, ".js", ".js?site=docs", 1) + busuanziFooter
	b := newBlog(t, pages{"/a/": page, "/404/": page + "<p data-tally-skip>"},
		testenv.Settings{"TALLY_HOSTS": "both.blog.test", "TALLY_SITES": "docs=*.blog.test"})
	b.origin = strings.Replace(b.origin, "blog.test", "both.blog.test", 1)
	b.addViews("/a/", 5)
	b.visit("/a/")
	b.Expect(`shown("b")`, []string{"1", "1", "1"})
	b.visit("/404/")
	b.Expect(`shown("b")`, []string{"1", "1", "0"})
	b.has("/a/", 5, "views")
}
