package engines

import "testing"

func TestBackgroundTabCountsOnlyOnceItIsShown(t *testing.T) {
	b := newBlog(t, usual, pages{"/hello/": widget + views + `<b data-tally="online" hidden></b>`})
	behind := b.in(b.NewTabBehind())
	behind.visit("/hello/")
	behind.shows("b", "41")
	behind.Eval("new Promise(resolve => setTimeout(resolve, 1000))") // time for a view that should not be sent
	behind.Expect(`[document.hidden, shown("b")]`, []any{true, []string{"41"}})
	b.holds(seeded)

	b.Close()
	behind.shows("b", "42", "1")
	b.holds(counts{views: 42, visitors: 31, likes: 12, loves: 25})
}

func TestBusuanziScriptSolvesAChallengeInABackgroundTab(t *testing.T) {
	b := newBlog(t, usual, pages{"/hello/": busuanzi})
	b.useFreeAllowance()
	behind := b.in(b.NewTabBehind())
	behind.visit("/hello/")
	behind.shows("b", "52", "911", "311")
	behind.Expect("[document.hidden, loadedSolver()]", []bool{true, true})
}

func TestBackgroundTabShowsALikeFromAnother(t *testing.T) {
	b := newBlog(t, usual, pages{"/hello/": readOnly + reactions})
	behind := b.in(b.NewTabBehind())
	behind.visit("/hello/")
	behind.Expect("likes()", "12")
	b.visit("/hello/")
	b.Click("likeButton()")
	b.holds(counts{views: 41, visitors: 30, likes: 13, loves: 25})
	b.Close()
	behind.Expect("likes()", "13*")
	behind.Click("likeButton()")
	behind.Expect("likes()", "12")
	b.holds(seeded)
}
