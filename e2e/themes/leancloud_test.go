package themes

import "testing"

// Both themes show the stored number plus one, without waiting to hear whether the view counted.

func TestNexTWithLeanCloud(t *testing.T) {
	dir := generate(t, "next", "leancloud")
	numbers := []string{".leancloud-visitors-count"}
	t.Run("each post counts once and the home page lists both", func(t *testing.T) {
		b := newBlog(t, dir, nil)
		b.visit("/hello/")
		b.shows(numbers, "42")
		b.visit("/你好/")
		b.shows(numbers, "701")
		b.visit("/hello/")
		b.shows(numbers, "43")
		b.visit("/")
		b.shows(numbers, "42", "701")
		want := afterBothPosts
		want.siteVisitors = seeded.siteVisitors // NexT does not count visitors
		b.holds(want)
	})
	testRefusedViews(t, dir, numbers, "42")
	testRefusedReads(t, dir, numbers)
}

func TestFluidWithLeanCloud(t *testing.T) {
	dir := generate(t, "fluid", "leancloud")
	numbers := []string{"#leancloud-page-views", "#leancloud-site-pv", "#leancloud-site-uv"}
	t.Run("the totals grow by one view a page and one visitor a reader", func(t *testing.T) {
		b := newBlog(t, dir, nil)
		b.visit("/hello/")
		b.shows(numbers, "42", "9001", "301")
		b.visit("/你好/")
		b.shows(numbers, "701", "9002", "301")
		b.holds(afterBothPosts)
		b.visit("/")
		b.shows(numbers, "9003", "301")
		want := afterBothPosts
		want.siteViews++
		b.holds(want)
	})
	testRefusedViews(t, dir, numbers, "42", "9001", "301")
	testRefusedReads(t, dir, numbers)
}
