package engines

import "testing"

func TestPageFromTheBackForwardCacheCatchesUp(t *testing.T) {
	b := newBlog(t, usual, pages{
		"/hello/": widget + views + reactions + `<a href="/">Home</a>`,
		"/":       readOnly + `<tally-reactions path="/hello/"></tally-reactions>`,
	})
	b.visit("/hello/")
	b.Expect("[outcomes, likes()]", []any{[]string{"counted"}, "12"})
	b.Click("document.links[0]")
	b.Expect("location.pathname", "/")

	// While the post is frozen, the reader likes it from the home page, and someone else reads it.
	b.Click("likeButton()")
	b.Expect("outcomes", []string{"counted"})
	b.call(testAddress, "POST", "/view", `{"path": "/hello/", "visitor": "someone-else"}`, new(any))

	b.Eval("history.back()")
	b.Expect(`[restored, shown("b"), likes()]`, []any{true, []string{"43"}, "13*"})
	b.Click("likeButton()")
	b.Expect("likes()", "12")
	b.holds(counts{views: 43, visitors: 32, likes: 12, loves: 25})
}
