package archive

import (
	"fmt"
	"sync"
	"testing"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/internal/testenv/sqltest"
	"github.com/tally/tally/internal/testenv/storetest"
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
		for _, score := range b.dayScores(day) {
			want = append(want, fmt.Sprint(day, " ", score.Path, " ", score.Score))
		}
	}
	b.archived(pageDays+" AND total <> 0", want...)
}

func TestASiteTooLargeToHoldIsCopiedWholeWhileItGrows(t *testing.T) {
	t.Parallel()
	const size, readers, deleted = 3*stride + 1, 500, 50
	b := newBlog(t, sqltest.Postgres(t))
	paths := b.addPages(size)
	scores := make([]store.Score, size)
	for i, path := range paths {
		scores[i] = store.Score{Path: path, Score: 1}
	}
	b.must(storetest.AddDay(ctx, b.site, store.DayTotal{Day: b.Store.Today(), Metric: store.Views, Total: size}, scores))
	var syncing sync.WaitGroup
	syncing.Go(func() {
		if err := b.sync(ctx, "default", true); err != nil {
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

func TestTheDaysFollowEveryCorrection(t *testing.T) {
	remove := func(b *blog, path string) { b.must(b.site.Delete(ctx, []string{path})) }
	for name, correct := range map[string]func(*blog){
		"raising a page":     func(b *blog) { b.set("/a/", "views", 100) },
		"lowering a page":    func(b *blog) { b.set("/a/", "views", 0) },
		"deleting a page":    func(b *blog) { remove(b, "/a/") },
		"merging":            func(b *blog) { b.merge("/a/", "/b/") },
		"merging and back":   func(b *blog) { b.merge("/a/", "/c/"); b.merge("/c/", "/a/") },
		"merging and delete": func(b *blog) { b.merge("/a/", "/c/"); remove(b, "/c/") },
		"merging and lower":  func(b *blog) { b.merge("/a/", "/b/"); b.set("/b/", "views", 0) },
		"merging twice":      func(b *blog) { b.merge("/a/*", "/c/*"); b.merge("/a/", "/b/") },
		"deleting and view":  func(b *blog) { remove(b, "/a/"); b.view("/a/", 1) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := newBlog(t, sqltest.SQLite(t))
			b.viewDaily(6, map[string]int{"/a/": 2, "/b/": 1})
			correct(b)
			b.tick()
			b.mirrors(6)
		})
	}
}

func TestAPageThatIsMergedAndThenDeletedIsGone(t *testing.T) {
	onEach(t, func(b *blog) {
		b.view("/spam/", 2)
		b.view("/a/", 1)
		b.tick()
		b.merge("/spam/", "/bin/")
		b.must(b.site.Delete(ctx, []string{"/bin/"}))
		b.tick()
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
	b.must(b.site.ChangeOverrides(ctx, func(r *page.Overrides) (*page.Overrides, error) { return r.WithMove("/b/", "/c/") }))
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
		b.must(b.site.ChangeOverrides(ctx, func(r *page.Overrides) (*page.Overrides, error) { return r.WithMove(move[0], move[1]) }))
		b.tick()
		err := b.site.MoveMerged(ctx)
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
