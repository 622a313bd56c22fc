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

// testPJAXAndRanking reads both posts in one document. On each, the numbers must read as given.
func testPJAXAndRanking(t *testing.T, b *blog, numbers, hello, chinese []string) {
	t.Helper()
	b.visit("/hello/")
	b.shows(numbers, hello...)
	b.follow("/你好/")
	b.shows(numbers, chinese...)
	b.holds(afterBothPosts)
	b.ranks("你好", "Hello")
}

func TestIcarusWithItsAddressRewritten(t *testing.T) {
	dir := generate(t, "icarus", "busuanzi", "Icarus", "A theme with no setting")
	t.Run("each PJAX move counts and shows its own page", func(t *testing.T) {
		testPJAXAndRanking(t, newBlog(t, dir, nil), busuanziNumbers, []string{"42", "301"}, []string{"701", "301"})
	})
	testRefusedViews(t, dir, busuanziNumbers, "", "")
}

func TestVolantisWithBusuanzi(t *testing.T) {
	b := newBlog(t, generate(t, "volantis", "busuanzi", "Volantis"), nil)
	b.RunFirst(`window.lazyLoadInstance = {update() {}}`) // its library for images is on a CDN
	testPJAXAndRanking(t, b, []string{"#busuanzi_page_pv"}, []string{"42"}, []string{"701"})
}

func TestKeepWithItsAddressRewritten(t *testing.T) {
	dir := generate(t, "keep", "busuanzi", "Keep", "A theme with no setting", "The 404 page")
	// Keep looks for its numbers once, after a second, which a busy machine can miss.
	const patience = `{
		const later = setTimeout;
		const onceSettled = (action) => settled() ? action() : later(onceSettled, 50, action);
		window.setTimeout = (action, ms, ...rest) => ms === 1000 ? later(onceSettled, ms, action) : later(action, ms, ...rest);
	}`
	t.Run("each PJAX move counts and shows its own page", func(t *testing.T) {
		b := newBlog(t, dir, nil)
		b.RunFirst(patience)
		testPJAXAndRanking(t, b, busuanziNumbers, []string{"42", "9001", "301"}, []string{"701", "9002", "301"})
	})
	t.Run("the 404 page is left out, and the page after it is not", func(t *testing.T) {
		b := newBlog(t, dir, nil)
		b.visit("/mistyped/")
		b.holds(seeded)
		b.follow("/")
		want := seeded
		want.siteViews++
		want.siteVisitors++
		b.holds(want)
	})
}
