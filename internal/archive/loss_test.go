package archive

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tally/tally/internal/backup"
	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/internal/testenv/sqltest"
	"github.com/tally/tally/store"
)

func TestRestoreAfterFlushKeepsWhatWasCountedSince(t *testing.T) {
	onEach(t, func(b *blog) {
		b.view("/a/", 5)
		b.view("/b/", 2)
		b.like("/a/", 1, "ann")
		b.set(store.SiteEntry, "views", 100)
		b.tick()

		b.redis.Do("FLUSHALL")
		b.view("/a/", 1)
		b.isStopped()
		b.archived("SELECT path, views, lost_views FROM tally_pages", "/a/ 5 5", "/b/ 2 2")
		b.view("/b/", 1)

		for _, want := range []store.ToppedUp{{Site: "default", Pages: 2, Days: 2, Views: 100, Reactions: 1}, {Site: "default"}} {
			if got := b.restore(); !slices.Equal(got, []store.ToppedUp{want}) {
				b.t.Errorf("restored %v, want %v", got, want)
			}
			b.holds("/a/", "6 views, 2 visitors, 1 likes")
			b.holds("/b/", "3 views, 2 visitors, 0 likes")
			b.holds(store.SiteEntry, "102 views, 2 visitors, 1 likes")
			b.ranks("2100-01-01", "9 [{/a/ 6} {/b/ 3}]")
			b.tick()
			b.archived("SELECT path, views, lost_views FROM tally_pages", "/a/ 6 0", "/b/ 3 0")
			b.archived(sites, "default 102 2")
			b.archived(days, "2100-01-01 views 9", "2100-01-01 visitors 2", "2100-01-01 reactions 1")
		}
	})
}

func TestRestoreIntoAnEmptyRedisBringsEverySiteAndItsOverrides(t *testing.T) {
	onEach(t, func(b *blog) {
		b.addPages(2*batch + 1)
		b.view("/old/", 2)
		b.merge("/old/", "/new/")
		b.changeHidden(func(o *page.Overrides) *page.Overrides { return o.WithHidden("/tags/*") })
		docs := *b
		docs.site = b.Store.Site("docs")
		docs.view("/new/", 3)
		b.must(b.SyncCorrection(ctx, "docs"))
		b.tick()

		b.redis.Do("FLUSHALL")
		b.passDays(100)
		b.restore()
		b.holds(store.SiteEntry, "1003 views, 1 visitors, 0 likes")
		b.ranks("2100-01-01", "2 []")
		docs.holds("/new/", "3 views, 1 visitors, 0 likes")
		got, err := b.site.Overrides(ctx)
		b.must(err)
		if want := `{"moved":{"/old/":"/new/"},"hidden":["/tags/*"]}`; got.String() != want {
			b.t.Errorf("the overrides are %s, want %s", got, want)
		}
	})
}

func TestMergesBeforeAndAfterALossBothHold(t *testing.T) {
	onEach(t, func(b *blog) {
		b.view("/a/", 1)
		b.merge("/a/", "/c/")
		b.view("/b/", 2)
		b.tick()
		b.redis.Do("FLUSHALL")
		b.view("/a/", 4) // Redis no longer knows that it moved
		b.merge("/b/", "/c/")
		b.restore()
		b.tick()
		b.archived("SELECT path, views, lost_views FROM tally_pages", "/c/ 7 0")
		b.archived(pageDays, "2100-01-01 /c/ 7")
		b.ranks("2100-01-01", "7 [{/c/ 7}]")
	})
}

func TestARollbackNeitherLowersNorDoubles(t *testing.T) {
	onEach(t, func(b *blog) {
		b.view("/a/", 3)
		b.tick()
		rollBack := b.checkpoint()
		b.view("/a/", 4)
		b.view("/b/", 1)
		b.tick()

		rollBack()
		b.view("/c/", 1)
		b.isStopped()
		b.passDays(1)
		b.view("/a/", 9)
		b.isStopped()
		b.archived(pages, "/a/ 7", "/b/ 1")

		b.restore()
		b.holds("/a/", "16 views, 1 visitors, 0 likes")
		b.ranks("2100-01-01", "9 [{/a/ 7} {/b/ 1} {/c/ 1}]")
		b.tick()
		b.archived(pages, "/a/ 16", "/b/ 1", "/c/ 1")
	})
}

