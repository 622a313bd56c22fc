package e2e

import (
	"fmt"
	"math"
	"net/http"
	"net/url"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

func TestPlainCurlCountsAndReads(t *testing.T) {
	t.Parallel()
	program := testenv.Program(t, "curl")
	c, _ := serve(t, settings{"TALLY_REPEAT_WINDOW": "0"})
	curl := func(target string, args ...string) answer {
		t.Helper()
		// -q and --noproxy keep the developer's own configuration out.
		args = append([]string{"-q", "--noproxy", "*", "-sS", "-w", "%{http_code}", c.tally.URL + target}, args...)
		output, err := exec.Command(program, args...).Output()
		if err != nil {
			t.Fatal(err)
		}
		end := len(output) - len("200")
		status, _ := strconv.Atoi(string(output[end:]))
		return answer{t: t, request: fmt.Sprintf("curl %.100s", args), status: status, body: output[:end]}
	}

	curl("/view", "-d", `{"path":"/a/","visitor":"v1"}`).shows(object{"path": "/a/", "views": 1, "uniques": 1})
	curl("/view", "-d", `{"path":"/a","visitor":"v1"}`).shows(object{"path": "/a/", "views": 2, "uniques": 1})
	curl("/view", "-d", `{"path":"/a/","visitor":"v2"}`).shows(object{"path": "/a/", "views": 3, "uniques": 2})
	curl("/views?paths=/a/,/never/").shows(object{"views": object{"/a/": 3, "/never/": 0}})
	curl("/view", "-d", `{"path":"/a/","visitor":""}`).shows(object{"views": 4, "uniques": 2, "sitePv": 4, "siteUv": 2})
	curl("/view", "-d", `{"path":""}`).refuses(400, "bad_request")
	curl("/views?paths="+strings.Join(numbered("/%d/", 101), ",")).refuses(400, "bad_request", "100")

	paths, want := numbered("/"+strings.Repeat("读书笔记", 12)+"%d/", 100), object{}
	for _, path := range paths {
		want[path] = 0
	}
	want[paths[99]] = 1
	curl("/view", "-d", encode(object{"path": paths[99]})).counts()
	curl("/views?paths=" + url.QueryEscape(strings.Join(paths, ","))).shows(object{"views": want})
	curl("/views", "-d", encode(object{"paths": paths})).shows(object{"views": want})
}

func TestViewAnswersWithEveryNumberOfItsPage(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, nil)
	c.view("/other/", "ann").counts()
	c.view("/other/", "bob").counts()
	c.react("/a/", "love", 1, "ticket").counts()
	c.view("/a", "ann").shows(object{
		"path": "/a/", "views": 1, "uniques": 1, "sitePv": 3, "siteUv": 2,
		"reactions": kinds(object{"love": 1}), "counted": true, "reason": nil,
	})
}

func TestBodiesAreJSONWhateverTheirContentType(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, nil)
	for _, contentType := range []string{
		"application/json", "text/plain;charset=UTF-8", "application/x-www-form-urlencoded", "multipart/form-data; boundary=x",
	} {
		c.with("Content-Type", contentType).view("/a/", contentType).counts()
	}
}

func TestReloadsCountOnceWithoutCookiesOnAnyInstance(t *testing.T) {
	t.Parallel()
	c, redis := serve(t, nil)
	c.view("/a/", "ann").counts()
	for _, instance := range []client{c, c, serveFrom(t, redis.URL(), nil)} {
		instance.view("/a", "ann").shows(object{"counted": false, "reason": "repeat", "views": 1, "uniques": 1, "sitePv": 1})
	}
	c.view("/b/", "ann").counts()
	c.view("/a/", "bob").counts()
}

func TestAddressAndUserAgentStandInForTheRepeatWindowOnly(t *testing.T) {
	t.Parallel()
	c, redis := serve(t, behindProxy)
	reader := func(c client, n int, agent string) answer {
		return c.proxying(address(n)).with("User-Agent", agent).send(http.MethodPost, "/view", `{"path":"/a/"}`)
	}
	reader(c, 1, firefox).counts()
	reader(c, 1, firefox).shows(object{"reason": "repeat"})
	reader(serveFrom(t, redis.URL(), behindProxy), 1, firefox).shows(object{"reason": "repeat"})
	reader(c, 2, firefox).counts()
	reader(c, 1, "curl/8.5.0").shows(object{"views": 3, "uniques": 0, "siteUv": 0})
}

func TestUniquesStayCloseForManyVisitors(t *testing.T) {
	t.Parallel()
	const visitors = 1000
	c, _ := serve(t, behindProxy)
	concurrently(t, visitors, func(i int) { c.proxying(address(i)).view("/a/", strconv.Itoa(i)).counts() })
	a := c.view("/a/", "0")
	for _, name := range []string{"uniques", "siteUv"} {
		// Five times a HyperLogLog's standard error.
		if got, _ := a.field(name).(float64); math.Abs(got-visitors) > 0.04*visitors {
			a.fail(fmt.Sprintf("want %s near %d", name, visitors))
		}
	}
}

func TestCountersOutliveEverythingThatExpires(t *testing.T) {
	t.Parallel()
	c, redis := serve(t, nil)
	c.view("/a/", "ann").counts()
	c.react("/a/", "like", 1, "ticket").counts()
	for key := range dump(t, redis) {
		if redis.Client.PTTL(t.Context(), key).Val() > 0 {
			redis.Client.Del(t.Context(), key)
		}
	}

	yearLater := serveFrom(t, redis.URL(), nil)
	yearLater.get("/top").shows(ranking(rank{"/a/", 1}))
	yearLater.view("/a/", "ann").shows(object{"views": 2, "uniques": 1, "sitePv": 2, "siteUv": 1, "reactions": kinds(object{"like": 1})})
	yearLater.react("/a/", "like", -1, "ticket").shows(object{"reactions": kinds(nil)})
}
