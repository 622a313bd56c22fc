package engines

import "testing"

const busuanzi = `<script async src="API/busuanzi.pure.mini.js"></script>
	<p id="busuanzi_container_page_pv" style="display: none"><b id="busuanzi_value_page_pv"></b></p>
	<b id="busuanzi_value_site_pv"></b> <b id="busuanzi_value_site_uv"></b>`

func TestBusuanziScriptCountsAReaderOnce(t *testing.T) {
	onEveryHosting(t, pages{"/hello/": busuanzi}, func(b *blog) {
		b.visit("/hello/")
		b.shows("b", "42", "901", "301")
		b.Reload()
		b.shows("b", "42", "901", "301")
		b.holds(counts{views: 42, visitors: 31, likes: 12, loves: 25})
	})
}

// nexT is the theme's own LeanCloud script, with as much of the theme as it needs.
const nexT = `<script>
		const CONFIG = {
			hostname: location.hostname,
			page: {isPost: location.pathname !== "/"},
			leancloud_visitors: {app_id: "tally", app_key: "tally", server_url: "API"},
		};
		addEventListener("DOMContentLoaded", () => document.dispatchEvent(new Event("page:loaded")));
	</script>
	<script src="/npm/hexo-theme-next/source/js/third-party/statistics/lean-analytics.js"></script>`

func nexTPost(path string) string {
	return `<a class="post-title-link"></a>
		<span id="` + path + `" class="leancloud_visitors"><b class="leancloud-visitors-count"></b></span>`
}

func TestNexTCountsAndListsThroughLeanCloud(t *testing.T) {
	onEveryHosting(t, pages{
		"/hello/": nexT + nexTPost("/hello/"),
		"/":       nexT + nexTPost("/hello/") + nexTPost("/other/"),
	}, func(b *blog) {
		b.visit("/hello/")
		b.shows("b", "42")
		b.holds(counts{views: 42, visitors: 30, likes: 12, loves: 25})
		b.visit("/")
		b.shows("b", "42", "700")
	})
}

func TestWalineCountsItsPageAndReadsAnother(t *testing.T) {
	content := pages{"/hello/": `
		<b class="waline-pageview-count"></b> <b class="waline-pageview-count" data-path="/other/"></b>
		<script type="module">
			import {pageviewCount} from "/npm/@waline/client/dist/pageview.js";
			pageviewCount({serverURL: "API"});
		</script>`}
	onEveryHosting(t, content, func(b *blog) {
		b.visit("/hello/")
		b.shows("b", "42", "700")
		b.holds(counts{views: 42, visitors: 30, likes: 12, loves: 25})
	})
}

func TestWalineVoteCanBeTakenBack(t *testing.T) {
	content := pages{"/hello/": `<div id="waline"></div>
		<script type="module">
			import {init} from "/npm/@waline/client/dist/waline.js";
			init({el: "#waline", serverURL: "API", emoji: false, reaction: ["data:,", "data:,", "data:,"]});
		</script>`}
	onEveryHosting(t, content, func(b *blog) {
		const votes, first = ".wl-reaction-votes", `document.querySelector(".wl-reaction-votes")`
		b.visit("/hello/")
		b.shows(votes, "12", "0", "25")
		b.Click(first)
		b.shows(votes, "13", "0", "25")
		b.holds(counts{views: 41, visitors: 30, likes: 13, loves: 25})
		b.Click(first)
		b.shows(votes, "12", "0", "25")
		b.holds(seeded)
	})
}

const openHeart = `<open-heart href="API/openheart/hello/" emoji="❤️">Love</open-heart>
	<script type="module">
		import "/npm/open-heart-element/dist/index.js";
		const heart = document.querySelector("open-heart");
		const read = () => heart.getCount().then(() => hearts.push(heart.getAttribute("count")));
		window.hearts = [];
		heart.addEventListener("open-heart", read);
		read();
	</script>`

// pressHeart checks the count that the element reads after one press.
func (b *blog) pressHeart(want string) {
	b.t.Helper()
	b.visit("/hello/")
	b.Expect("hearts", []string{"25"})
	b.Click(`document.querySelector("open-heart")`)
	b.Expect("hearts", []string{"25", want})
}

func TestOpenHeartPressIsOneLove(t *testing.T) {
	b := newBlog(t, usual, pages{"/hello/": openHeart})
	b.pressHeart("26")
	b.holds(counts{views: 41, visitors: 30, likes: 12, loves: 26})
}

// The element posts in no-cors mode, in which no-referrer makes a browser send Origin: null.
func TestOpenHeartCountsUnderNoReferrer(t *testing.T) {
	b := newBlog(t, noReferrer, pages{"/hello/": openHeart})
	b.pressHeart("26")
	b.holds(counts{views: 41, visitors: 30, likes: 12, loves: 26})
}
