package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tally/tally/internal/testenv"
)

const themedBlog = "https://blog.test"

// serveTheme returns a reader on the blog. Every view of theirs counts, so a view counted twice shows.
func serveTheme(t *testing.T, given settings) (client, *testenv.Redis) {
	t.Helper()
	all := settings{"TALLY_HOSTS": "blog.test", "TALLY_REPEAT_WINDOW": "0"}
	maps.Copy(all, given)
	c, redis := serve(t, all)
	return c.onPage(themedBlog).with("User-Agent", firefox), redis
}

// hasViews checks what the native route reads for one page and for the site.
func (c client) hasViews(path string, views, sitePv int) {
	c.t.Helper()
	c.get("/views?path=" + url.QueryEscape(path)).shows(object{"views": object{path: views}, "sitePv": sitePv})
}

func (c client) hasReactions(path string, want object) {
	c.t.Helper()
	c.get("/reactions?path=" + url.QueryEscape(path)).shows(object{"reactions": want})
}

// into wants a success, and decodes it.
func (a answer) into(value any) {
	a.t.Helper()
	if err := json.Unmarshal(a.body, value); err != nil || a.status/100 != 2 {
		a.fail(fmt.Sprintf("want a success that holds a %T: %v", value, err))
	}
}

func (a answer) compare(want, got any) {
	a.t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		a.fail("(-want +got)\n" + diff)
	}
}

// failsWith wants this status, and Retry-After where the native routes send it.
func (a answer) failsWith(status int) {
	a.t.Helper()
	a.compare(status, a.status)
	seconds, _ := strconv.Atoi(a.header.Get("Retry-After"))
	if (status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable) && seconds < 1 {
		a.fail("want Retry-After")
	}
}

var onlyAComment = regexp.MustCompile(`^(/\*[^*]*\*/|//.*)\n?$`)

func (a answer) busuanziError(status int) {
	a.t.Helper()
	a.failsWith(status)
	if !onlyAComment.Match(a.body) {
		a.fail("want only a comment")
	}
}

func (a answer) leanCloudError(status int) {
	a.t.Helper()
	a.failsWith(status)
	a.compare(float64(status), a.field("code"))
}

func (a answer) walineError(status int) {
	a.t.Helper()
	a.failsWith(status)
	a.compare(float64(status), a.field("errno"))
}

func (a answer) openHeartError(status int) {
	a.t.Helper()
	a.failsWith(status)
	if len(a.body) == 0 || json.Valid(a.body) {
		a.fail("want words, which no client can take for counts")
	}
}

// A dropInWrite is one protocol's way to add a view or a like to the page /a/.
type dropInWrite struct {
	isView  bool
	send    func(client) answer
	refused func(answer, int)
}

// dropInWrites needs a working instance, from which LeanCloud's clients get a row's id.
func dropInWrites(c client) map[string]dropInWrite {
	row := c.counter("url", "/a/")
	return map[string]dropInWrite{
		"Busuanzi":            {true, func(c client) answer { return c.jsonp("&path=/a/") }, answer.busuanziError},
		"LeanCloud creation":  {true, func(c client) answer { return c.post(counters, object{"url": "/a/", "time": 1}) }, answer.leanCloudError},
		"LeanCloud increment": {true, func(c client) answer { return c.put(row, increment(1)) }, answer.leanCloudError},
		"LeanCloud batch":     {true, func(c client) answer { return c.incrementAll(row) }, answer.leanCloudError},
		"Waline view":         {true, func(c client) answer { return c.waline("/a/", "time", "inc") }, answer.walineError},
		"Waline reaction":     {false, func(c client) answer { return c.waline("/a/", "reaction0", "") }, answer.walineError},
		"Open Heart":          {false, func(c client) answer { return c.openHeart("/a/", "👍") }, answer.openHeartError},
	}
}

func (w dropInWrite) accepted(c client) {
	c.t.Helper()
	if a := w.send(c); a.status/100 != 2 {
		a.fail("want a success")
	}
}

func TestEveryProtocolAddsToTheSameCounts(t *testing.T) {
	t.Parallel()
	c, _ := serveTheme(t, nil)
	views, likes := 0, 0
	for _, write := range dropInWrites(c) {
		write.accepted(c)
		if write.isView {
			views++
		} else {
			likes++
		}
		c.hasViews("/a/", views, views)
		c.hasReactions("/a/", kinds(object{"like": likes}))
	}
}

func TestEveryProtocolSharesTheRepeatWindow(t *testing.T) {
	t.Parallel()
	c, _ := serveTheme(t, settings{"TALLY_REPEAT_WINDOW": "1h"})
	c.view("/a/", "").counts()
	for _, write := range dropInWrites(c) {
		write.accepted(c)
		c.hasViews("/a/", 1, 1)
	}
}

