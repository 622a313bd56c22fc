package engines

import (
	"testing"

	"github.com/tally/tally/internal/testenv"
)

const (
	widget    = `<script async src="API/widget.js" data-dwell="0"></script>`
	readOnly  = `<script async src="API/widget.js" data-count="false"></script>`
	views     = `<b data-tally="views" hidden></b>`
	reactions = `<tally-reactions></tally-reactions>`

	// strictPolicy allows what the docs ask for, and no more.
	strictPolicy = `<meta http-equiv="Content-Security-Policy" content="default-src 'none';
		script-src API/; connect-src API/; require-trusted-types-for 'script'; trusted-types 'none'">`
)

func TestNumbersAndCardsShowWithoutCounting(t *testing.T) {
	content := pages{"/hello/": readOnly + views + `
		<b data-tally="uniques" hidden></b> <b data-tally="love" hidden></b> <b data-tally="site-views" hidden></b>
		<ul data-tally-sort="views">
			<li><i data-views-path="/hello/" hidden></i></li>
			<li><i data-views-path="/other/" hidden></i></li>
		</ul>`}
	onEveryHosting(t, content, func(b *blog) {
		b.visit("/hello/")
		b.shows("b", "41", "30", "25", "900")
		b.shows("i", "700", "41")
		b.holds(seeded)
	})
}

func TestViewCountsOnceAndAReloadIsARepeat(t *testing.T) {
	onEveryHosting(t, pages{"/hello/": widget + views}, func(b *blog) {
		b.visit("/hello/")
		b.Expect("outcomes", []string{"counted"})
		b.shows("b", "42")
		b.Reload()
		b.Expect("outcomes", []string{"repeat"})
		b.shows("b", "42")
		b.holds(counts{views: 42, visitors: 31, likes: 12, loves: 25})
	})
}

func TestLikeOutlastsAReloadAndCanBeTakenBack(t *testing.T) {
	onEveryHosting(t, pages{"/hello/": readOnly + reactions}, func(b *blog) {
		b.visit("/hello/")
		b.Click("likeButton()")
		b.Expect("[likes(), outcomes]", []any{"13*", []string{"counted"}})
		b.holds(counts{views: 41, visitors: 30, likes: 13, loves: 25})
		b.Reload()
		b.Expect("likes()", "13*")
		b.Click("likeButton()")
		b.Expect("likes()", "12")
		b.holds(seeded)
	})
}

func TestListLinksToTheMostReadByTitle(t *testing.T) {
	onEveryHosting(t, pages{
		"/":       "<title>Home</title>" + readOnly + "<tally-top></tally-top>",
		"/hello/": "<title>Hello</title>",
		"/other/": "<title>Other</title>",
	}, func(b *blog) {
		// On a busy machine, /top may answer before it has read the titles.
		testenv.Eventually(b.t, "Tally to read both titles", func() bool {
			var answer struct{ Top []any }
			b.call(testAddress, "GET", "/top?titled=true", "", &answer)
			return len(answer.Top) == 2
		})
		b.visit("/")
		b.Expect(`parts("tally-top", "link").map(link => link.pathname + " " + link.text)`, []string{"/other/ Other", "/hello/ Hello"})
	})
}

func TestEachTabIsOnlineOnce(t *testing.T) {
	onEveryHosting(t, pages{"/": readOnly + `<b data-tally="online" hidden></b>`}, func(b *blog) {
		b.visit("/")
		b.shows("b", "1")
		b.Reload()
		b.shows("b", "1")
		second := b.in(browser(b.t).NewTab(b.t))
		second.visit("/")
		second.shows("b", "2")
	})
}

func TestChallengedViewAndLikeCount(t *testing.T) {
	onEveryHosting(t, pages{"/hello/": strictPolicy + widget + views + reactions}, func(b *blog) {
		b.useFreeAllowance()
		b.visit("/hello/")
		b.shows("b", "52")
		b.Click("likeButton()")
		b.Expect("[likes(), outcomes, loadedSolver()]", []any{"18*", []string{"counted", "counted"}, true})
		b.holds(counts{views: 52, visitors: 41, likes: 18, loves: 25})
	})
}
