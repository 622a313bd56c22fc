package e2e

import (
	"fmt"
	"net/http"
	"testing"
)

func TestOnlyTheHostOfACountedViewsReferrerIsStored(t *testing.T) {
	t.Parallel()
	c, redis := serve(t, settings{"TALLY_HOSTS": "my-blog.test"})
	from := func(c client, visitor, referrer string) answer {
		return c.post("/view", object{"path": "/a/", "visitor": visitor, "referrer": referrer})
	}
	from(c, "ann", "https://www.Forum.test/thread?user=ann").counts()
	from(c, "bob", "www.google.co.uk").counts()
	from(c, "cy", "https://www.my-blog.test/b/").counts()
	from(c, "dee", "http://203.0.113.7/").counts()
	from(c, "ann", "repeat.test").shows(object{"reason": "repeat"})
	from(c.with("User-Agent", "Googlebot/2.1"), "eve", "crawler.test").shows(object{"reason": "bot"})

	stored := fmt.Sprint(dump(t, redis))
	mentions(t, stored, "forum.test", "google.com")
	omits(t, stored+c.tally.Log(), "thread", "user=", "www.", "co.uk", "203.0.113.7", "repeat.test", "crawler.test")
	omits(t, stored, "my-blog.test")
}

func TestBadReferrerNeverCostsTheView(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, settings{"TALLY_REPEAT_WINDOW": "0"})
	for _, referrer := range []string{
		`null`, `7`, `false`, `["a.test"]`, `{"host":"a.test"}`, `""`, `"a b"`, `"a.test\n\u0000"`, `"\ud800.test"`, `"\ud800\u0041"`, `"https://["`,
	} {
		c.send(http.MethodPost, "/view", `{"referrer":`+referrer+`,"path":"/a/"}`).counts()
	}
}
