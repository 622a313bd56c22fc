package store

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/store/conn"
	"github.com/tally/tally/store/record"
)

func TestRankingsAddUpTheDaysAskedFor(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		f.viewTimes("/old/", 4)
		f.advance(24 * time.Hour)
		f.viewTimes("/old/", 2)
		f.advance(24 * time.Hour)
		f.viewTimes("/new/", 3)
		for _, c := range []struct {
			weights []float64
			want    map[string]float64
		}{
			{nil, map[string]float64{"/old/": 6, "/new/": 3}},
			{[]float64{1}, map[string]float64{"/new/": 3}},
			{[]float64{1, 1}, map[string]float64{"/old/": 2, "/new/": 3}},
			{[]float64{1, 0.5, 0.25, 0.125}, map[string]float64{"/old/": 2, "/new/": 3}},
		} {
			if got := f.scores(Views, c.weights...); !maps.Equal(got, c.want) {
				t.Errorf("weights %v: got %v", c.weights, got)
			}
		}
	})
}

func TestADayEndsAtMidnightInTheOwnersZone(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		f.options.Timezone = time.FixedZone("Shanghai", 8*60*60)
		f.restart()
		f.advance(4*time.Hour - time.Second)
		f.view("/evening/", "")
		f.advance(time.Second)
		f.view("/night/", "")
		if got := f.scores(Views, 1); !maps.Equal(got, map[string]float64{"/night/": 1}) {
			t.Errorf("today has %v", got)
		}
		if got := must(f.fields(t.Context(), "views:2027-03-10", "views:2027-03-11")); !slices.Equal(got, []string{"1", "1"}) {
			t.Errorf("the site's days have %q", got)
		}
	})
}

var thirtyDays = slices.Repeat([]float64{1}, 30)

// wantTop compares a ranking with one worked out from every page's score.
func (f *fixture) wantTop(ranking Ranking, prefix string, count int, scores sums) {
	f.t.Helper()
	ranking.Keep = func(path string) bool { return strings.HasPrefix(path, prefix) }
	want := slices.DeleteFunc(scores.byPath(), func(page scored) bool { return page.score <= 0 || !ranking.Keep(page.path) })
	slices.SortFunc(want, byRank)
	got := mapped(must(f.Top(conn.ForOwner(f.t.Context()), ranking, count)), func(page Ranked) scored { return scored{page.Path, page.Score} })
	if want = want[:min(count, len(want))]; len(want) == 0 || !slices.Equal(got, want) {
		f.t.Errorf("%d days under %q: got %v, want %v", len(ranking.Weights), prefix, got, want)
	}
}

func TestRankingsOfALargeSiteAreExact(t *testing.T) {
	t.Parallel()
	const pages = 2*conn.Chunk + 500
	server := testenv.StartRedis(t)
	f, random := newFixture(t, must(conn.ToURL(server.URL()))), rand.New(rand.NewPCG(2027, 4))
	weights, allTime, month := []float64{1, 0.75, 0.5, 0.25}, sums{}, sums{}
	for i, day := range f.store.LastDays(len(weights)) {
		scores := mapped(random.Perm(pages)[:pages*3/4], func(page int) Score { return Score{"/" + strconv.Itoa(page), 1 + random.Int64N(20)/19} })
		for _, score := range scores {
			allTime[score.Path] += float64(score.Score)
			month[score.Path] += weights[i] * float64(score.Score)
		}
		f.does(f.AddDay(t.Context(), DayTotal{Day: day, Metric: Views, Total: pages}, scores))
	}
	f.does(f.Add(t.Context(), mapped(allTime.byPath(), func(page scored) Addition {
		return Addition{Path: page.path, Record: record.Figures{record.Views: int64(page.score)}.Record()}
	})))

	check := func() {
		for _, prefix := range []string{"/", "/1234", "/9"} {
			for _, count := range []int{10, 6000} {
				f.wantTop(Ranking{By: Views}, prefix, count, allTime)
				f.wantTop(Ranking{By: Views, Weights: weights}, prefix, count, month)
			}
		}
	}
	check()
	f.viewTimes("/12345", 7)
	allTime["/12345"], month["/12345"] = 7, 7
	if used := server.CommandsDuring(check); used["zunion"]+used["zrange"]+used["zscan"] > 0 {
		t.Errorf("prefixes and offsets read the days again: %v", used)
	}
}

// A long name fills a part of the backlog with a few writes.
func longPath(n int) string { return "/" + strings.Repeat("x", 400) + strconv.Itoa(n) }

func TestRankingsAreExactWhateverHasBeenFolded(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		random, instances := rand.New(rand.NewPCG(2027, 5)), []*Numbers{f.Numbers, f.instance()}
		days := []sums{{}}
		for step := range 120 {
			f.Numbers = instances[random.IntN(2)]
			f.advance(time.Duration(random.IntN(2)) * foldPause)
			if step%25 == 24 {
				f.advance(24 * time.Hour)
				days = slices.Insert(days, 0, sums{})
			}
			path := longPath(random.IntN(5))
			f.view(path, "")
			days[0][path]++

			f.Numbers = instances[random.IntN(2)]
			allTime, threeDays := sums{}, sums{}
			for age, day := range days {
				for path, views := range day {
					allTime[path] += views
					threeDays[path] += views * []float64{1, 0.5, 0.25, 0, 0}[age]
				}
			}
			f.wantTop(Ranking{By: Views}, "/", 3, allTime)
			f.wantTop(Ranking{By: Views, Weights: []float64{1}}, "/", 3, days[0])
			f.wantTop(Ranking{By: Views, Weights: []float64{1, 0.5, 0.25}}, "/", 3, threeDays)
		}
		if left := must(f.readBacklog(t.Context(), f.state.Load(), nil)); len(left.parts) > 2 || left.version.folded.part < 8 {
			t.Errorf("%d parts are left at %v", len(left.parts), left.version.folded)
		}
	})
}

func TestAFoldDuringARankingCountsNothingTwice(t *testing.T) {
	t.Parallel()
	for at := range 6 {
		f := newFixture(t, servers["redis"](t))
		f.viewTimes("/a/", 4)
		other, sent := f.Numbers, 0
		f.options.OnSend = func(string) {
			if sent++; sent == at+1 {
				f.does(other.fold(t.Context()))
			}
		}
		f.restart()
		f.wantTop(Ranking{By: Views, Weights: []float64{1, 1}}, "/", 1, sums{"/a/": 4})
	}
}

func TestAFoldDuringARankingLosesNoSealedPart(t *testing.T) {
	t.Parallel()
	for at := range 12 {
		f, path := newFixture(t, servers["redis"](t)), "/"+strings.Repeat("a", 400)+"/"
		f.viewTimes(path, 25) // the clock stands still, so only the first is folded
		other, sent := f.Numbers, 0
		f.options.OnSend = func(string) {
			if sent++; sent == at/2+1 {
				f.does(other.fold(t.Context()))
			}
		}
		f.restart()
		f.wantTop(Ranking{By: Views, Weights: [][]float64{nil, {1}}[at%2]}, "/", 1, sums{path: 25})
	}
}
