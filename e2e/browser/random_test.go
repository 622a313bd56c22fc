package browser

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/tally/tally/internal/testenv/chromium"
)

var seeds = flag.Int("seeds", 2, "how many runs of random clicks to make")

// quickTimers runs every timer ten times as fast. Both tabs keep the real clock, by which they compare answers.
const quickTimers = `(wait => window.setTimeout = (run, delay) => wait(run, delay / 10))(setTimeout);`

// isAnswered compares the number of the last click with that of the last one answered.
const isAnswered = `JSON.parse(localStorage["tally:click:/a/"])[0] == JSON.parse(localStorage["tally:page:/a/"]).at(-1)`

// clicked is what a reader's clicks add up to, by kind.
type clicked map[string]int

var (
	randomKinds = []string{"like", "dislike", "love", "clap"}
	rivalOf     = map[string]string{"like": "dislike", "dislike": "like"}
)

// othersGave is how many of each kind the page has from other readers.
const othersGave = 2

func (c clicked) add(kind string) {
	most := 1
	if kind == "clap" {
		most = 10
	}
	c[kind], c[rivalOf[kind]] = (c[kind]+1)%(most+1), 0
}

func (c clicked) isShownIn(tabs []*chromium.Tab) {
	var want []string
	for _, kind := range randomKinds {
		text := fmt.Sprint(othersGave + c[kind])
		if c[kind] > 0 {
			text += "*"
		}
		want = append(want, text)
	}
	for _, tab := range tabs {
		tab.Expect(`["like", "dislike", "love", "clap"].map(reaction)`, want)
	}
}

func TestRandomClicksInTwoTabsEndAsTheLastOneLeftIt(t *testing.T) {
	for seed := range uint64(*seeds) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			b := newBlog(t, pages{"/a/": scriptWith(`data-dwell="0"`) + reactions}, manyClaps)
			for _, kind := range randomKinds {
				b.addReactions("/a/", kind, othersGave)
			}
			tabs := []*chromium.Tab{b.NewTab(), b.NewTab()}
			for i, path := range []string{"/a/", "/a/?source=rss"} {
				tabs[i].RunFirst(quickTimers + probes)
				tabs[i].Open(b.origin + path)
			}

			random, mine := rand.New(rand.NewPCG(seed, 0)), clicked{}
			late := b.delayAnswers("/react", "/view")
			for range 60 {
				mine.isShownIn(tabs)
				tab, kind, answer := tabs[random.IntN(2)], randomKinds[min(random.IntN(6), 3)], random.IntN(60)
				switch step := random.IntN(20); {
				case step < 10:
					tab.Run(`button("` + kind + `").click()`)
					mine.add(kind)
				case step < 14:
					late.decide(answer, delivered)
				case step < 16:
					late.decide(answer, replacedByError)
				case step < 17:
					late.decide(answer, cutOff)
				case step < 18:
					tab.Run("tally.refresh()")
				default:
					tab.Reload()
				}
				for late.count() > 3 { // a browser opens only six connections to a host
					late.decide(answer, delivered)
				}
				time.Sleep(time.Duration(random.IntN(50)) * time.Millisecond)
			}

			late.end()
			for _, tab := range tabs {
				tab.Expect("["+isAnswered+", message()]", []any{true, ""})
			}
			mine.isShownIn(tabs)
			for _, kind := range randomKinds {
				b.has("/a/", othersGave+mine[kind], kind)
			}
		})
	}
}
