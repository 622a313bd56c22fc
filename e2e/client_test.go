package e2e

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tally/tally/internal/testenv"
)

// object is a JSON object.
type object = map[string]any

// client calls one instance, and holds every answer against the API's description.
// It never stops a test, so any goroutine may use it.
type client struct {
	t      *testing.T
	tally  *testenv.Tally
	http   *http.Client
	header http.Header
}

func connect(t *testing.T, tally *testenv.Tally) client {
	transport := &http.Transport{MaxIdleConnsPerHost: crowd}
	t.Cleanup(transport.CloseIdleConnections)
	return client{t, tally, &http.Client{Transport: transport, Timeout: 30 * time.Second}, http.Header{}}
}

// in returns a client that reports to a subtest.
func (c client) in(t *testing.T) client {
	c.t = t
	return c
}

// with returns a client that also sends a header.
func (c client) with(name, value string) client {
	c.header = c.header.Clone()
	c.header.Set(name, value)
	return c
}

func (c client) withKey() client             { return c.with("Authorization", "Bearer "+apiKey) }
func (c client) onPage(origin string) client { return c.with("Origin", origin) }
func (c client) proxying(hops string) client { return c.with("X-Forwarded-For", hops) }

func (c client) get(target string) answer {
	c.t.Helper()
	return c.send(http.MethodGet, target, "")
}

func (c client) post(target string, body object) answer {
	c.t.Helper()
	return c.send(http.MethodPost, target, encode(body))
}

func (c client) view(path, visitor string) answer {
	c.t.Helper()
	return c.post("/view", object{"path": path, "visitor": visitor})
}

func (c client) react(path, kind string, delta int, ticket string) answer {
	c.t.Helper()
	return c.post("/react", object{"path": path, "kind": kind, "delta": delta, "ticket": ticket})
}

func (c client) send(method, target, body string) answer {
	c.t.Helper()
	return c.stream(method, target, strings.NewReader(body), len(body), body)
}

// announce posts only the length of a body. A server hangs up on a large one unread,
// and a client that is still sending may then miss the answer.
func (c client) announce(target string, length int) answer {
	c.t.Helper()
	body, _ := io.Pipe()
	defer body.Close()
	return c.stream(http.MethodPost, target, body, length, "")
}

func (c client) stream(method, target string, body io.Reader, length int, label string) answer {
	c.t.Helper()
	a := answer{t: c.t, request: fmt.Sprintf("%s %.200s %.200s", method, target, label)}
	request, err := http.NewRequest(method, c.tally.URL+target, body)
	if err != nil {
		return a.fail(err)
	}
	request.Header, request.ContentLength = c.header, int64(length)
	response, err := c.http.Do(request)
	if err != nil {
		return a.fail(err)
	}
	defer response.Body.Close()
	a.status, a.header = response.StatusCode, response.Header
	if a.body, err = io.ReadAll(response.Body); err != nil {
		return a.fail(err)
	}
	if err := conforms(request, a); err != nil {
		return a.fail(err)
	}
	return a
}
