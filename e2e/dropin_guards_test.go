package e2e

import (
	"net/http"
	"strings"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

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
		"Waline 2 view":       {true, func(c client) answer { return c.post("/article", object{"path": "/a/"}) }, answer.plainError},
		"Open Heart":          {false, func(c client) answer { return c.openHeart("/a/", "👍") }, answer.plainError},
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
	c, redis := serveTheme(t, settings{"TALLY_VIEW_LIMIT": "6/1h", "TALLY_REACTION_LIMIT": "2/1h"})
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
	c.get("/article?path=/unread/&type=time").plainError(status)
	c.get("/openheart/unread/").plainError(status)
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
	notes.hasViews("/a/", 6, 6)
	c.hasViews("/a/", 0, 0)
	c.hasReactions("/a/", kinds(nil))
}

func TestPreflightsAllowWhatThemesSend(t *testing.T) {
	t.Parallel()
	c, _ := serveTheme(t, nil)
	browser := c.with("Access-Control-Request-Method", "PUT").with("Access-Control-Request-Headers", "content-type,x-lc-id,x-lc-key")
	for _, route := range []string{counters, c.counter("url", "/a/").address(), "/1.1/batch", "/api/article", "/article", "/openheart/a/"} {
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
