package e2e

import (
	"testing"
)

type rank struct {
	Path  string `json:"path"`
	Score int    `json:"score"`
}

func ranking(ranks ...rank) object { return object{"top": append([]rank{}, ranks...)} }

// summedPeriods are those whose score is a plain count.
var summedPeriods = []string{"all", "day", "week", "month"}

func TestRankingsByViewsLeaveOutTheHomePage(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, settings{"TALLY_REPEAT_WINDOW": "0", "TALLY_TIMEZONE": zoneAtNoon()})
	for path, views := range map[string]int{"/": 5, "/posts/a/": 2, "/posts/b/": 2, "/about/": 3, "/posts/c/": 1} {
		for range views {
			c.view(path, "ann").counts()
		}
	}
	c.react("/unread/", "like", 1, "ann").counts()

	want := []rank{{"/about/", 3}, {"/posts/b/", 2}, {"/posts/a/", 2}, {"/posts/c/", 1}}
	for _, period := range summedPeriods {
		top := "/top?by=views&period=" + period
		c.get(top).shows(ranking(want...))
		c.get(top + "&limit=2").shows(ranking(want[:2]...))
		c.get(top + "&limit=2&offset=2").shows(ranking(want[2:]...))
		c.get(top + "&offset=10000").shows(ranking())
		c.get(top + "&prefix=/posts/").shows(ranking(want[1:]...))
		c.get(top + "&prefix=/posts/&offset=1&limit=1").shows(ranking(want[2]))
	}

	a := c.get("/top?period=trending")
	trending, _ := a.field("top").([]any)
	if len(trending) != len(want) {
		t.Fatalf("trending is %s, want the order of %v", a.body, want)
	}
	for i, entry := range trending {
		if entry.(object)["path"] != want[i].Path {
			t.Errorf("trending is %s, want the order of %v", a.body, want)
		}
	}
}

func TestRankingsByReactionsLeaveOutDislikesAndZeros(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, settings{"TALLY_TIMEZONE": zoneAtNoon()})
	c.react("/loved/", "like", 1, "ann").counts()
	c.react("/loved/", "love", 1, "ann").counts()
	c.react("/mixed/", "like", 1, "ann").counts()
	c.react("/mixed/", "dislike", 1, "bob").counts()
	c.react("/switched/", "like", 1, "ann").counts()
	c.react("/switched/", "dislike", 1, "ann").counts()
	c.react("/undone/", "clap", 1, "ann").counts()
	c.react("/undone/", "clap", -1, "ann").counts()
	c.react("/", "like", 1, "ann").counts()
	for _, period := range summedPeriods {
		c.get("/top?by=reactions&period=" + period).shows(ranking(rank{"/loved/", 2}, rank{"/mixed/", 1}))
	}
}

func TestRankingHasTenPagesUnlessAskedAndFindsAPrefixFarDown(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, nil)
	paths := append([]string{"/notes/last/"}, numbered("/posts/%03d/", 300)...)
	concurrently(t, len(paths), func(i int) { c.view(paths[i], "ann").counts() })
	var want []rank
	for i := range 100 {
		want = append(want, rank{paths[len(paths)-1-i], 1})
	}
	c.get("/top").shows(ranking(want[:10]...))
	c.get("/top?limit=100").shows(ranking(want...))
	c.get("/top?prefix=/notes/").shows(ranking(rank{"/notes/last/", 1}))
}

func TestARankingOfAFolderLeavesOutTheFolderItself(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, nil)
	c.view("/notes/", "ann").counts()
	c.view("/notes/a/", "ann").counts()
	c.get("/top?prefix=/notes/").shows(ranking(rank{"/notes/a/", 1}))
}
