package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/netip"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"github.com/tally/tally/internal/archive"
	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/internal/counting"
	"github.com/tally/tally/internal/ranking"
	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/store"
)

const (
	blogPages = 300
	// Of four readers, two read a post, one reads a list and one reacts.
	readersPerMonth = 40_000
	// The widget's pace.
	dwell, beatEvery = 5 * time.Second, 30 * time.Second
	tabLife          = 2 * time.Minute
)

// blog is which features a replay uses, and for how long.
type blog struct {
	days                         int
	views, list, online, archive bool
	// requestsPerInstance is how often Vercel replaces the instance. 0 is a host that never does.
	requestsPerInstance int
}

type event struct {
	at time.Duration
	do func(*instance) error
}

// instance is Tally in this process, where its clock can be moved.
type instance struct {
	*counting.Service
	store    *store.Store
	follower *archive.Follower
}

func (r *rig) newInstance(cfg *config.Config, b blog, now func() time.Time) (_ *instance, err error) {
	copier := archive.Archive{URL: "sqlite:" + filepath.Join(r.folder, "replay.db"), Pages: cfg.Pages}
	follower := copier.NewFollower(slog.Default())
	options := store.Options{MaxPages: cfg.MaxPages, RepeatWindow: cfg.RepeatWindow, Now: now}
	if b.archive && cfg.OnVercel {
		options.OnWrite = copier.NewInlineFollower(slog.Default()).Wrote
	} else if b.archive {
		options.OnWrite = follower.Wrote
	}
	if copier.Store, err = r.openStore(options); err != nil {
		return nil, err
	}
	return &instance{counting.New(cfg, copier.Store, now), copier.Store, follower}, nil
}

// replay returns the commands that a blog's readers are billed.
func (r *rig) replay(ctx context.Context, b blog) (int, error) {
	cfg, err := config.Parse(map[string]string{"TALLY_HOSTS": siteHost, "TALLY_SITE_URL": r.blog.URL})
	if err != nil {
		return 0, err
	}
	cfg.OnVercel = b.requestsPerInstance > 0
	var elapsed atomic.Int64
	midnight := time.Now().Truncate(24 * time.Hour).Add(24 * time.Hour)
	now := func() time.Time { return midnight.Add(time.Duration(elapsed.Load())) }

	events, ticks := b.readers(ctx), make(chan time.Time)
	hasTicks := b.archive && !cfg.OnVercel
	for at := archive.Interval; hasTicks && at <= b.length(); at += archive.Interval {
		events = append(events, event{at, func(*instance) error {
			ticks <- now()
			ticks <- now() // taken once the first one's sync has ended
			return nil
		}})
	}
	for at := time.Hour; b.archive && cfg.OnVercel && at <= b.length(); at += time.Hour { // Redis would end the turn by its own clock
		events = append(events, event{at, func(*instance) error { return r.redis.Del(ctx, siteKeys+"archive:turn").Err() }})
	}
	slices.SortStableFunc(events, func(a, b event) int { return cmp.Compare(a.at, b.at) })
	live := func(events []event) error {
		tally, err := r.newInstance(cfg, b, now)
		if err != nil {
			return err
		}
		defer tally.store.Close()
		if hasTicks {
			defer tally.follower.Start(ticks)()
		}
		for _, e := range events {
			elapsed.Store(int64(e.at))
			if err := e.do(tally); err != nil {
				return err
			}
		}
		return nil
	}
	for events := range slices.Chunk(events, cmp.Or(b.requestsPerInstance, len(events))) {
		if err := live(events); err != nil {
			return 0, err
		}
	}
	commands, err := testenv.Billed(ctx, r.redis)
	return commands.Total(), err
}

func (b blog) length() time.Duration { return time.Duration(b.days) * 24 * time.Hour }

// readers arrive at random times, and choose posts by Zipf's law. Every view has a referrer.
func (b blog) readers(ctx context.Context) (events []event) {
	random := rand.New(rand.NewPCG(7, 8))
	zipf := rand.NewZipf(random, 1.05, 1, blogPages-1)
	pages := make([]counting.PageRef, blogPages)
	for n := range pages {
		pages[n].Spelling = page(n)
	}
	for n := range readersPerMonth * b.days / monthDays {
		at, post, id := time.Duration(random.Int64N(int64(b.length()))), int(zipf.Uint64()), fmt.Sprint("reader-", n)
		caller := counting.Caller{
			Origin: "https://" + siteHost, UserAgent: userAgent, Addr: netip.AddrFrom4([4]byte{198, 18, byte(n >> 8), byte(n)}),
		}
		shown := pages[post : post+1]
		switch n % 4 {
		case 0:
			events = append(events, event{at, func(counter *instance) error {
				return counted(counter.React(ctx, caller, pages[post], counting.Click{Kind: "like", Delta: 1, Ticket: id}))
			}})
			continue
		case 1:
			shown = pages[post/10*10:][:10]
		default:
			if b.list {
				events = append(events, event{at, func(counter *instance) error {
					_, err := counter.Top(ctx, caller, ranking.Query{Period: "week", Limit: 5, Titled: true})
					return err
				}})
			}
			if b.views {
				reader := counting.Reader{Visitor: id, Referrer: fmt.Sprintf("https://site-%d.example/", n/4%referringHosts)}
				events = append(events, event{at + dwell, func(counter *instance) error { return counted(counter.View(ctx, caller, pages[post], reader)) }})
			}
		}
		events = append(events, event{at, func(counter *instance) error {
			_, err := counter.Counts(ctx, caller, shown)
			return err
		}})
		for open := time.Duration(0); b.online && open < tabLife; open += beatEvery {
			events = append(events, event{at + open, func(counter *instance) error {
				_, err := counter.Heartbeat(ctx, caller, id)
				return err
			}})
		}
	}
	return events
}

func counted(result counting.Result, err error) error {
	if err == nil && !result.Counted {
		return errors.New("a write did not count: " + string(result.Reason))
	}
	return err
}
