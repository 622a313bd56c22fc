package e2e

import (
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/tally/tally/static"
)

func (c client) jsonp(moreQuery string) answer {
	c.t.Helper()
	return c.get("/busuanzi?jsonpCallback=BusuanziCallback_1" + moreQuery)
}

var jsonpCall = regexp.MustCompile(`^try\{BusuanziCallback_1\((.*)\);\}catch\(e\)\{\}$`)

func (a answer) callsBack(pagePv any, sitePv, siteUv int) {
	a.t.Helper()
	call := jsonpCall.FindSubmatch(a.body)
	if call == nil {
		a.fail("want a call of the callback")
		return
	}
	a.body = call[1]
	a.shows(object{"page_pv": pagePv, "site_pv": sitePv, "site_uv": siteUv, "version": 2.4})
}

func TestBusuanziScriptIsServedUnderItsOldName(t *testing.T) {
	t.Parallel()
	c, _ := serveTheme(t, nil)
	a := c.get("/busuanzi.pure.mini.js")
	a.compare(string(static.Busuanzi), string(a.body))
}

func TestJSONPTakesThePageFromPathAndThenReferer(t *testing.T) {
	t.Parallel()
	c, _ := serveTheme(t, nil)
	tag := connect(t, c.tally).with("Referer", themedBlog+"/%E6%96%87/index.html?utm_source=feed")
	tag.jsonp("").callsBack(1, 1, 0)
	tag.jsonp("&visitor=ann").callsBack(2, 2, 1)
	tag.jsonp("&path=/b&visitor=ann").callsBack(1, 3, 1)
	c.hasViews("/文/", 2, 3)
	c.hasViews("/b/", 1, 3)
	if a := tag.jsonp(""); a.header.Get("Cache-Control") != "no-store" {
		a.fail("want Cache-Control: no-store")
	}
}

func TestCutRefererNeverGivesAPostTheHomePagesNumber(t *testing.T) {
	t.Parallel()
	c, _ := serveTheme(t, nil)
	c.view("/", "ann").counts()
	tag := connect(t, c.tally)
	tag.with("Referer", themedBlog+"/").jsonp("").callsBack("", 2, 1)
	tag.with("Referer", themedBlog).jsonp("").callsBack("", 3, 1)
	c.hasViews("/", 1, 3)

	tag.with("Referer", themedBlog+"/").jsonp("&path=/").callsBack(2, 4, 1)
	tag.with("Referer", themedBlog+"/?p=7").jsonp("").callsBack(1, 5, 1)
}

func TestJSONPWithoutARefererCountsNothing(t *testing.T) {
	t.Parallel()
	c, redis := serveTheme(t, nil)
	c.view("/", "ann").counts()
	changesNothing(t, redis, func() { connect(t, c.tally).jsonp("&visitor=bob").callsBack("", 1, 1) })
}

func TestCallbackMustBeAPlainName(t *testing.T) {
	t.Parallel()
	c, redis := serveTheme(t, nil)
	call := func(name string) answer { return c.get("/busuanzi?path=/a/&jsonpCallback=" + url.QueryEscape(name)) }
	for _, name := range []string{"cb", "BusuanziCallback_1046609647591", "_jsonp1"} {
		mentions(t, string(call(name).body), "try{"+name+"({")
	}
	changesNothing(t, redis, func() {
		for _, name := range []string{
			"", "1st", "a b", "a()", "a;b", "a=b", "a[0]", "a\n", "a\u2028b", "*/a/*", "<b>", `\u0061`, strings.Repeat("a", 300),
		} {
			call(name).busuanziError(400)
		}
	})
}

func TestJSONPErrorsStayComments(t *testing.T) {
	t.Parallel()
	c, _ := serveTheme(t, nil)
	c.jsonp("&path=/a/&site=" + url.QueryEscape("*/\na()/*")).busuanziError(400)
	c.jsonp("&path=/a%0Ab").busuanziError(400)
}
