package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
)

// totals are the sums of what a site has stored.
type totals struct{ pageViews, siteViews, likes int }

var oneView = totals{pageViews: 1, siteViews: 1}

func (t totals) plus(times int, each totals) totals {
	return totals{
		pageViews: t.pageViews + times*each.pageViews,
		siteViews: t.siteViews + times*each.siteViews,
		likes:     t.likes + times*each.likes,
	}
}

func allPages() []string {
	paths := make([]string, pageCount)
	for n := range paths {
		paths[n] = page(n)
	}
	return paths
}

// seed gives every page one view, so that reads and rankings have something to find.
func seed(ctx context.Context, tally *server) (totals, error) {
	for n, path := range allPages() {
		if _, err := call(ctx, tally, n, view(path, fmt.Sprint("first-reader-", n))); err != nil {
			return totals{}, err
		}
	}
	return totals{}.plus(pageCount, oneView), nil
}

func storedTotals(ctx context.Context, tally *server) (stored totals, err error) {
	for batch := range slices.Chunk(allPages(), 100) {
		body, err := call(ctx, tally, 0, get("/views?include=reactions&paths="+strings.Join(batch, ",")))
		if err != nil {
			return stored, err
		}
		var answer struct {
			Views     map[string]int
			Reactions map[string]struct{ Like int }
			SitePv    int
		}
		if err := json.Unmarshal(body, &answer); err != nil {
			return stored, err
		}
		stored.siteViews = answer.SitePv
		for _, path := range batch {
			stored.pageViews += answer.Views[path]
			stored.likes += answer.Reactions[path].Like
		}
	}
	return stored, nil
}

// call sends one request as the given reader, from a range of addresses that wrk does not use.
func call(ctx context.Context, s *server, reader int, r request) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, r.method, "http://"+s.addr+r.target, strings.NewReader(r.body))
	if err != nil {
		return nil, err
	}
	req.Header.Set("User-Agent", userAgent)
	if strings.HasPrefix(r.target, "/admin") {
		req.Header.Set("Authorization", "Bearer "+adminToken)
	}
	req.Header.Set("X-Forwarded-For", fmt.Sprintf("172.16.%d.%d", reader/256, reader%256))
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s %s: %s: %s", r.method, req.URL.Path, resp.Status, body)
	}
	return body, err
}