func TestPuttingTheRealRedisBackDoublesNothing(t *testing.T) {
	onEach(t, func(b *blog) {
		b.view("/a/", 1000)
		b.tick()
		putBack := b.checkpoint()
		b.redis.Do("FLUSHALL")
		b.view("/a/", 1)
		b.isStopped()

		putBack()
		b.view("/a/", 1)
		b.tick() // it goes on by itself
		b.restore()
		b.holds("/a/", "1001 views, 1 visitors, 0 likes")
		b.archived("SELECT views, lost_views FROM tally_pages", "1001 0")
	})
}

func TestACommandUnderAnotherPrefixDoublesNothing(t *testing.T) {
	onEach(t, func(b *blog) {
		b.view("/a/", 10)
		b.tick()
		other := *b
		other.prefix = "other"
		shell := other.another()
		shell.changeHidden(func(o *page.Overrides) *page.Overrides { return o.WithHidden("/x/") })
		if err := shell.SyncCorrection(ctx, "default"); !errors.Is(err, Stopped{"default"}) {
			b.t.Errorf("got %v", err)
		}
		b.archived("SELECT views, lost_views FROM tally_pages", "10 0")
		b.view("/a/", 1)
		b.tick()
		b.restore()
		b.holds("/a/", "11 views, 1 visitors, 0 likes")
	})
}

func TestARehearsalCostsNothing(t *testing.T) {
	onEach(t, func(b *blog) {
		b.view("/a/", 500)
		saved := b.export()
		b.view("/b/", 300)
		b.tick()
		b.redis.Do("FLUSHALL")
		for range 10 {
			b.view("/a/", 1)
			b.isStopped()
		}
		scratch := b.elsewhere()
		scratch.restore()
		scratch.restore()
		scratch.holds("/b/", "300 views, 1 visitors, 0 likes")
		scratch.set("/a/", "views", 1)
		if err := scratch.SyncCorrection(ctx, "default"); !errors.Is(err, ErrNotServed) {
			b.t.Errorf("got %v", err)
		}
		scratch.load(saved, backup.Replace)
		scratch.isStopped()

		b.view("/a/", 1)
		b.restore()
		b.holds("/a/", "511 views, 2 visitors, 0 likes")
		b.holds("/b/", "300 views, 1 visitors, 0 likes")
		b.tick()
		b.archived(pages, "/a/ 511", "/b/ 300")
	})
}

func TestEvictionLowersNothing(t *testing.T) {
	onEach(t, func(b *blog) {
		b.imports("umami", "/b/", 7)
		b.view("/b/", 3)
		b.passDays(1)
		b.visit(0, 2000)
		b.tick()
		before, err := b.site.Records(ctx, []string{"/a/"})
		b.must(err)
		for _, key := range b.redis.Client.Keys(ctx, "*").Val() {
			if !strings.HasSuffix(key, ":counts") {
				b.redis.Do("DEL", key)
			}
		}
		b.visit(2000, 2020)
		b.tick()
		b.tick()

		b.archived(pageDays, "2100-01-01 /b/ 3", "2100-01-02 /a/ 2000")
		b.visit(2020, 2030)
		b.tick()
		b.archived(pageDays, "2100-01-01 /b/ 3", "2100-01-02 /a/ 2010")
		b.archived("SELECT path FROM tally_pages WHERE uniques >= "+fmt.Sprint(before[0].Uniques()+18), "/a/")
		b.archived("SELECT name, path, figures FROM tally_shares", "umami /b/ views=7")
		b.hasAlarms(store.Evicted)

		b.restore()
		b.hasAlarms()
		if life := b.redis.Client.TTL(ctx, "tally:{default}:views:2100-01-02").Val(); life <= 0 {
			b.t.Errorf("the new ranking expires in %v", life)
		}
		b.ranks("2100-01-01", "3 [{/b/ 3}]")
		b.ranks("2100-01-02", "2030 [{/a/ 2010}]")
		b.imports("umami", "/b/", 7)
		b.holds("/b/", "10 views, 1 visitors, 0 likes")
		b.tick()
		b.archived("SELECT SUM(total), SUM(lost) FROM tally_page_days", "2013 0")
	})
}

func (b *blog) hasAlarms(want ...store.Alarm) {
	b.t.Helper()
	got, err := b.site.Alarms(ctx)
	if err != nil || !slices.Equal(got, want) {
		b.t.Errorf("the alarms are %v, %v; want %v", got, err, want)
	}
}

