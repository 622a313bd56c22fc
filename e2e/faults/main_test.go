// Package faults breaks things around the built program, and then checks its numbers.
// The tests run one at a time, because they hold answers to a deadline.
package faults

import (
	"bytes"
	"encoding/json"
	"maps"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/internal/testenv/network"
	"github.com/tally/tally/internal/testenv/upstashtest"
)

func TestMain(m *testing.M) { testenv.Main(m) }

type settings = testenv.Settings

// unlimited lets one address stand for many readers.
var unlimited = settings{"TALLY_VIEW_LIMIT": "1000000/1h", "TALLY_REACTION_LIMIT": "1000000/1h", "TALLY_READ_LIMIT": "1000000/1h"}

func serve(t *testing.T, given ...settings) *testenv.Tally {
	t.Helper()
	all := settings{}
	for _, some := range given {
		maps.Copy(all, some)
	}
	return testenv.StartTally(t, all, "serve")
}

func atURL(url string) settings { return settings{"REDIS_URL": url} }

func overREST(url, token string) settings {
	return settings{"UPSTASH_REDIS_REST_URL": url, "UPSTASH_REDIS_REST_TOKEN": token}
}

// route is a Redis, and the settings that lead to it through a proxy.
type route struct {
	redis    *testenv.Redis
	proxy    *network.Proxy
	settings settings
}

func plainRoute(t *testing.T) route { return routeTo(t, testenv.StartRedis(t)) }

func tlsRoute(t *testing.T) route {
	r := routeTo(t, testenv.StartRedisWithTLS(t))
	r.settings["SSL_CERT_FILE"] = testenv.CertificateFile(t)
	return r
}

func restRoute(t *testing.T) route {
	redis := testenv.StartRedis(t)
	server := upstashtest.Start(t, redis.Addr)
	proxy := network.StartProxy(t, strings.TrimPrefix(server.URL, "http://"))
	return route{redis, proxy, overREST("http://"+proxy.Addr, server.Token)}
}

func routeTo(t *testing.T, redis *testenv.Redis) route {
	proxy := network.StartProxy(t, redis.Addr)
	return route{redis, proxy, atURL(strings.Replace(redis.URL(), redis.Addr, proxy.Addr, 1))}
}

// write is a reaction if it has a kind, and otherwise a view.
type write struct {
	Path    string `json:"path"`
	Visitor string `json:"visitor,omitempty"`
	Kind    string `json:"kind,omitempty"`
	Ticket  string `json:"ticket,omitempty"`
}

type answer struct {
	Status    int
	Took      time.Duration
	Counted   bool
	SitePv    int
	Views     any
	Reactions map[string]int
}

var client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: readersEach}, Timeout: 10 * time.Second}

func (w write) send(instance string) (answer, error) {
	body, err := json.Marshal(w)
	if err != nil {
		return answer{}, err
	}
	if w.Kind != "" {
		return call(http.MethodPost, instance+"/react", body)
	}
	return call(http.MethodPost, instance+"/view", body)
}

func read(instance, path string) (answer, error) {
	return call(http.MethodGet, instance+"/views?paths="+path, nil)
}

func call(method, url string, body []byte) (answer, error) {
	request, err := http.NewRequest(method, url, bytes.NewReader(body))
	if err != nil {
		return answer{}, err
	}
	start := time.Now()
	response, err := client.Do(request)
	if err != nil {
		return answer{}, err
	}
	defer response.Body.Close()
	a := answer{Status: response.StatusCode}
	err = json.NewDecoder(response.Body).Decode(&a)
	a.Took = time.Since(start)
	return a, err
}

const deadline = 2 * time.Second

// want returns a check that ends the test unless an answer came in time and has this status.
func want(t *testing.T, status int) func(answer, error) answer {
	return func(a answer, err error) answer {
		t.Helper()
		if err != nil || a.Status != status || a.Took > deadline {
			t.Fatalf("got %+v (error: %v), want %d within %v", a, err, status, deadline)
		}
		return a
	}
}
