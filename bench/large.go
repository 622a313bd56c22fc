package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"time"

	"github.com/tally/tally/store"
)

const (
	largePages = 100_000
	largeDays  = 90
	// On each day, views follow Zipf's law as real ones do. Reactions are spread evenly, the worst case for a ranking.
	viewsPerDay, reactionsPerDay = 100_000, 10_000
)

// seedLarge fills the rig with a large site's pages, titles and history, and returns its totals.
func seedLarge(ctx context.Context, r *rig) (seeded totals, err error) {
	connector, err := store.ToURL("redis://" + r.redis.Options().Addr)
	if err != nil {
		return seeded, err
	}
	st := store.New(connector, store.Options{Prefix: "tally", Timezone: time.UTC, Now: time.Now, Log: slog.Default()})
	defer st.Close()
	ctx, site := store.ForOwner(ctx), st.Site("default")

	random := rand.New(rand.NewPCG(3, 4))
	zipf := rand.NewZipf(random, 1.05, 10, largePages-1)
	views, likes := make([]int64, largePages), make([]int64, largePages)
	for _, day := range st.LastDays(largeDays) {
		err := errors.Join(
			seedDay(ctx, site, store.DayTotal{Day: day, Metric: store.Views, Total: viewsPerDay}, views,
				func() int { return int(zipf.Uint64()) }),
			seedDay(ctx, site, store.DayTotal{Day: day, Metric: store.Reactions, Total: reactionsPerDay}, likes,
				func() int { return random.IntN(largePages) }))
		if err != nil {
			return seeded, err
		}
	}

	pages, titles := make([]store.Addition, largePages), map[string]store.Title{}
	for n := range pages {
		views[n]++
		figures := store.Figures{"views": views[n], "uniques": views[n] / 2, "uniques:carried": views[n] / 2, "like": likes[n]}
		pages[n] = store.Addition{Path: page(n), Record: figures.Record()}
		titles[page(n)] = store.Title{Text: fmt.Sprintf("Notes on subject %x", n), Link: page(n), Due: time.Now().Add(time.Hour)}
		if seeded.siteViews += int(views[n]); n < pageCount {
			seeded.pageViews, seeded.likes = seeded.pageViews+int(views[n]), seeded.likes+int(likes[n])
		}
	}
	return seeded, errors.Join(site.Add(ctx, pages), site.PutTitles(ctx, titles))
}

func seedDay(ctx context.Context, site *store.Site, day store.DayTotal, sums []int64, pick func() int) error {
	counts := map[int]int64{}
	for range day.Total {
		counts[pick()]++
	}
	scores := make([]store.Score, 0, len(counts))
	for n, count := range counts {
		scores, sums[n] = append(scores, store.Score{Path: page(n), Score: count}), sums[n]+count
	}
	return site.AddDay(ctx, day, scores)
}