func TestReplacingIsACorrection(t *testing.T) {
	onEach(t, func(b *blog) {
		b.view("/a/", 100)
		saved := b.export()
		b.imports("umami", "/a/", 5030)
		b.tick()
		b.load(saved, backup.Replace)
		b.restore()
		b.holds("/a/", "100 views, 1 visitors, 0 likes")
		b.archived(pages, "/a/ 100")
		b.archived("SELECT name FROM tally_imports")
	})
}

func TestAnOlderBackupAfterALossLowersNothingAndDoublesNothing(t *testing.T) {
	onEach(t, func(b *blog) {
		b.view("/a/", 3)
		b.like("/a/", 1, "ann")
		saved := b.export()
		b.view("/a/", 2)
		b.tick()
		for _, mode := range []backup.Mode{backup.IntoEmpty, backup.Add, backup.Replace} {
			b.redis.Do("FLUSHALL")
			b.load(saved, mode)
			b.isStopped()
			b.restore()
			b.like("/a/", -1, "ann")
			b.holds("/a/", "5 views, 1 visitors, 0 likes")
		}

		b.redis.Do("FLUSHALL")
		b.restore()
		if _, err := saved.Restore(ctx, b.Store, backup.Add); err == nil || !strings.Contains(err.Error(), "twice") {
			b.t.Errorf("adding the backup to the archive's counts gave %v", err)
		}
	})
}

func TestImportsComeBackAndCountOnce(t *testing.T) {
	onEach(t, func(b *blog) {
		b.view("/a/", 1)
		b.imports("umami", "/a/", 50)
		b.imports("waline", "/b/", 7)
		b.tick()
		b.redis.Do("FLUSHALL")
		b.imports("umami", "/a/", 60) // the owner's first thought
		b.restore()
		b.imports("waline", "/b/", 7)
		b.holds("/a/", "61 views, 1 visitors, 0 likes")
		b.holds("/b/", "7 views, 0 visitors, 0 likes")
	})
}

func TestCorrectionsOutlastARollback(t *testing.T) {
	onEach(t, func(b *blog) {
		b.view("/a/", 9)
		b.view("/spam/", 4)
		b.view("/old/", 2)
		b.view("/new/", 1)
		b.tick()
		rollBack := b.checkpoint()
		b.set("/a/", "views", 3)
		b.merge("/old/", "/new/")
		b.must(b.site.Delete(ctx, []string{"/spam/"}))
		b.tick()

		rollBack()
		b.restore()
		b.ranks("2100-01-01", "6 [{/a/ 3} {/new/ 3}]")
		b.tick()
		b.archived(pages, "/a/ 3", "/new/ 3")
		b.archived(sites, "default 6 1")
	})
}

func TestTheOwnersFigureWinsOverWhatWasLost(t *testing.T) {
	onEach(t, func(b *blog) {
		b.view("/a/", 5)
		b.view("/b/", 4)
		b.like("/a/", 1, "ann")
		b.tick()
		b.redis.Do("FLUSHALL")
		b.set("/a/", "views", 2)
		b.set(store.SiteEntry, "views", 50)

		b.restore()
		b.holds("/a/", "2 views, 1 visitors, 1 likes")
		b.holds(store.SiteEntry, "50 views, 1 visitors, 1 likes")
		b.ranks("2100-01-01", "6 [{/a/ 2} {/b/ 4}]")
		b.tick()
		b.archived(sites, "default 50 1")
	})
}

func TestADayThatIsSetAfterALossLeavesTheOtherDays(t *testing.T) {
	onEach(t, func(b *blog) {
		b.view("/a/", 30)
		b.passDays(1)
		b.view("/a/", 5)
		b.tick()
		b.redis.Do("FLUSHALL")
		b.view("/a/", 40)
		_, err := b.site.SetDay(ctx, "/a/", "2100-01-02", 4)
		b.must(err)
		b.restore()
		b.tick()
		b.archived(pages, "/a/ 34")
		b.archived(pageDays, "2100-01-01 /a/ 30", "2100-01-02 /a/ 4")
	})
}

