package browser

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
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
	getSetup     = "GET /admin/api/setup"
	getUncounted = "GET /admin/api/uncounted"

	tablePaths = `[...document.querySelectorAll("#rows button")].map(button => button.value)`
)

// dashboardProbes finds a control by the words on it, in the topmost dialog if one is open.
const dashboardProbes = `
window.control = (words) => [...([...document.querySelectorAll("dialog[open]")].at(-1) ?? document)
	.querySelectorAll("button, a, label, summary")]
	.find((element) => element.checkVisibility() && element.textContent.trim().startsWith(words));`

// An owner is a blog whose tab shows the dashboard.
type owner struct{ *blog }

// newOwner also checks, at the end, that the page kept to its policy and its origin, and the token out of URLs.
func newOwner(t *testing.T, content pages, given ...testenv.Settings) owner {
	t.Helper()
	o := owner{newBlog(t, content, append(given, testenv.Settings{"TALLY_ADMIN_TOKEN": adminToken})...)}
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
	o.sees("#sign-out", "Sign out")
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
	file := filepath.Join(o.t.TempDir(), name)
	if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
		o.t.Fatal(err)
	}
	chromium.Act(o.Tab, chromedp.SetUploadFiles("#import-file", []string{file}))
	o.sees("#import-title", "Import "+name)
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
