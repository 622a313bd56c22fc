package store

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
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

func TestTheThresholdSearchAgreesWithAFullUnion(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		random := rand.New(rand.NewPCG(2027, 2))
		shapes := map[string]func(page int) int{
			"skewed":     func(page int) int { return random.IntN(1 + 2000/(page+1)) },
			"flat":       func(int) int { return random.IntN(4) },
			"tied":       func(int) int { return 1 },
			"taken back": func(int) int { return random.IntN(7) - 3 },
		}
		keep := func(path string) bool { return !strings.HasSuffix(path, "7") }
		for name, score := range shapes {
			sets := redis.ZStore{Weights: []float64{1, 0.75, 0.5}}
			for day := range sets.Weights {
				var members []redis.Z
				for page := range 400 {
					if random.IntN(4) > 0 {
						members = append(members, redis.Z{Member: "/" + strconv.Itoa(page), Score: float64(score(page))})
					}
				}
				sets.Keys = append(sets.Keys, f.keys.day(Views, Day(name+strconv.Itoa(day))))
				must(f.redis.ZAdd(t.Context(), sets.Keys[day], members...).Result())
			}
			for _, sets := range []redis.ZStore{sets, {Keys: sets.Keys[:1], Weights: sets.Weights[:1]}} {
				for _, n := range []int{1, 10, 150, 1000} {
					got, want := must(f.topByThreshold(t.Context(), sets, Ranking{Keep: keep}, n, unlimited)), must(f.topOfUnion(t.Context(), sets, keep, n))
					if len(want) == 0 || !slices.Equal(got, want) {
						t.Errorf("%s, top %d of %d sets: got %v, want %v", name, n, len(sets.Keys), got, want)
					}
				}
			}
		}
	})
}

func TestEvenDaysAreAddedUpOnceAndAgainAfterAnEdit(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		const pages = 2500
		random, want := rand.New(rand.NewPCG(2027, 4)), map[string]float64{}
		ranking := Ranking{By: Views, Weights: slices.Repeat([]float64{1}, 30), Keep: everyPage}
		for _, day := range f.store.LastDays(30) {
			var members []redis.Z
			for _, page := range random.Perm(pages)[:100] {
				member := redis.Z{Member: "/" + strconv.Itoa(page), Score: float64(1 + random.IntN(3))}
				members, want[member.Member.(string)] = append(members, member), want[member.Member.(string)]+member.Score
			}
			must(f.redis.ZAdd(t.Context(), f.keys.day(Views, day), members...).Result())
			must(f.redis.HSet(t.Context(), f.keys.counts(), dayField(Views, day), pages, fieldPages, pages).Result())
		}
		check := func() {
			t.Helper()
			var all []Ranked
			for path, score := range want {
				all = append(all, Ranked{Path: path, Score: score})
			}
			got := must(f.rank(ForOwner(t.Context()), ranking, 200))
			stored := slices.DeleteFunc(f.storedKeys(), func(key string) bool { return !strings.Contains(key, ":past:") })
			if !slices.Equal(got, best(all, 200)) || len(stored) != 1 || must(f.redis.TTL(t.Context(), stored[0]).Result()) <= 0 {
				t.Errorf("with the sums %v, got %v", stored, got)
			}
		}
		f.view("/today", "")
		want["/today"] = 1
		check()
		f.viewTimes("/today", 20)
		want["/today"] = 21
		check()
		f.does(f.AddDay(t.Context(), DayTotal{"2027-03-01", Views, 50}, []Score{{"/restored", 50}}))
		want["/restored"] = 50
		check()
	})
}
