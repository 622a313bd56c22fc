package archive

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/tally/tally/internal/testenv/sqltest"
	"github.com/tally/tally/store"
)

func TestCountsCanBeJoinedToArticlesBySlug(t *testing.T) {
	onEach(t, func(b *blog) {
		b.view("/blog/hello/", 2)
		b.tick()
		b.view("/blog/hello/", 1)
		b.view("/about/", 1)
		b.like("/blog/hello/", 1, "ann")
		b.must(b.site.PutTitles(ctx, map[string]store.Title{"/blog/hello/": {Text: "It's 你好 🎉?\x00"}}))
		b.tick()

		for _, statement := range []string{"CREATE TABLE articles (id INT, slug VARCHAR(200))", "INSERT INTO articles VALUES (7, 'hello')"} {
			_, err := b.db.Exec(statement)
			b.must(err)
		}
		b.archived("SELECT id, title, views, uniques FROM articles JOIN tally_pages USING (slug)", "7 It's 你好 🎉? 3 1")
		b.archived("SELECT path FROM tally_pages WHERE slug IS NULL", "/about/")
		b.archived(sites, "default 4 1")
		b.archived(reactions, "/blog/hello/ like 1")
		b.archived(days, "2100-01-01 views 4", "2100-01-01 visitors 1", "2100-01-01 reactions 1")
		b.archived(pageDays, "2100-01-01 /blog/hello/ 3", "2100-01-01 /about/ 1")
	})
}

func TestPathsStayExact(t *testing.T) {
	onEach(t, func(b *blog) {
		var want, wantDays []string
		for i, path := range []string{"/a.b", "/A.b", "/á.b", "/a.b ", "/🎉/", "/🎈/", `/?'\$1;/`, "/" + strings.Repeat("🎉", 511) + "/"} {
			b.view(path, i+1)
			b.tick()
			want, wantDays = append(want, fmt.Sprint(path, " ", i+1)), append(wantDays, fmt.Sprint("2100-01-01 ", path, " ", i+1))
		}
		b.archived(pages, want...)
		b.archived(pageDays, wantDays...)
	})
}

func TestANameTooLongForTheTablesHoldsNothingUp(t *testing.T) {
	onEach(t, func(b *blog) {
		long := "/" + strings.Repeat("%2A", 400) + "/" // 400 characters, as a reader may send them
		b.view("/old/"+strings.Repeat("a", 500), 1)
		b.tick()
		b.view(long, 1)
		b.like(long, 1, "ann")
		b.view("/a/", 2)
		b.tick()
		b.merge("/old/*", "/"+strings.Repeat("b", 200)+"/*")
		b.view("/a/", 1)
		b.tick()
		b.archived("SELECT path, views FROM tally_pages WHERE LENGTH(path) < 600", "/a/ 3")
	})
}

func TestCorrectionsAndReactionsTakenBackLowerTheArchive(t *testing.T) {
	onEach(t, func(b *blog) {
		b.view("/a/", 5)
		b.view("/spam/", 2)
		b.like("/a/", 1, "ann")
		b.like("/spam/", 1, "ann")
		b.tick()
		b.like("/a/", -1, "ann")
		b.tick()
		b.archived(reactions, "/spam/ like 1")

		b.set("/a/", "views", 3)
		b.must(b.site.Delete(ctx, []string{"/spam/"}))
		b.tick()
		b.archived(pages, "/a/ 3")
		b.archived(sites, "default 3 1")
		b.archived(reactions)
		b.archived(pageDays, "2100-01-01 /a/ 3")
	})
}

func TestOldDaysStayAndFollowAMerge(t *testing.T) {
	onEach(t, func(b *blog) {
		b.view("/old/", 2)
		b.view("/new/", 1)
		b.tick()
		b.passDays(100)
		b.redis.Do("DEL", "tally:{default}:views:2100-01-01") // as it would have expired
		b.view("/old/", 4)
		b.tick()
		b.archived(pageDays, "2100-01-01 /old/ 2", "2100-01-01 /new/ 1", "2100-04-11 /old/ 4")

		b.merge("/old/", "/new/")
		b.tick()
		b.archived(pages, "/new/ 7")
		b.archived(pageDays, "2100-01-01 /new/ 3", "2100-04-11 /new/ 4")
		b.archived(days, "2100-01-01 views 3", "2100-01-01 visitors 1", "2100-04-11 views 4", "2100-04-11 visitors 1")
	})
}

