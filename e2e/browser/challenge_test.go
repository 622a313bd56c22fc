package browser

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

const (
	getSolver = "GET /solver.js"

	// What one address may add to a page without a proof.
	freeViews, freeReactions = 10, 5

	// strictPolicy allows what the docs ask for, and no more.
	strictPolicy = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:;
		script-src API; connect-src API; require-trusted-types-for 'script'; trusted-types 'none'">`
)

// newClassroomBlog returns a blog whose readers all share one public address.
func newClassroomBlog(t *testing.T, content pages) *blog {
	t.Helper()
	b := newBlog(t, content, testenv.Settings{"TALLY_TRUSTED_PROXIES": "127.0.0.1"})
	b.answerWith(b.fromClassroom)
	return b
}

func (b *blog) fromClassroom(w http.ResponseWriter, r *http.Request) {
	r.Header.Set("X-Forwarded-For", "198.18.0.1")
	b.proxy.ServeHTTP(w, r)
}

// useFreeAllowance views and likes a page from the classroom, so that the next of either is challenged.
func (b *blog) useFreeAllowance(path string) {
	classmates := &api{t: b.t, direct: b.url}
	classmates.addViews(path, freeViews)
	classmates.addReactions(path, "like", freeReactions)
	b.takeRequests()
}

// answerSolverWith replaces Tally for the solver's script alone.
func (b *blog) answerSolverWith(standIn http.HandlerFunc) {
	b.answerWith(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/solver.js" {
			standIn(w, r)
		} else {
			b.fromClassroom(w, r)
		}
	})
}

func TestFortyReadersOnOneAddressAllCount(t *testing.T) {
	b := newClassroomBlog(t, pages{"/a/": strictPolicy + scriptWith(`data-dwell="0"`) + views + reactions})
	// Each reader starts with empty storage. Forty browser profiles would take several times as long.
	b.RunFirst(`localStorage.clear();
		document.addEventListener("tally:react", ({detail}) => window.liked = detail.counted)`)
	for i := 1; i <= 40; i++ {
		b.Open(b.origin + "/a/")
		b.Expect(`shown("#views")`, []string{fmt.Sprint(i)})
		b.Click(`button("like")`)
		b.Expect(`[window.liked, reaction("like"), refusedByPolicy]`, []any{true, fmt.Sprint(i, "*"), []string{}})
		if i <= freeReactions {
			b.sentTimes(getSolver, 0)
		}
	}
	b.sentTimes("POST /react", 2*(40-freeReactions)) // each of the others was challenged once
	b.has("/a/", 40, "views")
	b.has("/a/", 40, "uniques")
	b.has("/a/", 40, "like")
}

func TestChallengedClickShowsAtOnceAndNeverFlickers(t *testing.T) {
	b := newClassroomBlog(t, pages{"/a/": script + reactions})
	b.useFreeAllowance("/a/")
	release := make(chan struct{})
	b.answerSolverWith(func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-release:
			b.fromClassroom(w, r)
		case <-r.Context().Done():
		}
	})
	b.visit("/a/")
	b.Run(`window.looks = new Set(); window.answers = [];
		new MutationObserver(() => looks.add(reaction("like"))).observe(button("like"), {subtree: true, childList: true, attributes: true});
		document.addEventListener("tally:react", ({detail}) => answers.push(detail.counted))`)
	b.react("like")
	b.Run("tally.refresh(); clock.pass(0)")
	b.Expect("[[...looks], answers]", []any{[]string{"6*"}, []bool{}})
	close(release)
	b.Expect("[[...looks], answers]", []any{[]string{"6*"}, []bool{true}})
	b.has("/a/", 6, "like")
}

func TestWithoutTheSolverNumbersShowAndAClickGoesBack(t *testing.T) {
	for name, failure := range map[string]http.HandlerFunc{"blocked": http.NotFound, "timeout": neverAnswer} {
		t.Run(name, func(t *testing.T) {
			b := newClassroomBlog(t, pages{"/a/": script + views + reactions})
			b.useFreeAllowance("/a/")
			b.answerSolverWith(failure)
			b.read("/a/")
			b.react("like")
			b.Expect(`clock.pass(10).then(() => [shown("#views"), reaction("like")])`, []any{[]string{"10"}, "5"})
		})
	}
}

func TestSolverComesFromTheAPIThatTheScriptNames(t *testing.T) {
	// The address is relative to the page, and the script is on another origin.
	b := newClassroomBlog(t, pages{"/a/": scriptWith(`data-api="/tally/"`) + views})
	b.files.Handle("/tally/", http.StripPrefix("/tally", http.HandlerFunc(b.fromClassroom)))
	b.useFreeAllowance("/a/")
	b.read("/a/")
	b.Expect(`[shown("#views"), isSecureContext]`, []any{[]string{"11"}, false})
	b.sent()
}

func TestBusuanziScriptSolvesInABackgroundTab(t *testing.T) {
	b := newClassroomBlog(t, pages{"/a/": strictPolicy + busuanzi + `<b id="busuanzi_value_page_pv"></b>`})
	b.useFreeAllowance("/a/")
	// Under test, Chromium does not hold back a hidden tab's timers as it does for a reader.
	b.RunFirst("window.setTimeout = window.setInterval = () => {}")
	b.Hide()
	b.Open(b.origin + "/a/")
	b.Expect(`[shown("b"), document.hidden, refusedByPolicy]`, []any{[]string{"11"}, true, []string{}})
	b.sent(getBusuanzi, "POST /view", getSolver, "POST /view")
}
