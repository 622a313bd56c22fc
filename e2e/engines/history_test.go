package engines

import (
	"fmt"
	"net/http"
	"testing"
)

func TestPageFromTheBackForwardCacheCatchesUp(t *testing.T) {
	b := newBlog(t, usual, pages{
		"/hello/": widget + views + reactions + `<b data-views-path="/other/" hidden></b> <a href="/">Home</a>`,
		"/":       readOnly + `<tally-reactions path="/hello/"></tally-reactions>`,
	})
	b.visit("/hello/")
	b.Expect(`[shown("b"), likes()]`, []any{[]string{"42", "700"}, "12"})
	b.Click("document.links[0]")
	b.Expect("location.pathname", "/")

	// While the post is frozen, the reader likes it from the home page, and someone else reads the other post.
	b.Click("likeButton()")
	b.Expect("outcomes", []string{"counted"})
	b.call(testAddress, "POST", "/view", `{"path": "/other/", "visitor": "someone-else"}`, new(any))

	b.Eval("history.back()")
	b.Expect(`[restored, shown("b"), likes()]`, []any{true, []string{"42", "701"}, "13*"})
	b.Click("likeButton()")
	b.Expect("likes()", "12")
	b.holds(counts{views: 42, visitors: 31, likes: 12, loves: 25})
}

func TestReferrerGoesWithTheFirstViewAndNotAfterAReload(t *testing.T) {
	const noteReferrers = `<script>
		const send = fetch;
		window.referrers = [];
		window.fetch = (url, options) => {
			if (url.endsWith("/view")) referrers.push(JSON.parse(options.body).referrer ?? "none");
			return send(url, options);
		};
	</script>`
	for name, tag := range map[string]string{"widget": widget, "Busuanzi": `<script async src="API/busuanzi.pure.mini.js"></script>`} {
		t.Run(name, func(t *testing.T) {
			b := newBlog(t, usual, pages{"/hello/": noteReferrers + tag})
			forum := browser(t).Serve("forum", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				_, _ = fmt.Fprintf(w, `<!doctype html><a href="%s/hello/">Read this</a>`, b.origin)
			}))
			b.Open("https://" + forum + "/thread")
			b.Click("document.links[0]")
			b.Expect("referrers", []string{forum})
			b.holds(counts{views: 42, visitors: 31, likes: 12, loves: 25})
			b.Reload()
			b.Expect("referrers", []string{"none"})
		})
	}
}
