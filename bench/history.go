package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/tally/tally/store"
	"github.com/tally/tally/store/conn"
	"github.com/tally/tally/store/record"
)

const (
	// folder holds one page in a hundred.
	folder    = "/posts/article-series/"
	largeDays = 90
	// On each day, views follow Zipf's law as real ones do. Reactions are spread evenly, the worst case for a ranking.
	viewsPerDay, reactionsPerDay = 100_000, 10_000
	// Each day has as many pairs of host and page as it may keep.
	referredPages, referringHosts = 50, 20
)

func largePage(n int) string {
	if n%100 == 99 {
		return fmt.Sprintf("%s%d/", folder, n)
	}
	return page(n)
}

// seedLarge fills the rig with a large site's pages, titles and history.
func (r *rig) seedLarge(ctx context.Context) error {
	st, err := r.openStore(store.Options{Now: time.Now})
	if err != nil {
		return err
	}
	defer st.Close()
	ctx, site := conn.ForOwner(ctx), st.Site("default")

	restore, err := site.BeginRestore(ctx, store.RestorePlan{ID: "history"})
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(3, 4))
	zipf := rand.NewZipf(random, 1.05, 10, uint64(r.pages-1))
	views, likes := make([]int64, r.pages), make([]int64, r.pages)
	for _, day := range st.LastDays(largeDays) {
		err := errors.Join(
			seedDay(ctx, restore, store.DayTotal{Day: day, Metric: store.Views, Total: viewsPerDay}, views,
				func() int { return int(zipf.Uint64()) }),
			seedDay(ctx, restore, store.DayTotal{Day: day, Metric: store.Reactions, Total: reactionsPerDay}, likes,
				func() int { return random.IntN(r.pages) }),
			seedReferrers(ctx, restore, day))
		if err != nil {
			return err
		}
	}

	pages, titles := make([]store.Addition, r.pages), map[string]store.Title{}
	for n := range pages {
		views[n]++
		figures := record.Figures{"views": views[n], "uniques": views[n] / 2, "like": likes[n]}.WithoutSketch()
		pages[n] = store.Addition{Path: largePage(n), Record: figures.Record()}
		titles[largePage(n)] = store.Title{Text: fmt.Sprintf("Notes on subject %x", n), Link: largePage(n), Due: time.Now().Add(time.Hour)}
		r.paths, r.want = append(r.paths, largePage(n)), r.want.plus(int(views[n]), oneView).plus(int(likes[n]), totals{likes: 1})
	}
	return errors.Join(restore.Add(ctx, pages), restore.Finish(ctx, store.Mark{}), site.PutTitles(ctx, titles))
}

func seedDay(ctx context.Context, restore *store.Restore, day store.DayTotal, sums []int64, pick func() int) error {
	counts := map[int]int64{}
	for range day.Total {
		counts[pick()]++
	}
	scores := make([]store.Score, 0, len(counts))
	for n, count := range counts {
		scores, sums[n] = append(scores, store.Score{Path: largePage(n), Score: count}), sums[n]+count
	}
	return restore.AddDay(ctx, day, scores)
}

func seedReferrers(ctx context.Context, restore *store.Restore, day store.Day) error {
	scores := make([]store.Score, referredPages*referringHosts)
	for i := range scores {
		scores[i] = store.Score{Path: store.Member(fmt.Sprintf("site-%d.example", i/referredPages), largePage(i%referredPages)), Score: 10}
	}
	return restore.AddDay(ctx, store.DayTotal{Day: day, Metric: store.Referrers, Total: viewsPerDay / 2}, scores)
}
