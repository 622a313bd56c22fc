package store

import (
	"fmt"
	"testing"
	"time"

	"github.com/tally/tally/internal/page"
)

func (f *fixture) refer(host, path string, times int) {
	for range times {
		must(f.View(f.t.Context(), View{Target: Target{Path: path}, Referrer: host}))
	}
}

func (f *fixture) wantReferrers(days int, path, want string) {
	f.t.Helper()
	if got := fmt.Sprint(must(f.Referrers(f.t.Context(), f.store.LastDays(days), path))); got != want {
		f.t.Errorf("%s has %s in %d days, want %s", path, got, days, want)
	}
}

// withReferrers leaves yesterday's referrers folded, and today's in the backlog.
func (f *fixture) withReferrers() {
	f.refer("google.com", "/a/", 3)
	f.refer("lobste.rs", "/b c/", 2)
	f.advance(24 * time.Hour)
	f.viewTimes("/a/", 1)
	f.refer("google.com", "/b c/", 1)
	f.refer("t.co", "/a/", 5)
}

func TestReferrersAreKeptByDayAndPage(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		f.withReferrers()
		f.wantReferrers(1, SiteEntry, "[{t.co 5} {google.com 1}]")
		f.wantReferrers(2, SiteEntry, "[{t.co 5} {google.com 4} {lobste.rs 2}]")
		f.wantReferrers(2, "/b c/", "[{lobste.rs 2} {google.com 1}]")
		f.wantReferrers(2, "/", "[]")
		if got := fmt.Sprint(f.scores(Views), must(f.Alarms(t.Context()))); got != "map[/a/:9 /b c/:3] []" {
			t.Errorf("the ranking and the alarms are %s", got)
		}
	})
}

func TestARepeatAddsNoReferrer(t *testing.T) {
	onEveryServer(t, func(_ *testing.T, f *fixture) {
		f.options.RepeatWindow = time.Hour
		f.restart()
		f.refer("t.co", "/a/", 3)
		f.wantReferrers(1, SiteEntry, "[{t.co 1}]")
	})
}

func TestReferrersFollowAMergeAndGoWithAPage(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		f.withReferrers()
		f.refer("t.co", "/c/", 1)
		must(0, f.ChangeOverrides(t.Context(), func(o *page.Overrides) (*page.Overrides, error) { return o.WithMove("/a/", "/b c/") }))
		must(0, f.MoveMerged(t.Context()))
		f.wantReferrers(2, "/b c/", "[{t.co 5} {google.com 4} {lobste.rs 2}]")
		f.wantReferrers(2, "/a/", "[]")
		must(0, f.Delete(t.Context(), []string{"/b c/"}))
		f.wantReferrers(2, SiteEntry, "[{t.co 1}]")
	})
}

func TestASpikeThatIsSetAwayTakesItsReferrersAlong(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		f.withReferrers()
		f.refer("spam.example", "/a/", 20)
		must(f.SetDay(t.Context(), "/a/", f.store.Today(), 5))
		f.wantReferrers(1, SiteEntry, "[{t.co 5} {google.com 1}]")
		must(f.Set(t.Context(), "/a/", "views", 1))
		f.wantReferrers(2, "/a/", "[{google.com 1}]")
	})
}

func TestADayKeepsItsLargestReferrersAndTheRestAsOther(t *testing.T) {
	f := newFixture(t, servers["redis"](t))
	const strays = mostReferrers + 200
	for i := range strays {
		f.refer(fmt.Sprintf("%d.example", i), "/a/", 1)
	}
	f.refer("late.example", "/b/", 2)
	must(0, f.fold(t.Context()))
	all := must(f.Referrers(t.Context(), f.store.LastDays(1), SiteEntry))
	if got := fmt.Sprint(len(all), all[0], all[len(all)-1]); got != "1001 {late.example 2} {other 201}" {
		t.Errorf("their number, the first and the last are %s", got)
	}
}
