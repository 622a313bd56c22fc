package themes

import "testing"

var busuanziNumbers = []string{"#busuanzi_value_page_pv", "#busuanzi_value_site_pv", "#busuanzi_value_site_uv"}

// afterBothPosts is what one new reader of both posts leaves.
var afterBothPosts = counts{hello: 42, chinese: 701, siteViews: 9002, siteVisitors: 301, likes: 12, loves: 25}

func TestNexTWithBusuanzi(t *testing.T) {
	dir := generate(t, "next", "busuanzi")
	t.Run("each PJAX move counts and shows its own page", func(t *testing.T) {
		b := newBlog(t, dir, nil)
		b.visit("/hello/")
		b.shows(busuanziNumbers, "42", "9001", "301")
		b.follow("/你好/")
		b.shows(busuanziNumbers, "701", "9002", "301")
		b.follow("/hello/")
		b.shows(busuanziNumbers, "42", "9002", "301")
		b.holds(afterBothPosts)
	})
	testRefusedViews(t, dir, busuanziNumbers, "", "", "")
}

func TestButterflyWithBusuanzi(t *testing.T) {
	dir := generate(t, "butterfly", "busuanzi")
	t.Run("PJAX moves show a post's views, and the totals on the home page", func(t *testing.T) {
		b := newBlog(t, dir, nil)
		b.visit("/hello/")
		b.shows(busuanziNumbers, "42")
		b.follow("/你好/")
		b.shows(busuanziNumbers, "701")
		b.holds(afterBothPosts)
		b.follow("/")
		b.shows(busuanziNumbers, "9003", "301")
	})
	testRefusedViews(t, dir, busuanziNumbers, "")
}

func TestFluidWithBusuanzi(t *testing.T) {
	dir := generate(t, "fluid", "busuanzi")
	t.Run("each post counts once and shows its views and the totals", func(t *testing.T) {
		b := newBlog(t, dir, nil)
		b.visit("/hello/")
		b.shows(busuanziNumbers, "42", "9001", "301")
		b.visit("/你好/")
		b.shows(busuanziNumbers, "701", "9002", "301")
		b.visit("/hello/")
		b.shows(busuanziNumbers, "42", "9002", "301")
		b.holds(afterBothPosts)
	})
	testRefusedViews(t, dir, busuanziNumbers, "", "", "")
}
