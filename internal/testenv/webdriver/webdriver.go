// Package webdriver drives a real Firefox or WebKit that can reach only the sites that a test serves.
package webdriver

import (
	"encoding/json"
	"os"
	"os/exec"
	"testing"
	"time"
)

// patience is how long a browser may take over one step. It is long, because a busy machine must not fail a test.
const patience = time.Minute

// A Browser lives as long as its test. It does one thing at a time, so its tabs cannot be used in parallel.
type Browser struct {
	*web
	send         func(c command, params object) (json.RawMessage, error)
	firstTab     string // stays empty and open, because a browser ends with its last tab
	opensInFront string // "tab", or "window" in a browser whose new tabs are always in the background
}

// A command is one of https://www.w3.org/TR/webdriver2/, by its name in Firefox and its route over HTTP.
type command struct{ name, method, path string }

var (
	newSession     = command{"NewSession", "POST", ""}
	deleteSession  = command{"DeleteSession", "DELETE", ""}
	currentWindow  = command{"GetWindowHandle", "GET", "/window"}
	newWindow      = command{"NewWindow", "POST", "/window/new"}
	switchToWindow = command{"SwitchToWindow", "POST", "/window"}
	closeWindow    = command{"CloseWindow", "DELETE", "/window"}
	navigate       = command{"Navigate", "POST", "/url"}
	refresh        = command{"Refresh", "POST", "/refresh"}
	executeScript  = command{"ExecuteScript", "POST", "/execute/sync"}
	performActions = command{"PerformActions", "POST", "/actions"}
)

type object = map[string]any

// must sends a command and decodes its result. It ends the test if either fails.
func must[T any](t testing.TB, b *Browser, c command, params object) (result T) {
	t.Helper()
	value, err := b.send(c, params)
	if err == nil {
		err = json.Unmarshal(value, &result)
	}
	if err != nil {
		t.Fatalf("%s %v: %v", c.name, params, err)
	}
	return result
}

// confined returns a command with a home of its own, and nothing of the test's environment but PATH and the display.
func confined(home, program string, args ...string) *exec.Cmd {
	process := exec.Command(program, args...)
	process.Env = []string{"HOME=" + home}
	for _, name := range []string{"PATH", "DISPLAY", "XAUTHORITY"} {
		process.Env = append(process.Env, name+"="+os.Getenv(name))
	}
	return process
}

func needDisplay(t testing.TB) {
	t.Helper()
	if os.Getenv("DISPLAY") == "" {
		t.Fatal("a browser's window needs a display: run the tests under xvfb-run")
	}
}

// await repeats an attempt until it succeeds. It ends the test with the last error if that takes too long.
func await(t testing.TB, attempt func() error) {
	t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(50 * time.Millisecond) {
		err := attempt()
		if err == nil {
			return
		}
		if time.Now().After(deadline) {
			t.Fatal(err)
		}
	}
}
