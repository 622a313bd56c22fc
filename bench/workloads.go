package main

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
)

const pageCount = 1000

// workload is one row of the table. Each starts on a site whose pages have one view each.
type workload struct {
	name    string // for -workloads
	title   string
	request func(*rand.Rand) request
	adds    totals // what one request must add to the stored numbers
}

var workloads = []workload{
	{
		name:    "views",
		title:   "Views over 1,000 pages",
		request: func(r *rand.Rand) request { return view(randomPage(r), freshID) },
		adds:    oneView,
	},
	{
		name:    "one-page",
		title:   "Views of one page",
		request: func(*rand.Rand) request { return view(page(0), freshID) },
		adds:    oneView,
	},
	{
		name:  "reactions",
		title: "Reactions over 1,000 pages",
		request: func(r *rand.Rand) request {
			return post("/react", fmt.Sprintf(`{"path":%q,"kind":"like","ticket":%q}`, randomPage(r), freshID))
		},
		adds: totals{likes: 1},
	},
	{
		name:  "reads",
		title: "Batch reads of 10 random pages",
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
		request: func(*rand.Rand) request { return get("/top") },
	},
}

type request struct{ method, target, body string }

func get(target string) request        { return request{http.MethodGet, target, ""} }
func post(target, body string) request { return request{http.MethodPost, target, body} }

func view(path, visitor string) request {
	return post("/view", fmt.Sprintf(`{"path":%q,"visitor":%q}`, path, visitor))
}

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