func TestABackupFromAfterACorrectionIsNotCorrectedAgain(t *testing.T) {
	onEach(t, func(b *blog) {
		b.view("/a/", 60)
		b.tick()
		b.set("/a/", "views", 50)
		b.tick()
		saved := b.export()
		b.redis.Do("FLUSHALL")
		b.view("/a/", 20)
		b.load(saved, backup.Add)
		b.restore()
		b.tick()
		b.archived(pages, "/a/ 70")
	})
}

func TestKeysThatOutliveTheCountsHashAreNotDoubled(t *testing.T) {
	onEach(t, func(b *blog) {
		b.visit(0, 50)
		b.set("/a/", "views", 49) // which folds the backlog
		b.tick()
		b.redis.Do("DEL", "tally:{default}:counts")
		b.restore()
		b.visit(50, 100)
		b.tick()
		b.archived(pageDays, "2100-01-01 /a/ 99")
		b.archived("SELECT views FROM tally_pages WHERE uniques BETWEEN 94 AND 99", "99")
	})
}

func TestAnEvictedDayComesBackWithinWhatTheOwnerHasSet(t *testing.T) {
	onEach(t, func(b *blog) {
		b.view("/a/", 51)
		b.set("/a/", "views", 50) // which folds the backlog
		b.tick()
		b.redis.Do("FLUSHALL")
		b.restore()
		b.redis.Do("DEL", "tally:{default}:views:2100-01-01", "tally:{default}:views")
		b.set("/a/", "views", 10)
		b.restore()
		b.hasAlarms()
		b.ranks("2100-01-01", "10 [{/a/ 10}]")
	})
}

func TestACommandWithAMistypedArchiveLeavesTheMarkAlone(t *testing.T) {
	t.Parallel()
	b := newBlog(t, sqltest.SQLite(t))
	b.view("/a/", 1)
	b.tick()
	typo := b.another()
	typo.URL = sqltest.SQLite(t).URL
	if err := typo.SyncCorrection(ctx, "default"); !errors.Is(err, ErrNotServed) {
		t.Errorf("got %v", err)
	}
	b.tick()
}

func TestARecordEditedByHandLowersNothing(t *testing.T) {
	onEach(t, func(b *blog) {
		b.view("/a/", 5)
		b.tick()
		b.redis.Do("HSET", "tally:{default}:counts", "/a/", "five")
		b.passDays(1)
		b.view("/b/", 1)
		b.tick()
		b.archived(pages, "/a/ 5", "/b/ 1")
	})
}

func TestTwoRestoresAtOnceAddOnce(t *testing.T) {
	onEach(t, func(b *blog) {
		b.view("/a/", 5)
		b.tick()
		b.redis.Do("FLUSHALL")
		var running sync.WaitGroup
		for _, instance := range []*blog{b.another(), b.another()} {
			running.Go(func() {
				if _, err := instance.Restore(ctx); err != nil {
					b.t.Error(err)
				}
			})
		}
		running.Wait()
		b.holds("/a/", "5 views, 1 visitors, 0 likes")
		b.ranks("2100-01-01", "5 [{/a/ 5}]")
	})
}

func TestAPageThatWasShownAgainStaysShownAfterARollback(t *testing.T) {
	onEach(t, func(b *blog) {
		b.view("/a/", 1)
		b.changeHidden(func(o *page.Overrides) *page.Overrides { return o.WithHidden("/a/", "/tags/*") })
		b.tick()
		rollBack := b.checkpoint()
		b.changeHidden(func(o *page.Overrides) *page.Overrides { return o.WithoutHidden("/a/") })
		b.tick()

		rollBack()
		b.changeHidden(func(o *page.Overrides) *page.Overrides { return o.WithHidden("/drafts/*") })
		b.restore()
		b.tick()
		b.archived("SELECT rules FROM tally_sites", `{"hidden":["/drafts/*","/tags/*"]}`)
	})
}

func TestAnOlderBackupDoesNotBringADeletedPageBack(t *testing.T) {
	onEach(t, func(b *blog) {
		b.view("/a/", 2)
		b.view("/spam/", 40)
		b.tick()
		saved := b.export()
		b.must(b.site.Delete(ctx, []string{"/spam/"}))
		b.tick()

		b.redis.Do("FLUSHALL")
		b.load(saved, backup.IntoEmpty)
		b.restore()
		b.tick()
		b.archived(pages, "/a/ 2")
		b.archived(sites, "default 2 1")
	})
}
