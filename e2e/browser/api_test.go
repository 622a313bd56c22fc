package browser

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tally/tally/internal/testenv"
)

// An api stands between the browser and Tally. It sees every request, preflights too, and can answer in Tally's place.
type api struct {
	t      *testing.T
	url    string
	direct string // Tally itself, for requests that are the test's own
	proxy  http.Handler

	mu       sync.Mutex
	requests []string
	standIn  http.HandlerFunc
}

func watch(t *testing.T, tallyURL string) *api {
	target, err := url.Parse(tallyURL)
	if err != nil {
		t.Fatal(err)
	}
	a := &api{t: t, direct: tallyURL, proxy: httputil.NewSingleHostReverseProxy(target)}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		handle := a.proxy.ServeHTTP
		if r.URL.Path != "/widget.js" {
			a.mu.Lock()
			a.requests = append(a.requests, r.Method+" "+r.URL.Path)
			if a.standIn != nil {
				handle = a.standIn
			}
			a.mu.Unlock()
		}
		handle(w, r)
	}))
	t.Cleanup(server.Close)
	a.url = server.URL
	return a
}

// answerWith replaces Tally for everything but the script. Nil brings it back.
func (a *api) answerWith(standIn http.HandlerFunc) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.standIn = standIn
}

// neverAnswer holds a request until the browser gives up.
func neverAnswer(_ http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body) // only then does the server notice a closed connection
	<-r.Context().Done()
}

func unavailable(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Access-Control-Allow-Origin", "*")
	http.Error(w, `{"error": "Redis is not answering", "code": "unavailable"}`, http.StatusServiceUnavailable)
}

// takeRequests returns what the browser has sent since the last call.
func (a *api) takeRequests() []string {
	a.mu.Lock()
	defer a.mu.Unlock()
	taken := a.requests
	a.requests = nil
	return taken
}

// sent checks all that the browser has sent since the last check.
func (a *api) sent(want ...string) {
	a.t.Helper()
	if diff := cmp.Diff(want, a.takeRequests()); diff != "" {
		a.t.Errorf("requests (-want +got):\n%s", diff)
	}
}

// sentInAnyOrder is sent for requests that the page makes at the same time.
func (a *api) sentInAnyOrder(want ...string) {
	a.t.Helper()
	if diff := cmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(a.takeRequests()))); diff != "" {
		a.t.Errorf("requests (-want +got):\n%s", diff)
	}
}

// sentTimes checks one kind of request, and forgets the others.
func (a *api) sentTimes(request string, want int) {
	a.t.Helper()
	got := 0
	for _, sent := range a.takeRequests() {
		if sent == request {
			got++
		}
	}
	if got != want {
		a.t.Errorf("%s was sent %d times, want %d", request, got, want)
	}
}

func (a *api) post(route string, body map[string]any, answer any) {
	a.t.Helper()
	text, _ := json.Marshal(body)
	response, err := http.Post(a.direct+route, "text/plain", strings.NewReader(string(text)))
	if err != nil {
		a.t.Fatal(err)
	}
	defer response.Body.Close()
	if err := json.NewDecoder(response.Body).Decode(answer); err != nil || response.StatusCode != http.StatusOK {
		a.t.Fatalf("POST %s %s: %s, %v", route, text, response.Status, err)
	}
}

func (a *api) get(target string) *httptest.ResponseRecorder {
	answer := httptest.NewRecorder()
	a.proxy.ServeHTTP(answer, httptest.NewRequestWithContext(a.t.Context(), http.MethodGet, target, nil))
	return answer
}

// addViews counts a view by each of n visitors, always the same ones.
func (a *api) addViews(path string, n int) {
	a.t.Helper()
	for i := range n {
		a.post("/view", map[string]any{"path": path, "visitor": fmt.Sprint("visitor-", i)}, new(any))
	}
}

func (a *api) addReactions(path, kind string, n int) {
	a.t.Helper()
	for range n {
		a.post("/react", map[string]any{"path": path, "kind": kind}, new(any))
	}
}

// awaitTitle waits until Tally has read a ranked page's title from the blog.
func (a *api) awaitTitle(title string) {
	a.t.Helper()
	testenv.Eventually(a.t, "the title "+title, func() bool {
		return strings.Contains(a.get("/top?titled=true&limit=100").Body.String(), `"title":"`+title+`"`)
	})
}

// has checks a page's stored "views", "uniques" or reactions of a kind.
func (a *api) has(path string, want int, metric string) {
	a.t.Helper()
	var answer struct {
		Views, Uniques map[string]int
		Reactions      map[string]map[string]int
	}
	a.post("/views", map[string]any{"paths": []string{path}, "include": []string{"uniques", "reactions"}}, &answer)
	numbers := answer.Reactions[path]
	numbers["views"], numbers["uniques"] = answer.Views[path], answer.Uniques[path]
	if got, known := numbers[metric]; !known || got != want {
		a.t.Errorf("%s has %v, want %d %s", path, numbers, want, metric)
	}
}
