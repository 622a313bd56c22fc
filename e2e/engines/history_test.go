package engines

import "testing"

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
