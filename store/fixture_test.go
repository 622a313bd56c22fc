package store

import (
	"context"
	"crypto/rand"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/internal/reaction"
)

// fixture is a prefix with no keys yet, a clock to move, and one instance's handle on a site.
type fixture struct {
	*Site
	t       *testing.T
	connect *Connector
	options Options
	redis   redis.UniversalClient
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

func newFixture(t *testing.T, connect *Connector) *fixture {
	f := &fixture{t: t, connect: connect, redis: connect.Client()}
	t.Cleanup(func() { f.redis.Close() })
	noon := time.Date(2027, 3, 10, 12, 0, 0, 0, time.UTC)
	f.options = Options{
		Prefix: "tally-" + rand.Text()[:8], MaxPages: 100_000, Timezone: time.UTC, Log: slog.New(slog.DiscardHandler),
		Now: func() time.Time { return noon.Add(time.Duration(f.elapsed.Load())) },
	}
	f.Site = f.instance()
	return f
}

// instance starts another instance with the fixture's options.
func (f *fixture) instance() *Site {
	store := New(f.connect, f.options)
	f.t.Cleanup(func() { store.Close() })
	return store.Site("blog")
}

// restart takes the changed options into use.
func (f *fixture) restart() { f.Site = f.instance() }

func (f *fixture) advance(d time.Duration) { f.elapsed.Add(int64(d)) }

func (f *fixture) view(path, visitor string) Written {
	return must(f.View(f.t.Context(), View{Page: Page{Path: path}, Visitor: visitor}))
}

func (f *fixture) viewTimes(path string, times int) {
	for range times {
		f.view(path, "")
	}
}

func (f *fixture) react(path, kind string, delta int, ticket string) Written {
	found, _ := kinds.Find(kind)
	return must(f.React(f.t.Context(), Reaction{Page: Page{Path: path}, Kind: found, Delta: delta, Ticket: ticket}))
}

func (f *fixture) page(path string) Record {
	return must(f.Counts(f.t.Context(), []string{path})).Pages[0]
}

func (f *fixture) total() Record { return must(f.Counts(f.t.Context(), nil)).Site }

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
	cluster, ok := f.redis.(*redis.ClusterClient)
	if !ok {
		return must(f.redis.Keys(f.t.Context(), pattern).Result())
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
