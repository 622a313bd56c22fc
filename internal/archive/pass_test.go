package archive

import (
	"context"
	"fmt"
	"sync"
	"testing"

	"github.com/tally/tally/internal/rules"
	"github.com/tally/tally/internal/testenv/sqltest"
	"github.com/tally/tally/store"
)

// viewDaily views and archives pages on each of some days.
func (b *blog) viewDaily(days int, views map[string]int) {
	b.t.Helper()
	for range days {
		b.passDays(1)
		for path, times := range views {
			b.view(path, times)
			b.tick()
		}
	}
}

// mirrors wants the archive's scores of views on some last days to be those in Redis.
func (b *blog) mirrors(days int) {
	b.t.Helper()
	var want []string
	for _, day := range b.Store.LastDays(days) {
		scores, err := b.site.DayScores(ctx, store.Views, day)
		b.must(err)
		for _, score := range scores {
			want = append(want, fmt.Sprint(day, " ", score.Path, " ", score.Score))
		}
	}
	b.archived(pageDays+" AND total <> 0", want...)
}

func TestASiteTooLargeToHoldIsCopiedWholeWhileItGrows(t *testing.T) {
	t.Parallel()
	const size, readers, deleted = maxScores + 3*stride, 500, 50
	b := newBlog(t, sqltest.Postgres(t))
	paths := b.addPages(size)
	scores := make([]store.Score, size)
	for i, path := range paths {
		scores[i] = store.Score{Path: path, Score: 1}
	}
	b.must(b.site.AddDay(ctx, store.DayTotal{Day: b.Store.Today(), Metric: store.Views, Total: size}, scores))
	var syncing sync.WaitGroup
	syncing.Go(func() {
		if err := b.flush(ctx, b.changes); err != nil {
			t.Error(err)
		}
	})
	for i := range readers {
		b.view(paths[size-1-i], 1)
		b.view(fmt.Sprint("/new/", i), 1)
	}
	syncing.Wait()
	b.tick()
	b.archived(sites, fmt.Sprint("default ", size+2*readers, " 1"))

	// The page that comes back has left yesterday's ranking, which no scan of Redis shows.
	b.must(b.site.Delete(ctx, paths[:deleted]))
	b.passDays(1)
	b.view(paths[0], 3)
	b.tick()
	b.archived(sites, fmt.Sprint("default ", size+2*readers-deleted+3, " 1"))
	b.mirrors(2)
}

func TestWhatAScanBringsTwiceIsSettledOnce(t *testing.T) {
	t.Parallel()
	b := newBlog(t, sqltest.SQLite(t))
	b.view("/a/", 3)
	b.tick()
	rollBack := b.checkpoint()
	b.view("/a/", 4)
	b.tick()
	rollBack()

	everything := changed{everything: true}
	b.must(b.withDatabase(ctx, func(ctx context.Context, db *database) error {
		return b.withSite(ctx, db, "default", everything, func(s *lockedSite) error {
			b.must(s.copyAll(ctx))
			b.view("/b/", 1)
			return s.sync(ctx, everything)
		})
	}))
	b.archived("SELECT path, views, lost_views FROM tally_pages", "/a/ 7 4", "/b/ 1 0")
	b.archived("SELECT path, total, lost FROM tally_page_days", "/a/ 7 4", "/b/ 1 0")
	b.archived("SELECT total, lost FROM tally_days", "8 4")
}

func TestACorrectionReadsOnlyTheClosedDaysThatItMustAndLeavesThemRight(t *testing.T) {
	set := func(path string, views int64) func(*blog) {
		return func(b *blog) { b.setViews(path, views) }
	}
	remove := func(b *blog, path string) { b.must(b.site.Delete(ctx, []string{path})) }
	const days, open, closed = 6, 2, 4
	for name, c := range map[string]struct {
		correct func(*blog)
		scans   int
	}{
		"raising a page":     {set("/a/", 100), open},
		"lowering a page":    {set("/a/", 0), open + closed},
		"deleting a page":    {func(b *blog) { remove(b, "/a/") }, open},
		"merging":            {func(b *blog) { b.merge("/a/", "/b/") }, open},
		"merging and back":   {func(b *blog) { b.merge("/a/", "/c/"); b.merge("/c/", "/a/") }, open},
		"merging and delete": {func(b *blog) { b.merge("/a/", "/c/"); remove(b, "/c/") }, open + closed},
		"merging and lower":  {func(b *blog) { b.merge("/a/", "/b/"); set("/b/", 0)(b) }, open + closed},
		"merging twice":      {func(b *blog) { b.merge("/a/*", "/c/*"); b.merge("/a/", "/b/") }, open + closed},
		"deleting and view":  {func(b *blog) { remove(b, "/a/"); b.view("/a/", 1) }, open + closed},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := newBlog(t, sqltest.SQLite(t))
			b.viewDaily(days, map[string]int{"/a/": 2, "/b/": 1})
			c.correct(b)
			if commands := b.redis.CommandsDuring(b.tick); commands["zscan"] != c.scans {
				t.Errorf("read %d days, want %d", commands["zscan"], c.scans)
			}
			b.mirrors(days)
		})
	}
}

func TestAPageThatIsMergedAndThenDeletedIsGoneAfterTwoPasses(t *testing.T) {
	onEach(t, func(b *blog) {
		b.view("/spam/", 2)
		b.view("/a/", 1)
		b.tick()
		b.merge("/spam/", "/bin/")
		b.must(b.site.Delete(ctx, []string{"/bin/"}))
		b.tick()
		b.must(b.Sync(ctx))
		b.archived(pages, "/a/ 1")
		b.archived(sites, "default 1 1")
	})
}

func TestAMergeThatBreaksOffLosesNoOldDays(t *testing.T) {
	t.Parallel()
	b := newBlog(t, sqltest.SQLite(t))
	b.view("/a/", 2)
	b.tick()
	b.passDays(100)
	b.merge("/a/", "/b/")
	b.must(b.site.ChangeRules(ctx, func(r *rules.Rules) (*rules.Rules, error) { return r.WithMove("/b/", "/c/") }))
	b.tick()
	b.archived(pageDays, "2100-01-01 /c/ 2")
}

func TestSyncsInTheMiddleOfTwoMergesLoseNoOldDays(t *testing.T) {
	t.Parallel()
	b := newBlog(t, sqltest.SQLite(t))
	b.view("/a/", 2)
	b.tick()
	b.passDays(100)
	for _, move := range [][2]string{{"/a/", "/b/"}, {"/b/", "/c/"}} {
		b.must(b.site.ChangeRules(ctx, func(r *rules.Rules) (*rules.Rules, error) { return r.WithMove(move[0], move[1]) }))
		b.tick()
		_, err := b.site.Settle(ctx)
		b.must(err)
	}
	b.tick()
	b.archived(pageDays, "2100-01-01 /c/ 2")
}

func TestADeletedPageTakesItsWithdrawnReactionsAlong(t *testing.T) {
	t.Parallel()
	b := newBlog(t, sqltest.SQLite(t))
	b.like("/a/", 1, "t")
	b.passDays(1)
	b.like("/a/", -1, "t")
	b.like("/b/", 1, "u")
	b.tick()
	b.passDays(5)
	b.view("/b/", 1)
	b.tick()
	b.must(b.site.Delete(ctx, []string{"/a/"}))
	b.view("/a/", 1)
	b.tick()
	b.archived("SELECT path, total FROM tally_page_days WHERE metric = 'reactions' AND total <> 0", "/b/ 1")
}