func TestADaysFirstSyncCatchesWhatAKilledInstanceHadPending(t *testing.T) {
	onEach(t, func(b *blog) {
		b.view("/a/", 1)
		b.tick()
		b.another().view("/b/", 2)
		b.passDays(3)
		b.view("/a/", 1)
		b.tick()
		b.archived(pages, "/a/ 2", "/b/ 2")
		b.archived(pageDays, "2100-01-01 /a/ 1", "2100-01-01 /b/ 2", "2100-01-04 /a/ 1")
	})
}

func TestInstancesShareAnArchiveFromItsFirstMoment(t *testing.T) {
	onEach(t, func(b *blog) {
		var running sync.WaitGroup
		for range 3 {
			instance := b.another()
			running.Go(func() {
				for range 8 {
					_, err := instance.site.View(ctx, store.View{Target: store.Target{Path: "/a/"}, Visitor: "ann"})
					if err == nil {
						err = instance.sync(ctx, "default", true)
					}
					if err != nil {
						b.t.Error(err)
					}
				}
			})
		}
		running.Wait()
		b.archived("SELECT views, lost FROM tally_pages", "24 ")
		b.archived(days, "2100-01-01 views 24", "2100-01-01 visitors 1")
	})
}

func TestANewerSchemaIsLeftAlone(t *testing.T) {
	onEach(t, func(b *blog) {
		b.view("/a/", 1)
		b.tick()
		_, err := b.db.Exec("UPDATE tally_schema SET version = version + 1")
		b.must(err)
		b.view("/a/", 1)
		if err := b.SyncCorrection(ctx, "default"); err == nil || !strings.Contains(err.Error(), "upgrade Tally") {
			b.t.Errorf("got %v, want advice to upgrade", err)
		}
		b.archived(pages, "/a/ 1")
	})
}

func TestALaterTitleArrivesWithTheNextFullPass(t *testing.T) {
	t.Parallel()
	b := newBlog(t, sqltest.SQLite(t))
	b.view("/a/", 1)
	b.tick()
	b.must(b.site.PutTitles(ctx, map[string]store.Title{"/a/": {Text: "Late"}}))
	b.passDays(1)
	b.view("/b/", 1)
	b.tick()
	b.archived("SELECT title FROM tally_pages WHERE path = '/a/'", "Late")
}

func TestACorrectionDuringASyncUndoesIt(t *testing.T) {
	t.Parallel()
	b := newBlog(t, sqltest.SQLite(t))
	b.view("/a/", 1)
	b.tick()
	b.view("/a/", 1)
	err := b.withDatabase(ctx, func(ctx context.Context, db *sqlDatabase) error {
		return b.withSite(ctx, db, "default", func(ctx context.Context, s *lockedSite) error {
			b.merge("/a/", "/b/")
			return s.copy(ctx)
		})
	})
	if err == nil || !strings.Contains(err.Error(), errOvertaken.Error()) {
		t.Errorf("got %v", err)
	}
	b.archived(pages, "/a/ 1")
	b.tick()
	b.archived(pages, "/b/ 2")
}

// The figures are those of docs/archive.md.
func TestRedisCommands(t *testing.T) {
	t.Parallel()
	b := newBlog(t, sqltest.SQLite(t))
	costs := func(what string, want int, work func()) {
		t.Helper()
		if commands := b.redis.CommandsDuring(work); commands.Total() != want {
			t.Errorf("%s: %d commands, want %d: %v", what, commands.Total(), want, commands)
		}
	}
	paths := b.addPages(999)
	b.view(paths[0], 1)
	b.tick()

	for _, path := range paths[:500] {
		b.elapsed.Add(1)
		b.view(path, 1)
	}
	costs("500 pages viewed", 7, b.tick)
	b.view(paths[0], 1)
	b.like(paths[0], 1, "ann")
	costs("a view and a reaction", 8, b.tick)
	b.view("/new/", 1)
	costs("a new page", 9, b.tick)
	b.passDays(1)
	b.view(paths[0], 1)
	costs("the day's first, of 1,000 pages", 11, b.tick)
}
