package store

import (
	"errors"
	"fmt"
	"os"
	"slices"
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
		if _, err := f.sendViews(t.Context(), 0, []View{{Target: Target{Path: "/a/"}}}); !errors.Is(err, errStale) || f.page("/a/").Views() != 2 {
			t.Errorf("got %v and %s", err, f.page("/a/"))
		}
	})
}

func TestAWriteReadsFewReceiptsHoweverManyWritersThereAre(t *testing.T) {
	t.Parallel()
	f := newFixture(t, servers["redis"](t))
	receiptsAfter := func(instances int) (most, all int) {
		for range instances {
			f.store.instance = randomWord()
			f.view("/a/", "")
		}
		for field, receipts := range must(f.server.HGetAll(t.Context(), f.keys.counts()).Result()) {
			if count := strings.Count(receipts, ";"); strings.HasPrefix(field, "receipts:") {
				most, all = max(most, count), all+count
			}
		}
		return most, all
	}
	if most, all := receiptsAfter(1000); most > 20 || all < 1000 {
		t.Errorf("one field has %d of %d receipts", most, all)
	}
	f.advance(5 * time.Minute)
	if _, all := receiptsAfter(1000); all > 1200 { // a few fields got no write
		t.Errorf("%d receipts are kept", all)
	}
}

func TestAScriptsErrorNamesItsFileAndLine(t *testing.T) {
	source := strings.Split(string(must(os.ReadFile("record/record.lua"))), "\n")
	line := 1 + slices.IndexFunc(source, func(line string) bool { return strings.Contains(line, "call('PFADD'") })
	onEveryServer(t, func(t *testing.T, f *fixture) {
		f.does(f.server.SAdd(t.Context(), f.keys.visitors("/a/"), "not a HyperLogLog").Err())
		_, err := f.View(t.Context(), View{Target: Target{Path: "/a/"}, Visitor: "v1"})
		if want := fmt.Sprintf("store/record/record.lua:%d:", line); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "WRONGTYPE") {
			t.Errorf("got %v, want %s", err, want)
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
		f.store.recent.keep(f.state.Load(), f.store.Now(), 1, siteNumbers{}, paths, []string{"views=1 uniques=0"})
		if counts, ok := f.RecentCounts(paths); !ok || counts.Pages[0].Views() != 2 || counts.Site.Views() != 2 {
			t.Errorf("got %+v, %v", counts, ok)
		}
		f.advance(Fresh)
		if counts, ok := f.RecentCounts(paths); ok {
			t.Errorf("still has %+v", counts)
		}
	})
}