func TestEveryProtocolRefusesAForeignOrigin(t *testing.T) {
	t.Parallel()
	c, redis := serveTheme(t, nil)
	writes := dropInWrites(c)
	byReferer := connect(t, c.tally).with("Referer", "https://other.test/a/")
	changesNothing(t, redis, func() {
		for _, write := range writes {
			write.refused(write.send(c.onPage("https://other.test")), http.StatusForbidden)
			write.refused(write.send(byReferer), http.StatusForbidden)
		}
	})
}

func TestEveryProtocolGivesBotsAndPreviewsNumbersAndChangesNone(t *testing.T) {
	t.Parallel()
	c, redis := serveTheme(t, nil)
	c.view("/a/", "ann").counts()
	c.react("/a/", "like", 1, "ann").counts()
	writes := dropInWrites(c)
	sitePv, siteUv := c.counter("target", "site-pv"), c.counter("target", "site-uv")
	changesNothing(t, redis, func() {
		for _, bot := range []client{
			c.with("User-Agent", googlebot), c.with("Sec-Purpose", "prefetch"), c.onPage("http://localhost:4000"),
		} {
			for _, write := range writes {
				write.accepted(bot)
			}
			bot.incrementAll(sitePv, siteUv).hasOutcomes(200, 200)
			bot.jsonp("&path=/a/&visitor=bob").callsBack(1, 1, 1)
			bot.waline("/a/", "time", "inc").hasData(object{"time": 1})
			bot.openHeart("/a/", "👍").shows(object{"👍": 1})
		}
	})
}

func TestEveryProtocolSpendsFromTheNativeLimits(t *testing.T) {
	t.Parallel()
	c, redis := serveTheme(t, settings{"TALLY_VIEW_LIMIT": "5/1h", "TALLY_REACTION_LIMIT": "2/1h"})
	writes := dropInWrites(c)
	for _, write := range writes {
		write.accepted(c)
	}
	c.view("/a/", "ann").refuses(429, "rate_limited")
	c.react("/a/", "like", 1, "ann").refuses(429, "rate_limited")
	changesNothing(t, redis, func() {
		for _, write := range writes {
			write.refused(write.send(c), http.StatusTooManyRequests)
		}
	})
}

// wantReadsRefused wants errors that no client can take for a count of 0.
func wantReadsRefused(c client, status int) {
	c.t.Helper()
	c.get("/api/article?path=/unread/&type=time").walineError(status)
	c.get("/openheart/unread/").openHeartError(status)
	c.with("User-Agent", googlebot).jsonp("&path=/unread/").busuanziError(status)
	a := c.findCounters(object{"target": "/unread/"})
	a.failsWith(status)
	a.compare(401.0, a.field("code")) // after any other code, Fluid shows a count that it has made up
}

func TestEveryProtocolSpendsFromTheLimitOnReads(t *testing.T) {
	t.Parallel()
	c, _ := serveTheme(t, settings{"TALLY_READ_LIMIT": "1/1h"})
	c.hasViews("/a/", 0, 0)
	wantReadsRefused(c, http.StatusTooManyRequests)
}

func TestEveryProtocolIsUnavailableWithoutRedis(t *testing.T) {
	t.Parallel()
	down, redis := serveTheme(t, nil)
	writes := dropInWrites(down)
	redis.Kill()
	withoutCredentials := connect(t, testenv.StartTally(t, settings{"TALLY_HOSTS": "blog.test"})).onPage(themedBlog)
	for _, c := range []client{down, withoutCredentials} {
		for _, write := range writes {
			write.refused(write.send(c), http.StatusServiceUnavailable)
		}
		wantReadsRefused(c, http.StatusServiceUnavailable)
		c.get("/busuanzi.pure.mini.js").succeeds()
	}
}

func TestEveryProtocolCountsForTheSiteThatAsks(t *testing.T) {
	t.Parallel()
	c, _ := serveTheme(t, settings{"TALLY_SITES": "notes=notes.test"})
	notes := c.onPage("https://notes.test")
	for _, write := range dropInWrites(notes) {
		write.accepted(notes)
	}
	notes.hasViews("/a/", 5, 5)
	c.hasViews("/a/", 0, 0)
	c.hasReactions("/a/", kinds(nil))
}

func TestPreflightsAllowWhatThemesSend(t *testing.T) {
	t.Parallel()
	c, _ := serveTheme(t, nil)
	browser := c.with("Access-Control-Request-Method", "PUT").with("Access-Control-Request-Headers", "content-type,x-lc-id,x-lc-key")
	for _, route := range []string{counters, c.counter("url", "/a/").address(), "/1.1/batch", "/api/article", "/openheart/a/"} {
		a := browser.send(http.MethodOptions, route, "")
		a.compare(http.StatusNoContent, a.status)
		if allowed := a.header.Get("Access-Control-Allow-Headers"); !strings.Contains(allowed, "*") {
			mentions(t, strings.ToLower(allowed), "content-type", "x-lc-id", "x-lc-key")
		}
		if strings.HasPrefix(route, counters+"/") {
			mentions(t, a.header.Get("Access-Control-Allow-Methods"), "PUT")
		}
	}
}
