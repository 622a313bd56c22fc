package archive

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/tally/tally/internal/backup"
	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/internal/reaction"
	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/internal/testenv/sqltest"
	"github.com/tally/tally/internal/testenv/storetest"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/conn"
	"github.com/tally/tally/store/record"
)

func TestMain(m *testing.M) { testenv.Main(m) }

var (
	ctx = conn.ForOwner(context.Background())
	// firstDay is in the future, because Redis expires a day's ranking by its own clock.
	firstDay = time.Date(2100, 1, 1, 12, 0, 0, 0, time.UTC)
)

// blog is one instance of Tally with an archive.
type blog struct {
	*Archive
	t        *testing.T
	prefix   string
	db       sqltest.Database
	redis    *testenv.Redis
	elapsed  *atomic.Int64 // seconds
	site     *store.Numbers
	follower *Follower
	log      *strings.Builder
}

func newBlog(t *testing.T, db sqltest.Database) *blog {
	return (&blog{t: t, db: db, redis: testenv.StartRedis(t), elapsed: new(atomic.Int64)}).another()
}

// onEach runs a test on every kind of database.
func onEach(t *testing.T, test func(*blog)) {
	sqltest.Each(t, func(t *testing.T, db sqltest.Database) { test(newBlog(t, db)) })
}

// another starts a further instance.
func (b blog) another() *blog {
	connect, err := conn.ToURL(b.redis.URL())
	b.must(err)
	namer, err := page.NewNamer(page.Options{SlugPath: "/blog/{slug}/"})
	b.must(err)
	b.Archive, b.log = &Archive{URL: b.db.URL, Pages: namer}, new(strings.Builder)
	b.follower = b.NewFollower(slog.New(slog.NewTextHandler(b.log, nil)))
	st := store.New(connect, store.Options{
		Prefix: cmp.Or(b.prefix, "tally"), MaxPages: 100_000, Timezone: time.UTC, Log: slog.New(slog.DiscardHandler),
		Now:     func() time.Time { return firstDay.Add(time.Duration(b.elapsed.Load()) * time.Second) },
		OnWrite: func(site string, writes int, _ store.Mark) { b.follower.note(site, writes) }, OnEdit: b.follower.Edited,
	})
	b.t.Cleanup(func() { st.Close() })
	b.Store, b.site = st, st.Site("default")
	return &b
}

func (b *blog) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b *blog) passDays(n int64) { b.elapsed.Add(24 * 3600 * n) }

// view counts views by one visitor, who is the same every time.
func (b *blog) view(path string, times int) {
	b.t.Helper()
	for range times {
		_, err := b.site.View(ctx, store.View{Target: store.Target{Path: path}, Visitor: "ann"})
		b.must(err)
	}
}

// visit counts a view of /a/ by each of some numbered visitors.
func (b *blog) visit(from, to int) {
	for i := from; i < to; i++ {
		b.elapsed.Add(1)
		_, err := b.site.View(ctx, store.View{Target: store.Target{Path: "/a/"}, Visitor: fmt.Sprint(i)})
		b.must(err)
	}
}

func (b *blog) changeHidden(change func(*page.Overrides) *page.Overrides) {
	b.must(b.site.ChangeOverrides(ctx, func(o *page.Overrides) (*page.Overrides, error) { return change(o), nil }))
}

func (b *blog) like(path string, delta int, ticket string) {
	b.t.Helper()
	_, err := b.site.React(ctx, store.Reaction{Target: store.Target{Path: path}, Kind: reaction.Kind{Name: "like", Max: 1}, Delta: delta, Ticket: ticket})
	b.must(err)
}

func (b *blog) merge(from, to string) {
	b.t.Helper()
	b.must(b.site.ChangeOverrides(ctx, func(r *page.Overrides) (*page.Overrides, error) { return r.WithMove(from, to) }))
	err := b.site.MoveMerged(ctx)
	b.must(err)
}

// tick does what a server does once a minute.
func (b *blog) tick() {
	b.t.Helper()
	b.must(b.sync(ctx, "default", true))
}

// isStopped wants a sync to be refused, and the owner to be told.
func (b *blog) isStopped() {
	b.t.Helper()
	stopped, err := b.Check(ctx)
	b.must(err)
	if err := b.sync(ctx, "default", true); !errors.Is(err, Stopped{"default"}) || !slices.Contains(stopped, Stopped{"default"}) {
		b.t.Errorf("the sync gave %v and the check %v", err, stopped)
	}
}

// elsewhere is an instance with the same archive, on an empty Redis.
func (b blog) elsewhere() *blog {
	b.redis = testenv.StartRedis(b.t)
	return b.another()
}

func (b *blog) restore() []store.ToppedUp {
	b.t.Helper()
	sites, err := b.Restore(ctx)
	b.must(err)
	return sites
}

