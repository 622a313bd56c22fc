package store

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/tally/tally/store/conn"
)

func TestAPeriodsScoresIncludeTheBacklog(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		f.viewTimes("/a/", 3)
		f.advance(24 * time.Hour)
		f.viewTimes("/a/", 2)
		f.viewTimes("/b/", 1)
		days := f.store.LastDays(2)
		for _, test := range []struct {
			days []Day
			want map[string]int64
		}{{days, map[string]int64{"/a/": 5, "/b/": 1}}, {days[:1], map[string]int64{"/a/": 2, "/b/": 1}}, {days[1:], map[string]int64{"/a/": 3}}} {
			if got := must(f.PeriodScores(t.Context(), Views, test.days, []string{"/a/", "/b/", "/c/"})); !maps.Equal(got, test.want) {
				t.Errorf("%v: got %v, want %v", test.days, got, test.want)
			}
		}
	})
}

// Each day has its own hits, and /steady/ is among the leaders though it is in no day's head.
func TestALargePeriodsLeadersAreExact(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t, servers["redis"](t)), conn.ForOwner(t.Context())
	random, days, want := rand.New(rand.NewPCG(1, 2)), f.store.LastDays(30), map[string]int64{}
	paths := []string{"/steady/"}
	for n := range conn.Chunk + 500 {
		paths = append(paths, fmt.Sprintf("/%d/", n))
	}
	for _, day := range days {
		scores, total := []Score{{"/steady/", 40}}, DayTotal{Day: day, Metric: Views}
		for rank, n := range random.Perm(len(paths) - 1)[:headSize+100] {
			scores = append(scores, Score{paths[n+1], 41 + int64(5000/(rank+1))})
		}
		for _, score := range scores {
			want[score.Path], total.Total = want[score.Path]+score.Score, total.Total+score.Score
		}
		must(0, f.restoring(ctx, func(r *Restore) error { return r.AddDay(ctx, total, scores) }))
	}
	must(0, f.Add(ctx, mapped(paths, func(path string) Addition { return Addition{Path: path, Record: "views=1 uniques=0"} })))
	f.viewTimes("/7/", 2)
	want["/7/"] += 2

	leaders := func(scores map[string]int64, count int) []scored {
		pages := mapped(paths, func(path string) scored { return scored{path, float64(scores[path])} })
		slices.SortFunc(pages, byRank)
		return pages[:count]
	}
	for _, count := range []int{1, 20, 400, len(paths)} {
		got := must(f.LeadingScores(ctx, Views, days, paths, count))
		if !slices.Equal(leaders(got, count), leaders(want, count)) {
			t.Errorf("the first %d differ", count)
		}
		if count <= 20 && len(got) > len(paths)/10 {
			t.Errorf("%d pages were added up to find the first %d", len(got), count)
		}
		if count == 400 && !slices.Contains(leaders(got, count), scored{"/steady/", 1200}) {
			t.Error("/steady/ is missing")
		}
	}
}

// Each page has one view on a few days. The last ones are viewed least, so that they must displace the first.
func TestALargePeriodsLeastViewedAreExact(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t, servers["redis"](t)), conn.ForOwner(t.Context())
	random, days, want := rand.New(rand.NewPCG(3, 4)), f.store.LastDays(30), map[string]int64{}
	paths := make([]string, 6000)
	for n := range paths {
		paths[n] = fmt.Sprintf("/%d/", n)
	}
	for _, day := range days {
		var scores []Score
		for n, path := range paths {
			if random.IntN(8+n/500) == 0 {
				scores, want[path] = append(scores, Score{path, 1}), want[path]+1
			}
		}
		must(0, f.AddDay(ctx, DayTotal{Day: day, Metric: Views, Total: int64(len(paths))}, scores))
	}
	must(0, f.Add(ctx, mapped(paths, func(path string) Addition { return Addition{Path: path, Record: "views=1 uniques=0"} })))

	lowest := func(scores map[string]int64, count int) []string {
		return slices.SortedStableFunc(slices.Values(paths), func(a, b string) int { return cmp.Compare(scores[a], scores[b]) })[:count]
	}
	for count, isShortcut := range map[int]bool{5: true, 60: true, 900: false} { // the bar is 0, 1 and more
		got := must(f.TrailingScores(ctx, Views, days, paths, count))
		if !slices.Equal(lowest(got, count), lowest(want, count)) || maps.Equal(got, want) == isShortcut {
			t.Errorf("the last %d differ, or took the other way", count)
		}
	}
}
