package browser

import (
	"os"
	"strings"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

func TestSampleBlogCountsRanksAndIsAccessible(t *testing.T) {
	t.Parallel()
	modules := testenv.NodeModules(t, ".")
	origin := testenv.StartTally(t, nil, "local").URL
	r := newReader(t, origin)
	r.read("/sample/reactions/")
	r.react("like")

	tab := r.NewTab() // axe-core needs a clock that runs
	tab.RunFirst(probes)
	for _, page := range []struct {
		path, numbers string
		want          []string
	}{
		{"/sample/reactions/", `[...shown(".intro b"), reaction("like")]`, []string{"1", "1", "1", "1*"}},
		{"/", `shown(".cards li:first-child :is(a, b)")`, []string{"Let readers react", "1", "1"}},
	} {
		tab.Open(origin + page.path)
		tab.Expect(page.numbers, page.want)
		tab.Expect("tally.refresh(), new Promise(resolve => setTimeout(resolve, 200)).then(ranking)", []string{"Let readers react"})
		tab.Expect(`document.querySelectorAll("[hidden]").length`, 0)
		tab.Expect(`document.querySelector("footer img").naturalWidth > 0`, true)
		for scheme, width := range map[string]int64{"light": 1200, "dark": 320} {
			tab.Prefer("color-scheme", scheme)
			tab.Resize(width, 800)
			tab.Expect("document.documentElement.scrollWidth <= innerWidth", true)
			tab.CheckAccessibility(modules)
		}
	}
}

func TestSampleBlogShowsYourOwnViewAndKeepsYouOneReader(t *testing.T) {
	t.Parallel()
	origin := strings.Replace(testenv.StartTally(t, testenv.Settings{"TALLY_TIMEZONE": testenv.ZoneAtNoon()}, "local").URL, "127.0.0.1", "localhost", 1)
	r := newReader(t, origin)
	r.read("/sample/cards")
	r.Expect("[location.pathname, ...ranking()]", []string{"/sample/cards/", "A count on every card"})
	r.Expect(`fetch(document.querySelector("footer img").src).then(badge => badge.text()).then(svg => svg.includes(">1<"))`, true)
	r.react("like")
	r.Expect(`document.querySelector("tally-top[by=reactions]").shadowRoot.textContent`, "A count on every card")

	r.visit("/")
	r.Click(`inside("tally-top", "a")[0]`)
	r.Expect(`[location.href, reaction("like")]`, []string{origin + "/sample/cards/", "1*"})
	r.wait(6)
	r.Expect(`shown(".intro b")`, []string{"1", "1", "1"})
	r.Expect(`shown("footer span")`, []string{"Site views 1", "Site visitors 1", "Views today 1", "Visitors today 1"})

	r.Open(origin + "/sample/invented/")
	r.Expect("document.contentType", "text/plain")
}

func TestTheSnippetInTheReadmeWorks(t *testing.T) {
	readme, err := os.ReadFile("../../README.md")
	if err != nil {
		t.Fatal(err)
	}
	_, snippet, _ := strings.Cut(string(readme), "```html\n")
	snippet, _, _ = strings.Cut(snippet, "```")
	b := newBlog(t, pages{"/a/": strings.ReplaceAll(snippet, "https://YOUR-APP.fly.dev", "API")})
	b.read("/a/")
	b.react("like")
	b.Expect(`[...shown("[data-tally]"), reaction("like")]`, []string{"Views: 1", "1*"})
}
