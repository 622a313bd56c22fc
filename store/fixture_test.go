package store

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/internal/reaction"
	"github.com/tally/tally/store/conn"
	"github.com/tally/tally/store/record"
)

// fixture is a prefix with no keys yet, a clock to move, and one instance's handle on a site.
type fixture struct {
	*Numbers
	t       *testing.T
	connect *conn.Connector
	options Options
	server  redis.UniversalClient
	elapsed atomic.Int64
}

func onEveryServer(t *testing.T, test func(*testing.T, *fixture)) {
	t.Parallel()
	for name, start := range servers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, newFixture(t, start(t)))
		})
	}
}

func newFixture(t *testing.T, connect *conn.Connector) *fixture {
	f := &fixture{t: t, connect: connect, server: connect.Client()}
	t.Cleanup(func() { f.server.Close() })
	noon := time.Date(2027, 3, 10, 12, 0, 0, 0, time.UTC)
	f.options = Options{
		Prefix: "tally-" + rand.Text()[:8], MaxPages: 100_000, Timezone: time.UTC, Log: slog.New(slog.DiscardHandler),
		Now: func() time.Time { return noon.Add(time.Duration(f.elapsed.Load())) },
	}
	f.Numbers = f.instance()
	return f
}

// instance starts another instance with the fixture's options.
func (f *fixture) instance() *Numbers {
	store := New(f.connect, f.options)
	f.t.Cleanup(func() { store.Close() })
	return store.Site("blog")
}

// restart takes the changed options into use.
func (f *fixture) restart() { f.Numbers = f.instance() }

func (f *fixture) advance(d time.Duration) { f.elapsed.Add(int64(d)) }

func (f *fixture) view(path, visitor string) Written {
	return must(f.View(f.t.Context(), View{Target: Target{Path: path}, Visitor: visitor}))
}

func (f *fixture) viewTimes(path string, times int) {
	for range times {
		f.view(path, "")
	}
}

func (f *fixture) react(path, kind string, delta int, ticket string) Written {
	found, _ := kinds.Find(kind)
	return must(f.React(f.t.Context(), Reaction{Target: Target{Path: path}, Kind: found, Delta: delta, Ticket: ticket}))
}

func (f *fixture) page(path string) record.Record {
	return must(f.Counts(f.t.Context(), []string{path})).Pages[0]
}

func (f *fixture) total() record.Record { return must(f.Counts(f.t.Context(), nil)).Site }

// scores is a whole ranking, by path.
func (f *fixture) scores(by Metric, weights ...float64) map[string]float64 {
	scores := map[string]float64{}
	for _, page := range must(f.Top(f.t.Context(), Ranking{By: by, Weights: weights, Keep: everyPage}, 1000)) {
		scores[page.Path] = page.Score
	}
	return scores
}

// storedKeys lists the keys that have the fixture's prefix.
func (f *fixture) storedKeys() (keys []string) {
	pattern := f.options.Prefix + ":*"
	cluster, ok := f.server.(*redis.ClusterClient)
	if !ok {
		return must(f.server.Keys(f.t.Context(), pattern).Result())
	}
	var mu sync.Mutex
	err := cluster.ForEachMaster(f.t.Context(), func(ctx context.Context, node *redis.Client) error {
		found, err := node.Keys(ctx, pattern).Result()
		mu.Lock()
		defer mu.Unlock()
		keys = append(keys, found...)
		return err
	})
	return must(keys, err)
}

func everyPage(string) bool { return true }

var kinds = func() (kinds reaction.Kinds) {
	if err := kinds.UnmarshalText([]byte("like|dislike,❤️,clap*3")); err != nil {
		panic(err)
	}
	return kinds
}()

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// restoring makes a restore of its own out of some steps.
func (f *fixture) restoring(ctx context.Context, steps func(*Restore) error) error {
	r := must(f.BeginRestore(ctx, RestorePlan{ID: rand.Text()}))
	return errors.Join(steps(r), r.Finish(ctx, Mark{}))
}

func (f *fixture) Add(ctx context.Context, additions []Addition) error {
	return f.restoring(ctx, func(r *Restore) error { return r.Add(ctx, additions) })
}

func (f *fixture) AddDay(ctx context.Context, day DayTotal, scores []Score) error {
	return f.restoring(ctx, func(r *Restore) error { return r.AddDay(ctx, day, scores) })
}

// dayScores is a day's ranking by path, without scores of 0.
func (f *fixture) dayScores(metric Metric, day Day) (scores []Score) {
	for path, score := range must(f.DayRankings(f.t.Context(), DayTotal{Day: day, Metric: metric}))[0].Scores {
		if score != 0 {
			scores = append(scores, Score{path, score})
		}
	}
	return sortedOnce(scores, byPath)
}
