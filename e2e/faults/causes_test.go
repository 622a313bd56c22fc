package faults

import (
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/internal/testenv/upstashtest"
)

const flood = 200

var errorLine = regexp.MustCompile(`(?m)^.*level=ERROR.*$`)

// wantLogged wants one error in the log for each cause, with a fix, and no other.
func wantLogged(t *testing.T, tally *testenv.Tally, causes ...string) {
	t.Helper()
	lines := errorLine.FindAllString(tally.Log(), -1)
	if len(lines) != len(causes) {
		t.Fatalf("the log has %d errors, want %q", len(lines), causes)
	}
	for i, cause := range causes {
		if !strings.Contains(lines[i], " cause="+cause+" ") || !strings.Contains(lines[i], ` fix="`) {
			t.Errorf("want cause=%s and a fix in: %s", cause, lines[i])
		}
	}
}

// wantFloodRefused sends views and reactions, each followed by a read, and wants
// few of them to add to the tries that the server has counted.
func wantFloodRefused(t *testing.T, tally *testenv.Tally, readStatus int, tries func() int) {
	t.Helper()
	before := tries()
	for i := range flood {
		path := fmt.Sprintf("/%d/", i)
		want(t, http.StatusServiceUnavailable)(write{Path: path, Kind: []string{"", "like"}[i%2]}.send(tally.URL))
		want(t, readStatus)(read(tally.URL, path))
	}
	if tried := tries() - before; tried == 0 || tried > flood/5 {
		t.Errorf("%d writes and as many reads caused %d tries, want 1 to %d", flood, tried, flood/5)
	}
}

func statistic(t *testing.T, redis *testenv.Redis, name string) func() int {
	return func() int {
		count, err := strconv.Atoi(redis.Client.InfoMap(t.Context(), "stats").Item("Stats", name))
		if err != nil {
			t.Fatal(err)
		}
		return count
	}
}

// wantResumed wants a second view to be counted soon, and none of those that were refused.
func wantResumed(t *testing.T, tally *testenv.Tally) {
	t.Helper()
	var a answer
	testenv.Eventually(t, "service to resume", func() bool {
		a, _ = write{Path: "/after/"}.send(tally.URL)
		return a.Status == http.StatusOK
	})
	if !a.Counted || a.SitePv != 2 {
		t.Errorf("got %+v, want the site's second view", a)
	}
}

func TestSpentQuota(t *testing.T) {
	server := upstashtest.Start(t, testenv.StartRedis(t).Addr)
	tally := serve(t, overREST(server.URL, server.Token), unlimited)
	want(t, http.StatusOK)(write{Path: "/before/"}.send(tally.URL))

	server.FailWith("ERR max requests limit exceeded. Limit: 500000, Usage: 500000")
	wantFloodRefused(t, tally, http.StatusServiceUnavailable, server.Requests)
	server.FailWith("")
	wantResumed(t, tally)
	wantLogged(t, tally, "quota")
}

func TestFullDatabaseStillServesReads(t *testing.T) {
	redis := testenv.StartRedis(t)
	tally := serve(t, atURL(redis.URL()), unlimited)
	want(t, http.StatusOK)(write{Path: "/before/"}.send(tally.URL))

	redis.Do("CONFIG", "SET", "maxmemory", 1)
	errorReplies := statistic(t, redis, "total_error_replies") // a try makes two: the command's, and its script's
	wantFloodRefused(t, tally, http.StatusOK, func() int { return errorReplies() / 2 })
	want(t, http.StatusOK)(call(http.MethodGet, tally.URL+"/top?period=week", nil))
	redis.Do("CONFIG", "SET", "maxmemory", 0)
	wantResumed(t, tally)
	wantLogged(t, tally, "full")
}

func TestWrongPassword(t *testing.T) {
	redis := testenv.StartRedisWithUser(t)
	tally := serve(t, atURL("redis://blog:hunter2@"+redis.Addr), unlimited)
	wantFloodRefused(t, tally, http.StatusServiceUnavailable, statistic(t, redis, "total_connections_received"))
	wantLogged(t, tally, "password")
}

func TestWrongToken(t *testing.T) {
	server := upstashtest.Start(t, testenv.StartRedis(t).Addr)
	tally := serve(t, overREST(server.URL, "hunter2"), unlimited)
	wantFloodRefused(t, tally, http.StatusServiceUnavailable, server.Requests)
	wantLogged(t, tally, "password")
	if strings.Contains(tally.Log(), "hunter2") {
		t.Error("the log shows the token")
	}
}
