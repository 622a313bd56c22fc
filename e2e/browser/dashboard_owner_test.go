package browser

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/internal/testenv/chromium"
)

const (
	adminToken   = "the-owners-token-for-tests"
	getOverview  = "GET /admin/api/overview"
	getAlerts    = "GET /admin/api/alerts"
	getPages     = "GET /admin/api/pages"
	getReferrers = "GET /admin/api/referrers"
	postTitles   = "POST /admin/api/titles"
	getSetup     = "GET /admin/api/setup"
	getUncounted = "GET /admin/api/uncounted"

	tablePaths = `[...document.querySelectorAll("#rows a")].map(link => link.dataset.path)`
)

// dashboardProbes finds a control by the words on it, in the topmost dialog if one is open.
const dashboardProbes = `
window.control = (words) => [...([...document.querySelectorAll("dialog[open]")].at(-1) ?? document)
	.querySelectorAll("button, a, label, summary")]
	.find((element) => element.checkVisibility() && element.textContent.trim().startsWith(words));`

var middayZone = testenv.ZoneAtNoon()

// An owner is a blog whose tab shows the dashboard.
type owner struct{ *blog }

// newOwner also checks, at the end, that the page kept to its policy and its origin, and the token out of URLs.
func newOwner(t *testing.T, content pages, given ...testenv.Settings) owner {
	t.Helper()
	o := owner{newBlog(t, content, append(given, testenv.Settings{"TALLY_ADMIN_TOKEN": adminToken, "TALLY_TIMEZONE": middayZone})...)}
	o.RunFirst(dashboardProbes)
	o.Resize(1100, 900)
	o.Open(o.url + "/admin")
	t.Cleanup(func() {
		o.Expect("refusedByPolicy", []string{})
		for _, request := range o.Requests() {
			if !strings.Contains(request, " "+o.url+"/admin") || strings.Contains(request, adminToken) {
				t.Errorf("the dashboard sent %s", request)
			}
		}
	})
	return o
}

func (o owner) signIn() {
	o.t.Helper()
	o.fill("#token", adminToken+"\r")
	o.Expect(`shown("#sign-out").length`, 1)
	o.wait(0)
}

// choose clicks a control, and waits for the answers that follow.
func (o owner) choose(words string) {
	o.t.Helper()
	o.Click(fmt.Sprintf("control(%q)", words))
	o.wait(0)
}

// fill types over what a field holds.
func (o owner) fill(selector, keys string) {
	o.t.Helper()
	field := fmt.Sprintf("document.querySelector(%q)", selector)
	o.Click(field)
	o.Run(field + ".select()")
	o.Press(keys)
}

// preview types into a dialog's field, and asks for the preview.
func (o owner) preview(name, text string) {
	o.t.Helper()
	o.fill(fmt.Sprintf("dialog [name=%s]", name), text+"\r")
	o.wait(0)
}

// goAhead clicks the button that makes a change, and does not wait for the answer.
func (o owner) goAhead() {
	o.t.Helper()
	o.Click(`document.querySelector("#confirm:enabled")`)
}

// confirm makes the change that is previewed, and checks what is said of it.
func (o owner) confirm(outcome string) {
	o.t.Helper()
	o.goAhead()
	o.reads("#toast", outcome)
	o.wait(0)
}

func (o owner) cannotConfirm() {
	o.t.Helper()
	o.Expect(`document.querySelector("#confirm").disabled`, true)
}

func (o owner) switchSite(keys string) {
	o.t.Helper()
	o.Run(`document.querySelector("#site").focus()`)
	o.Press(keys)
	o.wait(0)
}

func (o owner) back() {
	o.t.Helper()
	o.Run(`new Promise(arrived => { addEventListener("hashchange", () => arrived()); history.back() })`)
}

// A heldRequest is on its way to Tally, and goes no further until it is released.
type heldRequest struct {
	arrived atomic.Bool
	release func()
}

