package webdriver

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

// StartWebKit starts WebKitGTK, which has Safari's engine, in a window. It cannot run without one.
func StartWebKit(t testing.TB) *Browser {
	t.Helper()
	needDisplay(t)
	program, port, web := testenv.Program(t, "WebKitWebDriver"), testenv.FreePort(t), startWeb(t)
	testenv.Background(t, confined(t.TempDir(), program, fmt.Sprint("--port=", port)))
	address := fmt.Sprint("127.0.0.1:", port)
	await(t, func() error {
		conn, err := net.Dial("tcp", address)
		if err != nil {
			return err
		}
		return conn.Close()
	})

	driver := &httpDriver{url: "http://" + address + "/session"}
	b := &Browser{web: web, send: driver.send, opensInFront: "window"}
	session := must[struct{ SessionID string }](t, b, newSession, object{"capabilities": object{"alwaysMatch": object{
		"acceptInsecureCerts": true,
		// The standard proxy capability would have WebKit speak TLS to the proxy itself.
		"webkitgtk:browserOptions": object{"args": []string{"--automation", "--proxy=http://" + web.proxy.String()}},
	}}})
	driver.url += "/" + session.SessionID
	t.Cleanup(func() { _, _ = b.send(deleteSession, nil) }) // closes the browser, which would outlive its driver
	b.firstTab = must[string](t, b, currentWindow, nil)
	return b
}

// An httpDriver takes WebDriver's commands as the standard has them.
type httpDriver struct{ url string }

func (d *httpDriver) send(c command, params object) (json.RawMessage, error) {
	var body bytes.Buffer
	if params != nil {
		if err := json.NewEncoder(&body).Encode(params); err != nil {
			return nil, err
		}
	}
	request, err := http.NewRequest(c.method, d.url+c.path, &body)
	if err != nil {
		return nil, err
	}
	response, err := (&http.Client{Timeout: patience}).Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var answer struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s", answer.Value)
	}
	return answer.Value, nil
}
