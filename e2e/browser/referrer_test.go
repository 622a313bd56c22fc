package browser

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tally/tally/internal/testenv"
)

const forum = "forum.blog.test"

// A linkedBlog has the pages /a/ and /b/, which link to each other, and a forum on another host that links to /a/.
type linkedBlog struct {
	*blog

	mu    sync.Mutex
	views []string // the referrer of each
}

// newLinkedBlog's readers share one public address, so that a test can have them challenged.
func newLinkedBlog(t *testing.T, tag string) *linkedBlog {
	t.Helper()
	b := &linkedBlog{blog: newBlog(t, pages{
		"/a/": `<a href="/b/">B</a>` + tag, "/b/": `<a href="/a/">A</a>` + tag,
		"/secret-thread": `<meta name="referrer" content="unsafe-url"><a href="#">Read this</a>`,
	}, testenv.Settings{"TALLY_TRUSTED_PROXIES": "127.0.0.1"})}
	b.answerViewsWith(b.fromClassroom)
	return b
}

// onBothScripts runs a test with the widget and with the Busuanzi script.
func onBothScripts(t *testing.T, test func(*linkedBlog)) {
	t.Parallel()
	for name, tag := range map[string]string{"widget": script, "Busuanzi": busuanzi} {
		t.Run(name, func(t *testing.T) { test(newLinkedBlog(t, tag)) })
	}
}

// answerViewsWith notes each view's referrer before answering it.
func (b *linkedBlog) answerViewsWith(answer http.HandlerFunc) {
	b.answerWith(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		if all := r.URL.String() + r.Referer() + string(body); strings.Contains(all, "secret") {
			b.t.Errorf("more than the host was sent: %s", all)
		}
		if r.URL.Path != "/view" {
			b.fromClassroom(w, r)
			return
		}
		var view struct{ Referrer string }
		if err := json.Unmarshal(body, &view); err != nil {
			b.t.Error(err)
		}
		b.mu.Lock()
		b.views = append(b.views, view.Referrer)
		b.mu.Unlock()
		answer(w, r)
	})
}

// sentReferrers lets the dwell time pass, and checks the referrer of each view since the last check.
func (b *linkedBlog) sentReferrers(want ...string) {
	b.t.Helper()
	b.wait(6)
	b.mu.Lock()
	defer b.mu.Unlock()
	if diff := cmp.Diff(want, b.views); diff != "" {
		b.t.Errorf("referrers (-want +got):\n%s", diff)
	}
	b.views = nil
}

func (b *linkedBlog) arriveFromForum() {
	b.Open(strings.Replace(b.origin, "blog.test", forum, 1) + "/secret-thread?secret=1")
	b.Run(`document.links[0].href = "` + b.origin + `/a/"`)
	b.followLinkTo("/a/")
	b.Expect(`document.referrer.includes("secret")`, true)
}

func (b *linkedBlog) followLinkTo(path string) {
	b.Click("document.links[0]")
	b.awaitPage(path)
}

func (b *linkedBlog) awaitPage(path string) {
	b.Expect("[location.pathname, document.readyState]", []string{path, "complete"})
	b.wait(0)
}

// moveByPJAX changes the address and runs the script's tag again, as themes do.
func (b *linkedBlog) moveByPJAX(path string) {
	b.Run(`history.pushState(null, "", "` + path + `"); new Promise(onload =>
		document.body.append(Object.assign(document.createElement("script"), {src: document.scripts[0].src, onload})))`)
}

func TestOnlyTheFirstViewOfAVisitHasTheReferringHost(t *testing.T) {
	onBothScripts(t, func(b *linkedBlog) {
		b.arriveFromForum()
		b.sentReferrers(forum)

		b.moveByPJAX("/b/")
		b.sentReferrers("")
		b.moveByPJAX("/a/")
		b.sentReferrers("")
		b.reload()
		b.sentReferrers("")
		b.followLinkTo("/b/")
		b.sentReferrers("")
		b.Expect("sessionStorage.length", 0)

		b.arriveFromForum()
		b.sentReferrers(forum)
	})
}

func TestBackDoesNotSendTheReferrerAgain(t *testing.T) {
	onBothScripts(t, func(b *linkedBlog) {
		b.arriveFromForum()
		b.sentReferrers(forum)
		// This keeps the page out of the back-forward cache, from which it would send no view at all.
		b.Run(`addEventListener("unload", () => {})`)
		b.followLinkTo("/b/")
		b.sentReferrers("")
		b.Run("history.back()")
		b.awaitPage("/a/")
		b.Expect("new URL(document.referrer).hostname", forum)
		b.sentReferrers("")
	})
}

func TestChallengedViewKeepsItsReferrer(t *testing.T) {
	onBothScripts(t, func(b *linkedBlog) {
		b.useFreeAllowance("/a/")
		b.visit("/secret-thread")
		b.sentReferrers(make([]string, freeViews)...) // the classmates'
		b.arriveFromForum()
		b.wait(6)
		b.Expect(`fetch("`+b.url+`/views?path=/a/").then(answer => answer.json()).then(({sitePv}) => sitePv)`, freeViews+1)
		b.sentReferrers(forum, forum)
		b.moveByPJAX("/b/")
		b.sentReferrers("")
	})
}

func TestReferrerOfAFailedViewGoesWithTheNext(t *testing.T) {
	onBothScripts(t, func(b *linkedBlog) {
		b.answerViewsWith(unavailable)
		b.arriveFromForum()
		b.sentReferrers(forum)
		b.answerViewsWith(b.fromClassroom)
		b.moveByPJAX("/b/")
		b.sentReferrers(forum)
		b.moveByPJAX("/a/")
		b.sentReferrers("")
	})
}

func TestReferrerWaitsForAReaderWhoMovesOnBeforeTheDwellTime(t *testing.T) {
	b := newLinkedBlog(t, script)
	b.arriveFromForum()
	b.reload()
	b.followLinkTo("/b/")
	b.sentReferrers(forum)

	b.Run("history.back()")
	b.awaitPage("/a/")
	b.sentReferrers("")
}

func TestDirectVisitDoesNotInheritAnUnsentReferrer(t *testing.T) {
	b := newLinkedBlog(t, script)
	b.arriveFromForum()
	b.visit("/b/")
	b.sentReferrers("")
}

func TestReferrerIsSentOnceWithStorageBlocked(t *testing.T) {
	onBothScripts(t, func(b *linkedBlog) {
		b.RunFirst(`for (const name of ["localStorage", "sessionStorage"])
			Object.defineProperty(window, name, {get() { throw new DOMException("denied", "SecurityError") }})`)
		b.arriveFromForum()
		b.sentReferrers(forum)
		b.reload()
		b.sentReferrers("")
	})
}

func TestWidgetWithNoVisitorStoresNoReferrer(t *testing.T) {
	b := newLinkedBlog(t, scriptWith(`data-visitor="none"`))
	b.arriveFromForum()
	b.Expect("sessionStorage.length", 0)
	b.sentReferrers(forum)
}