// hold stops the nth request for a route from now on.
func (o owner) hold(route string, nth int32) *heldRequest {
	released := make(chan struct{})
	held := &heldRequest{release: sync.OnceFunc(func() { close(released) })}
	o.t.Cleanup(held.release)
	var seen atomic.Int32
	o.answerWith(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/admin/api/"+route && seen.Add(1) == nth {
			held.arrived.Store(true)
			<-released
		}
		o.proxy.ServeHTTP(w, r)
	})
	return held
}

func (h *heldRequest) await(t *testing.T) {
	t.Helper()
	testenv.Eventually(t, "the request that is to be held", h.arrived.Load)
}

func (o owner) sees(selector string, texts ...string) {
	o.t.Helper()
	o.Expect(fmt.Sprintf("shown(%q)", selector), append([]string{}, texts...))
}

func (o owner) reads(selector, words string) {
	o.t.Helper()
	o.Expect(fmt.Sprintf("(text => text.includes(%[2]q) ? %[2]q : text)(shown(%[1]q).join())", selector, words), words)
}

func (o owner) lists(paths ...string) {
	o.t.Helper()
	o.Expect(tablePaths, paths)
}

func (o owner) checkAccessibility() {
	o.t.Helper()
	o.CheckAccessibility(testenv.NodeModules(o.t, "."))
}

// readTitles asks for a ranking, which is when Tally reads the blog's pages.
func (o owner) readTitles(until string) {
	o.t.Helper()
	testenv.Eventually(o.t, "a ranking with "+until, func() bool {
		response, err := http.Get(o.direct + "/top?limit=50")
		if err != nil {
			o.t.Fatal(err)
		}
		defer response.Body.Close()
		ranking, err := io.ReadAll(response.Body)
		return err == nil && strings.Contains(string(ranking), until)
	})
}

func (o owner) upload(name, content string) {
	o.t.Helper()
	o.pick("#import-file", name, content)
}

// pick gives a file to an input, and waits for the dialog's preview.
func (o owner) pick(input, name, content string) {
	o.t.Helper()
	file := filepath.Join(o.t.TempDir(), name)
	if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
		o.t.Fatal(err)
	}
	chromium.Act(o.Tab, chromedp.SetUploadFiles(input, []string{file}))
	o.reads("#confirm-title", name)
	o.wait(0)
}

// download clicks a button and returns the file that the browser saves.
func (o owner) download(button, extension string) string {
	o.t.Helper()
	folder := o.t.TempDir()
	chromium.Act(o.Tab, func(ctx context.Context, _ *chromedp.Target) (any, error) {
		return chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
			Behavior:         browser.SetDownloadBehaviorBehaviorAllow,
			BrowserContextID: chromedp.FromContext(ctx).BrowserContextID,
			DownloadPath:     folder,
		})
	})
	o.choose(button)
	var content []byte
	testenv.Eventually(o.t, "a saved "+extension+" file", func() bool {
		if saved, _ := filepath.Glob(filepath.Join(folder, "*"+extension)); len(saved) == 1 {
			content, _ = os.ReadFile(saved[0])
		}
		return len(content) > 0
	})
	return string(content)
}

// skipTitles spares a test with many pages the wait for their titles.
func (o owner) skipTitles() {
	o.answerWith(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/admin/api/titles" {
			answerJSON(`{"state":"done"}`)(w, r)
			return
		}
		o.proxy.ServeHTTP(w, r)
	})
}

func answerJSON(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, body) }
}

// viewFrom sends a view as a page of another origin would.
func (o owner) viewFrom(origin string) {
	o.t.Helper()
	request, _ := http.NewRequest(http.MethodPost, o.direct+"/view", strings.NewReader(`{"path":"/"}`))
	request.Header.Set("Origin", origin)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		o.t.Fatal(err)
	}
	response.Body.Close()
}

// awaitRedis waits until Tally has found its Redis again.
func (o owner) awaitRedis() {
	o.t.Helper()
	testenv.Eventually(o.t, "Tally to be ready", func() bool { return o.get("/readyz").Code == http.StatusOK })
}
