package browser

import (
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
