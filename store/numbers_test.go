package store

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/tally/tally/store/conn"
)

func TestABatchSentAgainIsStoredOnce(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		write := func() []Written { return []Written{f.view("/a/", "v1"), f.react("/a/", "clap", 1, "t1")} }
		write()
		f.store.batches.Add(-2)
		for _, again := range write() {
			if !again.Counted || again.Page != "views=1 uniques=1 clap=1" {
				t.Errorf("got %+v", again)
			}
		}
	})
}

func TestABatchThatWasOvertakenChangesNothing(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		f.viewTimes("/a/", 2)
		f.store.batches.Store(0)
		if _, err := f.View(t.Context(), View{Target: Target{Path: "/a/"}}); !errors.Is(err, conn.ErrUnavailable) || f.page("/a/").Views() != 2 {
			t.Errorf("got %v and %s", err, f.page("/a/"))
		}
	})
}

func TestOldReceiptsAreDropped(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		for range 10 {
			f.restart()
			f.view("/a/", "")
			f.advance(2 * time.Minute)
		}
		if receipts := must(f.fields(t.Context(), "receipts"))[0]; strings.Count(receipts, ";") != 3 {
			t.Errorf("want those of the last five minutes, got %s", receipts)
		}
	})
}

func TestInstancesAgreeAgainAfterRedisIsEmptied(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		f.view("/a/", "v1")
		must(f.server.Del(t.Context(), f.keys.counts(), f.keys.visitors(SiteEntry), f.keys.visitors("/a/")).Result())
		must(f.instance().View(t.Context(), View{Target: Target{Path: "/a/"}, Visitor: "v1"}))
		if got := f.view("/a/", "v1").Page; got != "views=2 uniques=1" {
			t.Errorf("got %s", got)
		}
	})
}

func TestANewerLayoutIsRefused(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		f.view("/a/", "")
		must(f.server.HSet(t.Context(), f.keys.counts(), fieldLayout, layout+1).Result())
		_, writeErr := f.View(t.Context(), View{Target: Target{Path: "/a/"}})
		_, readErr := f.instance().Counts(t.Context(), nil)
		for _, err := range []error{writeErr, readErr} {
			if !errors.Is(err, conn.ErrUnavailable) || !strings.Contains(err.Error(), "upgrade Tally") {
				t.Errorf("got %v", err)
			}
		}
		if got := must(f.fields(t.Context(), "/a/"))[0]; got != "views=1 uniques=0" {
			t.Errorf("the page has %s", got)
		}
	})
}

func TestRecentCountsFollowOwnWritesAndThenExpire(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		paths := []string{"/a/"}
		f.viewTimes("/a/", 2)
		// A slow read's reply arrives after the writes'.
		f.store.recent.keep(f.state.Load(), f.store.Now(), 1, "views=1 uniques=0", paths, []string{"views=1 uniques=0"})
		if counts, ok := f.RecentCounts(paths); !ok || counts.Pages[0].Views() != 2 || counts.Site.Views() != 2 {
			t.Errorf("got %+v, %v", counts, ok)
		}
		f.advance(Fresh)
		if counts, ok := f.RecentCounts(paths); ok {
			t.Errorf("still has %+v", counts)
		}
	})
}