func (b *blog) export() *backup.Backup {
	b.t.Helper()
	var file bytes.Buffer
	_, err := backup.Export(ctx, &file, b.Store, []string{"default"}, b.Store.Now())
	b.must(err)
	saved, err := backup.Open(ctx, bytes.NewReader(file.Bytes()))
	b.must(err)
	return saved
}

func (b *blog) load(saved *backup.Backup, mode backup.Mode) {
	b.t.Helper()
	_, err := saved.Restore(ctx, b.Store, mode)
	b.must(err)
}

// imports gives a page some views, in place of those that an import of this name gave it.
func (b *blog) imports(name, path string, views int) {
	b.t.Helper()
	b.elapsed.Add(1)
	shares := []store.Entry{{Path: path, Record: record.Figures{"views": int64(views)}.Record()}}
	b.must(b.site.ReplaceShares(ctx, store.Import{Name: name, Format: "table", At: b.Store.Now()}, shares))
}

func (b *blog) set(path, figure string, value int64) {
	b.t.Helper()
	b.elapsed.Add(1)
	_, err := b.site.Set(ctx, path, figure, value)
	b.must(err)
}

// checkpoint returns a function that takes Redis back to this moment.
func (b *blog) checkpoint() (rollBack func()) {
	keys := map[string]string{}
	for _, key := range b.redis.Client.Keys(ctx, "*").Val() {
		keys[key] = b.redis.Client.Dump(ctx, key).Val()
	}
	return func() {
		b.redis.Do("FLUSHALL")
		for key, value := range keys {
			var life time.Duration
			if strings.Contains(key, "s:21") { // a day's ranking
				life = time.Hour
			}
			b.must(b.redis.Client.Restore(ctx, key, life, value).Err())
		}
	}
}

// addPages brings in n pages of one view each.
func (b *blog) addPages(n int) (paths []string) {
	var additions []store.Addition
	for range n {
		path := "/" + rand.Text() + "/"
		paths, additions = append(paths, path), append(additions, store.Addition{Path: path, Record: "views=1"})
	}
	b.must(storetest.Add(ctx, b.site, additions))
	return paths
}

const (
	sites     = "SELECT site, views, uniques FROM tally_sites"
	pages     = "SELECT path, views FROM tally_pages"
	reactions = "SELECT path, kind, total FROM tally_reactions"
	days      = "SELECT " + dayAsText + ", metric, total FROM tally_days"
	pageDays  = "SELECT " + dayAsText + ", path, total FROM tally_page_days WHERE metric = 'views'"
)

// archived wants a query's rows, in any order, each with spaces between its columns.
func (b *blog) archived(query string, want ...string) {
	b.t.Helper()
	rows, err := b.db.Query(query)
	b.must(err)
	defer rows.Close()
	columns, err := rows.Columns()
	b.must(err)
	var got []string
	for rows.Next() {
		var into []any
		var texts []string
		for range columns {
			into = append(into, new(sql.NullString))
		}
		b.must(rows.Scan(into...))
		for _, value := range into {
			texts = append(texts, value.(*sql.NullString).String)
		}
		got = append(got, strings.Join(texts, " "))
	}
	b.must(rows.Err())
	if diff := gocmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got))); diff != "" {
		b.t.Errorf("%s (-want +got)\n%s", query, diff)
	}
}

// holds wants a page's or the site's counts in Redis.
func (b *blog) holds(path, want string) {
	b.t.Helper()
	records, err := b.site.Records(ctx, []string{path})
	b.must(err)
	r := records[0]
	if got := fmt.Sprintf("%d views, %d visitors, %d likes", r.Views(), r.Uniques(), r.Get("like")); got != want {
		b.t.Errorf("%s has %s, want %s", path, got, want)
	}
}

// ranks wants a day's total and ranking of views in Redis.
func (b *blog) ranks(day store.Day, want string) {
	b.t.Helper()
	totals, err := b.site.DayTotals(ctx, []store.Day{day})
	b.must(err)
	scores := b.dayScores(day)
	totals = append(slices.DeleteFunc(totals, func(d store.DayTotal) bool { return d.Metric != store.Views }), store.DayTotal{})
	if got := fmt.Sprint(totals[0].Total, scores); got != want {
		b.t.Errorf("%s has %s, want %s", day, got, want)
	}
}

func (b *blog) dayScores(day store.Day) (scores []store.Score) {
	rankings, err := b.site.DayRankings(ctx, store.DayTotal{Day: day, Metric: store.Views})
	b.must(err)
	for _, path := range slices.Sorted(maps.Keys(rankings[0].Scores)) {
		if score := rankings[0].Scores[path]; score != 0 {
			scores = append(scores, store.Score{Path: path, Score: score})
		}
	}
	return scores
}
