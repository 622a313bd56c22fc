package engines

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httputil"
	"strings"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

// counts are what Tally holds for /hello/.
type counts struct{ views, visitors, likes, loves int }

// seeded differ from each other, so that a number in the wrong place shows.
var seeded = counts{views: 41, visitors: 30, likes: 12, loves: 25}

const (
	readerAddress = "198.18.0.1" // not a private one, which Tally never challenges
	testAddress   = "127.0.0.1"
)

// A tally is the real program, with a Redis of its own.
type tally struct {
	t    *testing.T
	addr string
}

func startTally(t *testing.T, host, siteURL string) *tally {
	t.Helper()
	testenv.OnlyInCI(t)
	settings := testenv.Settings{
		"REDIS_URL": testenv.StartRedis(t).URL(), "TALLY_HOSTS": host, "TALLY_SITE_URL": siteURL + "/",
		"TALLY_TRUSTED_PROXIES": "127.0.0.1",
	}
	for _, command := range []string{
		fmt.Sprintf("set /hello/ views=%d uniques=%d like=%d love=%d", seeded.views, seeded.visitors, seeded.likes, seeded.loves),
		"set /other/ views=700",
		"set site views=900 uniques=300",
	} {
		if tally := testenv.NewTally(t, settings, strings.Fields(command)...); tally.Run() != 0 {
			t.Fatalf("tally %s: %s", command, tally.Log())
		}
	}
	return &tally{t, strings.TrimPrefix(testenv.StartTally(t, settings, "serve").URL, "http://")}
}

// front is the proxy through which the reader reaches Tally.
func (a *tally) front() http.Handler {
	return &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.Out.URL.Scheme, r.Out.URL.Host = "http", a.addr
		r.Out.Header.Set("X-Forwarded-For", readerAddress)
	}}
}

// call makes a request of the test's own, from an address.
func (a *tally) call(from, method, route, body string, answer any) {
	a.t.Helper()
	request, err := http.NewRequest(method, "http://"+a.addr+route, strings.NewReader(body))
	if err != nil {
		a.t.Fatal(err)
	}
	request.Header.Set("X-Forwarded-For", from)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		a.t.Fatal(err)
	}
	defer response.Body.Close()
	if err := json.NewDecoder(response.Body).Decode(answer); err != nil || response.StatusCode != http.StatusOK {
		a.t.Fatalf("%s %s %s: %s, %v", method, route, body, response.Status, err)
	}
}

// holds waits until Tally has the wanted counts.
func (a *tally) holds(want counts) {
	a.t.Helper()
	testenv.EventuallyEqual(a.t, "the counts", a.read, want)
}

func (a *tally) read() counts {
	a.t.Helper()
	var answer struct {
		Views, Uniques map[string]int
		Reactions      map[string]struct{ Like, Love int }
	}
	a.call(testAddress, "POST", "/views", `{"paths": ["/hello/"], "include": ["uniques", "reactions"]}`, &answer)
	reactions := answer.Reactions["/hello/"]
	return counts{answer.Views["/hello/"], answer.Uniques["/hello/"], reactions.Like, reactions.Love}
}

// useFreeAllowance adds ten visitors and five likes from the reader's address, so that the next of either is challenged.
func (a *tally) useFreeAllowance() {
	a.t.Helper()
	for i := range 10 {
		a.call(readerAddress, "POST", "/view", fmt.Sprintf(`{"path": "/hello/", "visitor": "classmate-%d"}`, i), new(any))
	}
	for range 5 {
		a.call(readerAddress, "POST", "/react", `{"path": "/hello/", "kind": "like"}`, new(any))
	}
}
