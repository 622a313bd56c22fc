package e2e

import (
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tally/tally/internal/testenv"
)

// wantUnavailable wants a prompt 503 from every route that needs Redis. Its writes are for the page /lost/.
func wantUnavailable(t *testing.T, c client) {
	t.Helper()
	var calls sync.WaitGroup
	for _, call := range []func() answer{
		func() answer { return c.view("/lost/", "ann") },
		func() answer { return c.view("/lost/", "bob") },
		func() answer { return c.view("/lost/", "") },
		func() answer { return c.with("User-Agent", googlebot).view("/unread/", "") },
		func() answer { return c.react("/lost/", "like", 1, "ann") },
		func() answer { return c.get("/views?paths=/unread/") },
		func() answer { return c.post("/views", object{"paths": []string{"/unread/"}}) },
		func() answer { return c.get("/reactions?path=/unread/") },
		func() answer { return c.get("/top") },
		func() answer { return c.get("/top?period=week") },
		func() answer { return c.get("/readyz") },
	} {
		calls.Go(func() {
			start := time.Now()
			a := call()
			if took := time.Since(start); took > 2*time.Second {
				a.fail("want it within 2 s, took " + took.String())
			}
			a.refuses(503, "unavailable")
		})
	}
	calls.Wait()
	c.get("/healthz").shows(object{"status": "ok"})
}

func awaitReady(t *testing.T, c client) {
	t.Helper()
	testenv.Eventually(t, "service to resume", func() bool { return c.get("/readyz").status == http.StatusOK })
}

func TestWithoutCredentialsItStartsAndNamesTheFix(t *testing.T) {
	t.Parallel()
	tally := testenv.StartTally(t, nil)
	if times := strings.Count(tally.Log(), "REDIS_URL"); times != 1 {
		t.Errorf("the log names REDIS_URL %d times, want once", times)
	}
	wantUnavailable(t, connect(t, tally))
}

func TestServiceResumesAfterRedisWasDown(t *testing.T) {
	t.Parallel()
	redis := testenv.StartRedis(t, "--appendonly", "yes", "--appendfsync", "always")
	c := serveFrom(t, redis.URL(), nil)
	c.view("/a/", "ann").counts()
	redis.Kill()
	wantUnavailable(t, c)

	redis.Start()
	awaitReady(t, c)
	c.view("/a/", "bob").shows(object{"views": 2, "uniques": 2, "sitePv": 2})
	c.react("/lost/", "love", 1, "ann").shows(object{"reactions": kinds(object{"love": 1})})
}

func TestServiceBeginsOnceRedisComesUp(t *testing.T) {
	t.Parallel()
	redis := testenv.StartRedis(t)
	redis.Kill()
	c := serveFrom(t, redis.URL(), nil)
	wantUnavailable(t, c)

	redis.Start()
	awaitReady(t, c)
	c.view("/lost/", "ann").shows(object{"counted": true, "sitePv": 1})
}

func TestWrongPasswordIsAnOutageAndStaysSecret(t *testing.T) {
	t.Parallel()
	redis := testenv.StartRedis(t, "--requirepass", "right")
	c := serveFrom(t, "redis://default:hunter2@"+redis.Addr, nil)
	wantUnavailable(t, c)
	omits(t, c.tally.Log()+string(c.view("/a/", "ann").body), "hunter2")
}
