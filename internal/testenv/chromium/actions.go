package chromium

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/google/go-cmp/cmp"
)

const patience = 30 * time.Second

func try[T any](tab *Tab, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, action)
}

// Act runs any chromedp action in a tab, and ends the test if it fails.
func Act[T any](tab *Tab, action chromedp.Action[T]) T {
	tab.t.Helper()
	result, err := try(tab, action)
	if err != nil {
		tab.t.Fatal(err)
	}
	return result
}

// Eval returns the value of a script, or what its promise gives.
func Eval[T any](tab *Tab, script string) T {
	tab.t.Helper()
	return Act(tab, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
}

func call[P, R any](tab *Tab, command cdp.Command[P, R], params P) R {
	tab.t.Helper()
	return Act(tab, func(ctx context.Context, _ *chromedp.Target) (R, error) {
		return chromedp.Call(ctx, command, params)
	})
}

// Open goes to a URL and waits for its load event.
func (tab *Tab) Open(url string) {
	tab.t.Helper()
	Act(tab, chromedp.Navigate(url))
}

// Reload loads the page again and waits for its load event.
func (tab *Tab) Reload() {
	tab.t.Helper()
	Act(tab, chromedp.Reload())
}

// Run runs a script, and waits for its promise if it gives one.
func (tab *Tab) Run(script string) {
	tab.t.Helper()
	Eval[chromedp.Void](tab, script)
}

// RunFirst runs a script at the start of every later page, whatever its Content-Security-Policy.
func (tab *Tab) RunFirst(script string) {
	tab.t.Helper()
	call(tab, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

// Expect waits until an expression has the wanted value, compared as JSON. Until then it may throw.
func (tab *Tab) Expect(expression string, want any) {
	tab.t.Helper()
	var wanted any
	if text, err := json.Marshal(want); err != nil || json.Unmarshal(text, &wanted) != nil {
		tab.t.Fatalf("%v is not JSON", want)
	}
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		got, err := try(tab, chromedp.Evaluate[any](expression, chromedp.EvalAwaitPromise))
		if err == nil && cmp.Equal(got, wanted) {
			return
		}
		if time.Now().After(deadline) {
			tab.t.Fatalf("%s is %#v (error: %v), want %#v", expression, got, err, wanted)
		}
	}
}

// Click presses the mouse on the element that an expression gives, which may be in a shadow root.
func (tab *Tab) Click(element string) {
	tab.t.Helper()
	tab.Expect(element+".checkVisibility()", true)
	centre := Eval[[2]float64](tab, `(element => {
		element.scrollIntoView({block: "center", behavior: "instant"});
		const {x, y, width, height} = element.getClientRects()[0];
		return [x + width / 2, y + height / 2];
	})(`+element+`)`)
	Act(tab, chromedp.MouseClickXY(centre[0], centre[1]))
}

// Press types keys; package kb names those that are not characters.
func (tab *Tab) Press(keys string) {
	tab.t.Helper()
	Act(tab, chromedp.KeyEvent(keys))
}

// Hide minimizes the tab's window.
func (tab *Tab) Hide() {
	tab.t.Helper()
	tab.setWindow(browser.WindowStateMinimized, "hidden")
}

// Show undoes Hide.
func (tab *Tab) Show() {
	tab.t.Helper()
	tab.setWindow(browser.WindowStateNormal, "visible")
}

func (tab *Tab) setWindow(state browser.WindowState, visibility string) {
	tab.t.Helper()
	window := call(tab, browser.GetWindowForTarget, browser.GetWindowForTargetParams{})
	call(tab, browser.SetWindowBounds, browser.SetWindowBoundsParams{WindowID: window.WindowID, Bounds: &browser.Bounds{WindowState: state}})
	tab.Expect("document.visibilityState", visibility)
}

// Resize sets the size of the viewport, in CSS pixels.
func (tab *Tab) Resize(width, height int64) {
	tab.t.Helper()
	Act(tab, chromedp.EmulateViewport(width, height))
}

// Prefer replaces the reader's preferences with one, such as "color-scheme" and "dark".
func (tab *Tab) Prefer(feature, value string) {
	tab.t.Helper()
	call(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-" + feature, Value: value}},
	})
}

// CheckAccessibility fails the test for each violation that axe-core, from the given node_modules, finds.
func (tab *Tab) CheckAccessibility(nodeModules string) {
	tab.t.Helper()
	axe, err := os.ReadFile(filepath.Join(nodeModules, "axe-core", "axe.min.js"))
	if err != nil {
		tab.t.Fatal(err)
	}
	if !Eval[bool](tab, `"axe" in window`) {
		tab.Run(string(axe))
	}
	for _, violation := range Eval[[]string](tab, `axe.run({resultTypes: ["violations"]}).then(({violations}) =>
		violations.flatMap(({id, nodes}) => nodes.map(node => id + " at " + node.html + "\n" + node.failureSummary)))`) {
		tab.t.Error(violation)
	}
}
