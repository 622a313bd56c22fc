package browser

import (
	"testing"

	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/internal/testenv/chromium"
)

func TestStatusPageIsAccessibleAndFitsAPhone(t *testing.T) {
	t.Parallel()
	modules := testenv.NodeModules(t, ".")
	// This shows a check of each level.
	tally := testenv.StartTally(t, testenv.Settings{"REDIS_URL": testenv.StartRedis(t).URL(), "VERCEL": "1"})
	tab := chromium.NewTab(t)
	tab.Open(tally.URL)
	tab.Expect(`getComputedStyle(document.querySelector("pre")).userSelect`, "all") // the policy allows the style sheet
	for scheme, width := range map[string]int64{"light": 1280, "dark": 320} {
		tab.Prefer("color-scheme", scheme)
		tab.Resize(width, 800)
		tab.Expect("document.documentElement.scrollWidth <= innerWidth", true)
		tab.CheckAccessibility(modules)
	}
}

func TestStatusPagesTagCountsAsItIs(t *testing.T) {
	content := pages{}
	b := newBlog(t, content)
	b.Open(b.url)
	content["/post/"] = chromium.Eval[string](b.Tab, `document.querySelector("pre").textContent`)
	b.read("/post/")
	b.Expect(`document.querySelector("[data-tally]").innerText`, "1")
}
