package e2e

import (
	"fmt"
	"strconv"
	"testing"
)

func TestTenThousandViewsOfOnePageAtOnceAllCount(t *testing.T) {
	t.Parallel()
	const views = 10_000
	c, _ := serve(t, behindProxy)
	concurrently(t, views, func(i int) { c.proxying(address(i)).view("/a/", strconv.Itoa(i)).counts() })
	c.get("/views?paths=/a/").shows(object{"views": object{"/a/": views}, "sitePv": views})
}

func TestTwoInstancesKeepEveryFigureExactUnderLoad(t *testing.T) {
	t.Parallel()
	// So few visitors that their estimate is exact.
	const rounds, visitors = 5000, 3
	given := settings{"TALLY_TRUSTED_PROXIES": "127.0.0.1", "TALLY_REPEAT_WINDOW": "0", "TALLY_TIMEZONE": zoneAtNoon()}
	first, redis := serve(t, given)
	instances := []client{first, serveFrom(t, redis.URL(), given)}

	// Of each ten rounds, /a/ gets five, /b/ three and /c/ two. Every other ten are dislikes.
	concurrently(t, rounds, func(i int) {
		path := fmt.Sprintf("/%c/", "aaaaabbbcc"[i%10])
		instances[i%2].proxying(address(i)).view(path, strconv.Itoa(i%visitors)).counts()
		instances[1-i%2].proxying(address(i)).react(path, []string{"like", "dislike"}[i/10%2], 1, strconv.Itoa(i)).counts()
	})

	// An instance may remember numbers from before the other's last write; a new one cannot.
	c := serveFrom(t, redis.URL(), given)
	each := func(n int) object { return kinds(object{"like": n, "dislike": n}) }
	c.get("/views?paths=/a/,/b/,/c/&include=uniques,reactions").shows(object{
		"views":     object{"/a/": 2500, "/b/": 1500, "/c/": 1000},
		"uniques":   object{"/a/": visitors, "/b/": visitors, "/c/": visitors},
		"reactions": object{"/a/": each(1250), "/b/": each(750), "/c/": each(500)},
		"sitePv":    rounds, "siteUv": visitors,
	})
	for _, period := range summedPeriods {
		c.get("/top?period=" + period).shows(ranking(rank{"/a/", 2500}, rank{"/b/", 1500}, rank{"/c/", 1000}))
		c.get("/top?by=reactions&period=" + period).shows(ranking(rank{"/a/", 1250}, rank{"/b/", 750}, rank{"/c/", 500}))
	}
}

func TestOneReaderRacingOnTwoInstancesCountsOnce(t *testing.T) {
	t.Parallel()
	first, redis := serve(t, behindProxy)
	instances := []client{first, serveFrom(t, redis.URL(), behindProxy)}
	concurrently(t, 200, func(i int) {
		c := instances[i%2].proxying(address(i))
		c.view("/a/", "ann").shows(object{"views": 1, "uniques": 1, "sitePv": 1})
		c.react("/a/", "like", 1, "ann").shows(object{"reactions": kinds(object{"like": 1})})
	})
}
