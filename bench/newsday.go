package main

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net/netip"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/internal/counting"
	"github.com/tally/tally/store"
)

const newsViews, carriers = 200_000, 50

// newsDay counts the honest views that the allowances turn away when a third of them share a few addresses.
// No reader solves a challenge, so the widget's readers lose fewer.
func newsDay(ctx context.Context, p plan, out io.Writer) error {
	t := newTable(out, "A news day\tViews lost\tGoal")
	defer t.print()
	for _, row := range []struct {
		title             string
		instances, starts int
	}{{"One instance", 1, 1}, {"Two instances", 2, 1}, {"Two, restarted every three hours", 2, 8}} {
		err := withRig(ctx, p, func(r *rig) error {
			lost, err := r.replayNews(ctx, row.instances, row.starts)
			t.row("%s\t%.2f%%\t%s", row.title, 100*float64(lost)/newsViews, goal("0.5%", lost < newsViews/200))
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *rig) replayNews(ctx context.Context, instances, starts int) (int64, error) {
	// Redis holds the hourly limit by its own clock, by which this day lasts seconds. Each carrier sends 56 views an hour.
	cfg, err := config.Parse(map[string]string{"TALLY_HOSTS": siteHost, "TALLY_SITE_URL": r.blog.URL, "TALLY_VIEW_LIMIT": "100000/1h"})
	if err != nil {
		return 0, err
	}
	var elapsed, lost atomic.Int64
	midnight := time.Now().Truncate(24 * time.Hour).Add(24 * time.Hour)
	now := func() time.Time { return midnight.Add(time.Duration(elapsed.Load())) }
	random := rand.New(rand.NewPCG(9, 10))
	posts := rand.NewZipf(random, 1.2, 1, blogPages-1)
	var readers errgroup.Group
	readers.SetLimit(connections)
	counters := make([]*counting.Service, instances)
	for n := range newsViews {
		for i := 0; n%(newsViews/starts) == 0 && i < instances; i++ {
			st, err := r.openStore(store.Options{MaxPages: cfg.MaxPages, RepeatWindow: cfg.RepeatWindow, Now: now})
			if err != nil {
				return 0, err
			}
			defer st.Close()
			counters[i] = counting.New(cfg, st, now)
		}
		elapsed.Store(int64(24 * time.Hour / newsViews * time.Duration(n)))
		from := carriers + n
		if n%3 == 0 {
			from = random.IntN(carriers)
		}
		caller := counting.Caller{Origin: "https://" + siteHost, Addr: netip.AddrFrom4([4]byte{11, byte(from >> 16), byte(from >> 8), byte(from)})}
		counter, post := counters[random.IntN(instances)], counting.PageRef{Spelling: page(int(posts.Uint64()))}
		readers.Go(func() error {
			_, _ = counter.Counts(ctx, caller, []counting.PageRef{post}) // as the widget does first; it spends from the allowance
			if counted(counter.View(ctx, caller, post, counting.Reader{Visitor: fmt.Sprint("reader-", n)})) != nil {
				lost.Add(1)
			}
			return nil
		})
	}
	err = readers.Wait()
	return lost.Load(), err
}
