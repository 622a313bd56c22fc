package e2e

import (
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"testing"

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

func (a answer) plainError(status int) {
	a.t.Helper()
	a.failsWith(status)
	if len(a.body) == 0 || json.Valid(a.body) {
		a.fail("want words, which no client can take for counts")
	}
}
