package e2e

import (
	"net/http"
	"strconv"
	"testing"
)

func TestTwentyFirstReactionIsRefusedWhateverTheHeadersClaim(t *testing.T) {
	t.Parallel()
	c, redis := serve(t, nil)
	like := func(i int) answer {
		forger := c.with("Forwarded", "for="+address(i))
		for _, name := range []string{"X-Forwarded-For", "X-Real-IP", "Fly-Client-IP", "CF-Connecting-IP"} {
			forger = forger.with(name, address(i))
		}
		return forger.post("/react", object{"path": "/a/", "kind": "like", "ticket": strconv.Itoa(i), "ip": address(i)})
	}
	for i := range 20 {
		like(i).counts()
	}
	changesNothing(t, redis, func() {
		a := like(20)
		a.refuses(429, "rate_limited")
		if seconds, _ := strconv.Atoi(a.header.Get("Retry-After")); seconds > 30 {
			t.Errorf("Retry-After is %d, but 20/10m allows another every 30 s", seconds)
		}
	})
	c.view("/a/", "ann").shows(object{"counted": true, "reactions": kinds(object{"like": 20})})
}

func TestSecondInstanceAddsAtMostAFifthToALimit(t *testing.T) {
	t.Parallel()
	first, redis := serve(t, nil)
	instances := []client{first, serveFrom(t, redis.URL(), nil)}
	admitted := 0
	for i := range 50 {
		if instances[i%2].react("/a/", "like", 1, "").status == http.StatusOK {
			admitted++
		}
	}
	if admitted < 20 || admitted > 24 {
		t.Errorf("two instances admitted %d reactions, want 20 to 24", admitted)
	}
}

func TestInstanceHoldsTheLimitAloneWhenTheSharedLimiterFails(t *testing.T) {
	t.Parallel()
	c, redis := serve(t, nil)
	// The limiter's script needs TIME.
	if err := redis.Client.Do(t.Context(), "ACL", "SETUSER", "default", "-time").Err(); err != nil {
		t.Fatal(err)
	}
	for range 20 {
		c.react("/a/", "like", 1, "").counts()
	}
	c.react("/a/", "like", 1, "").refuses(429, "rate_limited")
}

func TestViewsHaveTheirOwnLimit(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, settings{"TALLY_VIEW_LIMIT": "10/1h"})
	for _, visitor := range numbered("visitor-%d", 10) {
		c.view("/a/", visitor).counts()
	}
	c.view("/a/", "ann").refuses(429, "rate_limited")
	c.react("/a/", "like", 1, "ann").counts()
	c.get("/views").shows(object{"sitePv": 10})
}

func TestOnlyReadsThatNeedRedisAreLimitedAndNeverWithTheKey(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, settings{"TALLY_READ_LIMIT": "5/1h", "TALLY_API_KEY": apiKey})
	for _, read := range numbered("/views?paths=/%d/", 5) {
		c.get(read).succeeds()
		c.get(read).succeeds()
	}
	c.get("/views?paths=/more/").refuses(429, "rate_limited")
	c.get("/reactions?path=/more/").refuses(429, "rate_limited")
	c.get("/top").refuses(429, "rate_limited")
	for _, read := range numbered("/views?paths=/owner/%d/", 10) {
		c.withKey().get(read).succeeds()
	}
}
