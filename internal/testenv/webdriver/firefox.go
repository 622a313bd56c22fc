package webdriver

import (
	"bufio"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/tally/tally/internal/testenv"
)

// firefoxPreferences has a %d for the proxy's port.
//
//go:embed firefox.prefs
var firefoxPreferences string

// StartHeadlessFirefox starts a Firefox that needs no display.
func StartHeadlessFirefox(t testing.TB) *Browser {
	t.Helper()
	return startFirefox(t, "--headless")
}

// StartFirefox starts Firefox in a window.
func StartFirefox(t testing.TB) *Browser {
	t.Helper()
	needDisplay(t)
	return startFirefox(t)
}

func startFirefox(t testing.TB, args ...string) *Browser {
	t.Helper()
	program, profile, web := testenv.Program(t, "firefox"), t.TempDir(), startWeb(t)
	if err := os.WriteFile(filepath.Join(profile, "user.js"), fmt.Appendf(nil, firefoxPreferences, web.proxy.Port), 0o600); err != nil {
		t.Fatal(err)
	}
	testenv.Background(t, confined(profile, program, append(args, "--marionette", "--no-remote", "--profile", profile)...))

	var conn net.Conn
	await(t, func() error {
		port, err := os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
		if err == nil {
			conn, err = net.Dial("tcp", "127.0.0.1:"+string(port))
		}
		return err
	})
	t.Cleanup(func() { conn.Close() })
	m := marionette{conn, bufio.NewReader(conn)}
	if err := m.receive(new(any)); err != nil {
		t.Fatalf("reading Firefox's greeting: %v", err)
	}
	b := &Browser{web: web, send: m.send, opensInFront: "tab"}
	must[any](t, b, newSession, object{"acceptInsecureCerts": true})
	b.firstTab = must[string](t, b, currentWindow, nil)
	return b
}

// marionette is how Firefox itself takes WebDriver's commands: as JSON, after its length and a colon.
// Speaking it spares the tests geckodriver, which Debian does not have.
type marionette struct {
	conn    net.Conn
	replies *bufio.Reader
}

func (m marionette) send(c command, params object) (json.RawMessage, error) {
	const request, id = 0, 1 // one id will do, as only one command is under way
	message, err := json.Marshal([]any{request, id, "WebDriver:" + c.name, params})
	if err != nil {
		return nil, err
	}
	if _, err := fmt.Fprintf(m.conn, "%d:%s", len(message), message); err != nil {
		return nil, err
	}
	var failure *struct{ Error, Message string }
	var result json.RawMessage
	if err := m.receive(&[]any{nil, nil, &failure, &result}); err != nil {
		return nil, err
	}
	if failure != nil {
		return nil, fmt.Errorf("%s: %s", failure.Error, failure.Message)
	}
	// Most results come wrapped, as they do over HTTP, but some do not.
	var wrapped struct{ Value json.RawMessage }
	if json.Unmarshal(result, &wrapped) == nil && wrapped.Value != nil {
		return wrapped.Value, nil
	}
	return result, nil
}

func (m marionette) receive(message any) error {
	if err := m.conn.SetReadDeadline(time.Now().Add(patience)); err != nil {
		return err
	}
	var length int
	if _, err := fmt.Fscanf(m.replies, "%d:", &length); err != nil {
		return err
	}
	text := make([]byte, length)
	if _, err := io.ReadFull(m.replies, text); err != nil {
		return err
	}
	return json.Unmarshal(text, message)
}
