package archive

import (
	"slices"
	"sync"
	"testing"

	"github.com/tally/tally/internal/rules"
	"github.com/tally/tally/store"
)

func TestRestoreAfterFlushKeepsWhatWasCountedSince(t *testing.T) {
	onEach(t, func(b *blog) {
		b.view("/a/", 5)
		b.view("/b/", 2)
		b.like("/a/", 1, "ann")
		b.setViews(store.SiteEntry, 100)
		b.tick()

		b.redis.Do("FLUSHALL")
		b.view("/a/", 1)
		b.tick()
		b.archived(pages, "/a/ 6", "/b/ 2")
		b.archived(sites, "default 101 2")
		b.view("/b/", 1) // not archived yet

		for _, want := range []Restored{{"default", 2, 100, 1}, {Site: "default"}} {
			if got := b.restore(); !slices.Equal(got, []Restored{want}) {
				b.t.Errorf("restored %v, want %v", got, want)
			}
			b.holds("/a/", "6 views, 2 visitors, 1 likes")
			b.holds("/b/", "3 views, 2 visitors, 0 likes")
			b.holds(store.SiteEntry, "102 views, 2 visitors, 1 likes")
			b.ranks("2100-01-01", "9 [{/a/ 6} {/b/ 3}]")
			b.tick()
			b.archived("SELECT path, views, lost FROM tally_pages", "/a/ 6 ", "/b/ 3 ")
			b.archived(sites, "default 102 2")
			b.archived(days, "2100-01-01 views 9", "2100-01-01 reactions 1")
		}
	})
}

func TestRestoreIntoAnEmptyRedisBringsEverySiteAndItsRules(t *testing.T) {
	onEach(t, func(b *blog) {
		b.addPages(2*batch + 1)
		b.view("/old/", 2)
		b.merge("/old/", "/new/")
		b.must(b.site.ChangeRules(ctx, func(r *rules.Rules) (*rules.Rules, error) { return r.WithHidden("/tags/*"), nil }))
		docs := *b
		docs.site = b.Store.Site("docs")
		docs.view("/new/", 3)
		b.tick()

		b.redis.Do("FLUSHALL")
		b.passDays(100)
		b.restore()
		b.holds(store.SiteEntry, "1003 views, 1 visitors, 0 likes")
		b.ranks("2100-01-01", "2 []")
		docs.holds("/new/", "3 views, 1 visitors, 0 likes")
		got, err := b.site.Rules(ctx)
		b.must(err)
		if want := `{"moved":{"/old/":"/new/"},"hidden":["/tags/*"]}`; got.String() != want {
			b.t.Errorf("the rules are %s, want %s", got, want)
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
		b.tick()
		b.archived(pages, "/a/ 4", "/c/ 3")

		b.restore()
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
		b.tick()
		b.archived(pages, "/a/ 7", "/b/ 1", "/c/ 1")
		b.view("/a/", 1)
		b.tick()
		b.archived(pages, "/a/ 8", "/b/ 1", "/c/ 1")

		b.restore()
		b.holds("/a/", "8 views, 1 visitors, 0 likes")
		b.ranks("2100-01-01", "10 [{/a/ 8} {/b/ 1} {/c/ 1}]")
	})
}

func TestLossesAddUp(t *testing.T) {
	onEach(t, func(b *blog) {
		for range 3 {
			b.view("/a/", 2)
			b.tick()
			b.redis.Do("FLUSHALL")
		}
		b.restore()
		b.holds("/a/", "6 views, 3 visitors, 0 likes")
	})
}

func TestNumbersBroughtBackAnotherWayAreNotDoubled(t *testing.T) {
	onEach(t, func(b *blog) {
		b.view("/a/", 5)
		b.tick()
		b.redis.Do("FLUSHALL")
		b.must(b.site.Add(ctx, []store.Addition{{Path: "/a/", Record: "views=3"}}))
		b.tick()
		b.archived("SELECT views, lost_views FROM tally_pages", "5 2")
		b.restore()
		b.holds("/a/", "5 views, 1 visitors, 0 likes")
	})
}

func TestTheOwnersFigureWinsOverWhatWasLost(t *testing.T) {
	onEach(t, func(b *blog) {
		b.view("/a/", 5)
		b.view("/b/", 4)
		b.like("/a/", 1, "ann")
		b.tick()
		b.redis.Do("FLUSHALL")
		b.setViews("/a/", 2)
		b.tick()
		b.archived(pages, "/a/ 2", "/b/ 4")
		b.setViews(store.SiteEntry, 50)
		b.tick()
		b.archived(sites, "default 50 1")

		b.restore()
		b.holds("/a/", "2 views, 1 visitors, 1 likes")
		b.holds(store.SiteEntry, "50 views, 1 visitors, 1 likes")
		b.archived(sites, "default 50 1")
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
