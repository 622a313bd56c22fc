package main

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

const pageCount = 1000

// workload is one row of a race.
type workload struct {
	name      string // for -workloads
	title     string
	goal      float64 // the least share of its yardstick's speed
	dropIn    bool    // the yardstick is native views, not the bare server
	request   func(*rand.Rand) request
	templates int    // how many requests to draw, if not templateCount
	adds      totals // what one request must add to the stored numbers
}

var nativeViews = workload{
	name:    "views",
	title:   "Views over 1,000 pages",
	goal:    0.95,
	request: func(r *rand.Rand) request { return view(randomPage(r), freshID) },
	adds:    oneView,
}

var workloads = []workload{
	nativeViews,
	{
		name:    "one-page",
		title:   "Views of one page",
		goal:    1.1,
		request: func(*rand.Rand) request { return view(page(0), freshID) },
		adds:    oneView,
	},
	{
		name:    "reactions",
		title:   "Reactions over 1,000 pages",
		goal:    0.9,
		request: func(r *rand.Rand) request { return like(randomPage(r), freshID) },
		adds:    totals{likes: 1},
	},
	{
		name:  "reads",
		title: "Batch reads of 10 random pages",
		goal:  1.3,
		request: func(r *rand.Rand) request {
			paths := make([]string, 10)
			for i := range paths {
				paths[i] = randomPage(r)
			}
			return get("/views?paths=" + strings.Join(paths, ","))
		},
	},
	{
		name:    "top",
		title:   "/top",
		goal:    1.5,
		request: func(*rand.Rand) request { return get("/top") },
	},
	{
		name:    "badge",
		title:   "Badges of 1,000 pages",
		goal:    1.5,
		request: func(r *rand.Rand) request { return get("/badge.svg?path=" + randomPage(r)) },
	},
	{
		name:    "heartbeat",
		title:   "Heartbeats",
		goal:    1.5,
		request: newTab,
	},
	{
		name:    "script",
		title:   "The script, gzipped",
		goal:    1.5,
		request: func(*rand.Rand) request { return get("/widget.js").with("Accept-Encoding: gzip") },
	},
	dropIn("busuanzi", "Views by Busuanzi's JSONP", oneView, func(path string) request {
		return get("/busuanzi?jsonpCallback=BusuanziCallback_1046609647591").with("Referer: https://" + siteHost + path)
	}),
	dropIn("next", "Views by LeanCloud, NexT's PUT", oneView, func(path string) request {
		return request{method: "PUT", target: leanRow(path), body: leanIncrement}
	}),
	dropIn("fluid", "Views by LeanCloud, Fluid's batch", oneView, func(path string) request {
		const item = `{"method":"PUT","path":%q,"body":` + leanIncrement + `}`
		return post("/1.1/batch", fmt.Sprintf(`{"requests":[`+item+`,`+item+`]}`, leanRow("site-pv"), leanRow(path)))
	}),
	dropIn("waline", "Views by Waline", oneView, func(path string) request {
		return post("/api/article?lang=en", fmt.Sprintf(`{"path":%q,"type":"time","action":"inc"}`, path))
	}),
	dropIn("openheart", "Reactions by Open Heart", totals{likes: 1}, func(path string) request {
		return post("/openheart"+path, "👍")
	}),
}

func dropIn(name, title string, adds totals, forPage func(path string) request) workload {
	return workload{
		name: name, title: title, goal: 0.8, dropIn: true, adds: adds,
		request: func(r *rand.Rand) request { return forPage(randomPage(r)) },
	}
}

const leanIncrement = `{"time":{"__op":"Increment","amount":1}}`

func leanRow(name string) string {
	return "/1.1/classes/Counter/" + base64.RawURLEncoding.EncodeToString([]byte(name))
}

func newTab(*rand.Rand) request { return post("/heartbeat", `{"tab":"`+freshID+`"}`) }

func page(n int) string              { return fmt.Sprintf("/posts/article-%d/", n) }
func randomPage(r *rand.Rand) string { return page(r.IntN(pageCount)) }

func workloadNames() (names []string) {
	for _, w := range workloads {
		names = append(names, w.name)
	}
	return names
}

func workloadsNamed(names []string) (chosen []workload, err error) {
	known := workloadNames()
	for _, name := range names {
		i := slices.Index(known, name)
		if i < 0 {
			return nil, fmt.Errorf("no workload %q: choose from %s", name, strings.Join(known, ", "))
		}
		chosen = append(chosen, workloads[i])
	}
	return chosen, nil
}
