package webdriver

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// A Tab lives as long as its test.
type Tab struct {
	t       testing.TB
	browser *Browser
	handle  string
	closed  bool
}

// NewTab opens an empty tab in front.
func (b *Browser) NewTab(t testing.TB) *Tab {
	t.Helper()
	first := &Tab{t: t, browser: b, handle: b.firstTab}
	return first.open(object{"type": b.opensInFront, "focus": true})
}

// NewTabBehind opens an empty tab in the background, where it stays until this one is closed.
func (tab *Tab) NewTabBehind() *Tab {
	tab.t.Helper()
	return tab.open(object{"type": "tab"})
}

func (tab *Tab) open(params object) *Tab {
	tab.t.Helper()
	tab.choose()
	opened := &Tab{t: tab.t, browser: tab.browser}
	opened.handle = must[struct{ Handle string }](tab.t, tab.browser, newWindow, params).Handle
	tab.t.Cleanup(opened.Close)
	return opened
}

// Close is safe to call twice.
func (tab *Tab) Close() {
	tab.t.Helper()
	if !tab.closed {
		tab.do(closeWindow, nil)
		tab.closed = true
	}
}

// choose makes this the tab that takes commands, without bringing it to the front.
func (tab *Tab) choose() {
	tab.t.Helper()
	must[any](tab.t, tab.browser, switchToWindow, object{"handle": tab.handle, "focus": false})
}

func (tab *Tab) do(c command, params object) any {
	tab.t.Helper()
	tab.choose()
	return must[any](tab.t, tab.browser, c, params)
}

// Open goes to a URL and waits for its load event.
func (tab *Tab) Open(url string) {
	tab.t.Helper()
	tab.do(navigate, object{"url": url})
}

// Reload loads the page again and waits for its load event.
func (tab *Tab) Reload() {
	tab.t.Helper()
	tab.do(refresh, object{})
}

// Eval returns the value of an expression, or what its promise gives.
func (tab *Tab) Eval(expression string) any {
	tab.t.Helper()
	return tab.do(executeScript, returning(expression))
}

func returning(expression string) object {
	return object{"script": "return " + expression, "args": []any{}}
}

// Expect waits until an expression has the wanted value, compared as JSON. Until then it may throw.
func (tab *Tab) Expect(expression string, want any) {
	tab.t.Helper()
	var wanted any
	if text, err := json.Marshal(want); err != nil || json.Unmarshal(text, &wanted) != nil {
		tab.t.Fatalf("%v is not JSON", want)
	}
	tab.choose()
	await(tab.t, func() error {
		var got any
		value, err := tab.browser.send(executeScript, returning(expression))
		if err != nil {
			return fmt.Errorf("%s: %w", expression, err)
		}
		if json.Unmarshal(value, &got) != nil || !cmp.Equal(got, wanted) {
			return fmt.Errorf("%s is %s, want %#v", expression, value, want)
		}
		return nil
	})
}

// Click presses the mouse on the element that an expression gives, which may be in a shadow root.
func (tab *Tab) Click(element string) {
	tab.t.Helper()
	tab.Expect(element+".checkVisibility()", true)
	move := tab.Eval(`(element => {
		element.scrollIntoView({block: "center", behavior: "instant"});
		const {x, y, width, height} = element.getClientRects()[0];
		return {type: "pointerMove", x: Math.round(x + width / 2), y: Math.round(y + height / 2)};
	})(` + element + `)`)
	tab.do(performActions, object{"actions": []object{{
		"type": "pointer", "id": "mouse",
		"actions": []any{move, object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0}},
	}}})
}
