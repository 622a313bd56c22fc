package ranking

import (
	"log/slog"
	"slices"
	"testing"
	"time"

	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/conn"
	"github.com/tally/tally/store/embedded"
)

type blog struct {
	*Lists
	t      *testing.T
	config *config.Config
	now    time.Time
}

func newBlog(t *testing.T) *blog {
	b := &blog{t: t, config: must(config.Parse(nil)), now: time.Date(2027, 3, 10, 12, 0, 0, 0, time.UTC)}
	engine := must(embedded.Open(""))
	t.Cleanup(func() { engine.Close() })
	now := func() time.Time { return b.now }
	b.Lists = New(b.config, store.New(conn.ToDialer(engine.Dial), store.Options{
		MaxPages: 100, Timezone: time.UTC, Now: now, Log: slog.New(slog.DiscardHandler),
	}), now)
	return b
}

func (b *blog) view(path string) {
	must(b.store.Site("default").View(b.t.Context(), store.View{Target: store.Target{Path: path}}))
}

// top asks as the counting rules do: memory first.
func (b *blog) top(period string) []Entry {
	query := must(Query{Period: period, Limit: DefaultLimit}.Checked())
	if list, ok := b.Recent(b.config.Sites.Default(), query); ok {
		return list.Entries
	}
	return must(b.Top(b.t.Context(), b.config.Sites.Default(), query)).Entries
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestEachPeriodReachesBackAsFarAsItsName(t *testing.T) {
	b := newBlog(t)
	today := b.now
	for _, daysAgo := range []int{30, 29, 7, 6, 2, 0} {
		b.now = today.AddDate(0, 0, -daysAgo)
		b.view("/a/")
	}
	for period, score := range map[string]float64{"all": 6, "month": 5, "week": 3, "trending": 1.625, "day": 1} {
		if got := b.top(period); !slices.Equal(got, []Entry{{Path: "/a/", Score: score}}) {
			t.Errorf("%s: got %v, want a score of %v", period, got, score)
		}
	}
}

func TestAWriteShowsAtOnceTodayAndWithinAMinuteOverDays(t *testing.T) {
	b := newBlog(t)
	scores := func() [3]float64 {
		return [3]float64{b.top("all")[0].Score, b.top("day")[0].Score, b.top("week")[0].Score}
	}
	b.view("/a/")
	scores()
	b.view("/a/")
	if got := scores(); got != [3]float64{2, 2, 1} {
		t.Errorf("at once: %v", got)
	}
	b.now = b.now.Add(time.Minute)
	if got := scores(); got != [3]float64{2, 2, 2} {
		t.Errorf("after a minute: %v", got)
	}
}
