package store

import (
	"fmt"
	"math"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
)

// withSecret fixes how visitors are hashed, and so which of them share a register.
func (f *fixture) withSecret(secret string) {
	must(0, must(f.BeginRestore(f.t.Context(), RestorePlan{ID: "secret", Secret: secret})).Finish(f.t.Context(), Mark{}))
}

func TestTodayCountsEachVisitorOnceUntilMidnight(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		f.withSecret("0123456789abcdef")
		want := func(what string, got, want Today) {
			t.Helper()
			if got != want {
				t.Errorf("%s has %+v, want %+v", what, got, want)
			}
		}
		f.view("/a/", "ann")
		f.view("/b/", "ann")
		f.view("/a/", "")
		want("a view", f.view("/a/", "bo").Today, Today{4, 2})
		want("a reaction", f.react("/a/", "like", 1, "").Today, Today{4, 2})
		want("another instance", must(f.instance().Counts(t.Context(), nil)).Today, Today{4, 2})
		kept, _ := f.RecentCounts(nil)
		want("memory", kept.Today, Today{4, 2})

		f.advance(12 * time.Hour)
		kept, _ = f.LastCounts(nil)
		want("memory after midnight", kept.Today, Today{})
		want("the next day's first view", f.view("/a/", "ann").Today, Today{1, 1})
		if got := fmt.Sprint(must(f.DayTotals(t.Context(), []Day{"2027-03-10"}))[2]); got != "{2027-03-10 visitors 2 false}" {
			t.Errorf("yesterday has %s", got)
		}
	})
}

func TestTodaysVisitorsStayWithinTheirStatedError(t *testing.T) {
	t.Parallel()
	const standardError, readers = 0.013, 50
	for seed, visitors := range []int{100, 1000, 20_000} {
		f := newFixture(t, servers["redis"](t))
		f.withSecret(fmt.Sprintf("%016d", seed))
		var crowd errgroup.Group
		for reader := range readers {
			crowd.Go(func() error {
				for i := reader; i < visitors; i += readers {
					f.view("/a/", fmt.Sprint(i))
					f.view("/b/", fmt.Sprint(i))
				}
				return nil
			})
		}
		must(0, crowd.Wait())
		if got := must(f.Counts(t.Context(), nil)).Today.Visitors; math.Abs(float64(got)/float64(visitors)-1) > 3*standardError {
			t.Errorf("%d visitors were counted as %d", visitors, got)
		}
	}
}
