package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"
)

// totals are the sums of what is stored: for the pages, for the site, and by the bare server.
type totals struct{ pageViews, siteViews, likes, bare int }

var oneView = totals{pageViews: 1, siteViews: 1}

func (t totals) plus(times int, each totals) totals {
	return totals{
		pageViews: t.pageViews + times*each.pageViews,
		siteViews: t.siteViews + times*each.siteViews,
		likes:     t.likes + times*each.likes,
		bare:      t.bare + times*each.bare,
	}
}

// withSmallSite runs work on a site whose pages have one view each, and then checks its totals.
func withSmallSite(ctx context.Context, p plan, work func(*rig) error) error {
	return withRig(ctx, p, func(r *rig) error {
		if err := r.seed(ctx); err != nil {
			return err
		}
		if err := work(r); err != nil {
			return err
		}
		return r.verify(ctx)
	})
}

func (r *rig) seed(ctx context.Context) error {
	for n := range pageCount {
		path := page(n)
		r.paths = append(r.paths, path)
		if err := send(ctx, r.tally, n, view(path, fmt.Sprint("first-reader-", n))); err != nil {
			return err
		}
	}
	r.want = r.want.plus(pageCount, oneView)
	return nil
}

// verify kills Tally and asks a new instance, whose numbers can only come from Redis.
func (r *rig) verify(ctx context.Context) error {
	if err := r.restartTally(ctx, "serve"); err != nil {
		return err
	}
	got, err := r.storedTotals(ctx)
	if err != nil {
		return err
	}
	if got.bare, err = r.redis.Get(ctx, bareKey).Int(); err != nil && !errors.Is(err, redis.Nil) {
		return err
	}
	if got != r.want {
		return fmt.Errorf("stored %+v, but the requests add up to %+v", got, r.want)
	}
	return nil
}

func (r *rig) storedTotals(ctx context.Context) (stored totals, err error) {
	for n, batch := range slices.Collect(slices.Chunk(r.paths, 100)) {
		body, err := call(ctx, r.tally, n, get("/views?include=reactions&paths="+strings.Join(batch, ",")))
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
