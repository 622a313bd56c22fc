package store

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/internal/testenv"
)

func TestTheSearchAgreesWithAFullUnion(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		random := rand.New(rand.NewPCG(2027, 2))
		keep := func(path string) bool { return !strings.HasSuffix(path, "7") }
		for _, shape := range []struct {
			name  string
			pages int
			score func(page int) int
		}{
			{"skewed", 400, func(page int) int { return random.IntN(1 + 2000/(page+1)) }},
			{"flat", 400, func(int) int { return random.IntN(4) }},
			{"tied", 400, func(int) int { return 1 }},
			{"taken back", 400, func(int) int { return random.IntN(7) - 3 }},
			{"long tail", 4000, func(int) int { return []int{3, 0, -1, 1}[min(random.IntN(40), 3)] }},
		} {
			sets := redis.ZStore{Weights: []float64{1, 0.75, 0.5}}
			for day := range sets.Weights {
				var members []redis.Z
				for page := range shape.pages {
					if random.IntN(4) > 0 {
						members = append(members, redis.Z{Member: "/" + strconv.Itoa(page), Score: float64(shape.score(page))})
					}
				}
				sets.Keys = append(sets.Keys, f.keys.day(Views, Day(shape.name+strconv.Itoa(day))))
				must(f.redis.ZAdd(t.Context(), sets.Keys[day], members...).Result())
			}
			for _, sets := range []redis.ZStore{sets, {Keys: sets.Keys[:1], Weights: sets.Weights[:1]}} {
				all := must(f.topOfUnion(ForOwner(t.Context()), sets, keep, shape.pages))
				for _, n := range []int{1, 10, 150, 500, 2000} {
					got, want := must(f.newSearch(sets, Ranking{Keep: keep}, n).run(ForOwner(t.Context()))), all[:min(n, len(all))]
					if len(want) == 0 || !slices.Equal(got, want) {
						t.Errorf("%s, top %d of %d sets: got %v, want %v", shape.name, n, len(sets.Keys), got, want)
					}
				}
			}
		}
	})
}

func TestAPageThatIsViewedDuringTheSearchKeepsItsScore(t *testing.T) {
	t.Parallel()
	f := newFixture(t, servers["redis"](t))
	ctx, sets := t.Context(), redis.ZStore{Keys: []string{"today", "earlier", "earliest"}, Weights: []float64{1, 1, 1}}
	for n := range 60 {
		must(f.redis.ZAdd(ctx, "today", redis.Z{Member: "/p" + strconv.Itoa(n), Score: 50}).Result())
		must(f.redis.ZAdd(ctx, "earlier", redis.Z{Member: "/q" + strconv.Itoa(n), Score: 45}).Result())
	}
	must(f.redis.ZAdd(ctx, "today", redis.Z{Member: "/a", Score: 50}).Result())
	must(f.redis.ZAdd(ctx, "earliest", redis.Z{Member: "/a", Score: 40}).Result())

	view := sync.OnceFunc(func() { must(f.redis.ZIncrBy(ctx, "today", 1, "/a").Result()) })
	viewMeanwhile := func(string) bool {
		view()
		return true
	}
	if top := must(f.newSearch(sets, Ranking{Keep: viewMeanwhile}, 10).run(ctx)); top[0] != (Ranked{Path: "/a", Score: 91}) {
		t.Errorf("got %v", top)
	}
}

var thirtyDays = slices.Repeat([]float64{1}, 30)

// evenMonth gives each of 30 days its own pages, at random, and returns the month's scores.
func (f *fixture) evenMonth(pages, eachDay int) map[string]float64 {
	ctx, random, scores := f.t.Context(), rand.New(rand.NewPCG(2027, 4)), map[string]float64{}
	for _, day := range f.store.LastDays(30) {
		var members []redis.Z
		for _, page := range random.Perm(pages)[:eachDay] {
			path, score := "/"+strconv.Itoa(page), float64(1+random.IntN(20)/19)
			members, scores[path] = append(members, redis.Z{Member: path, Score: score}), scores[path]+score
		}
		must(f.redis.ZAdd(ctx, f.keys.day(Views, day), members...).Result())
		must(f.redis.ZAdd(ctx, f.keys.allTime(Views), members...).Result())
		must(f.redis.HSet(ctx, f.keys.counts(), dayField(Views, day), pages, fieldPages, pages).Result())
	}
	return scores
}

func (f *fixture) wantMonth(prefix string, scores map[string]float64) {
	f.t.Helper()
	keep := func(path string) bool { return strings.HasPrefix(path, prefix) }
	var all []Ranked
	for path, score := range scores {
		if keep(path) {
			all = append(all, Ranked{Path: path, Score: score})
		}
	}
	month := Ranking{By: Views, Weights: thirtyDays, Keep: keep, KeepsFew: prefix != ""}
	if got, want := must(f.rank(f.t.Context(), month, 40)), best(all, 40); len(want) == 0 || !slices.Equal(got, want) {
		f.t.Errorf("got %v, want %v", got, want)
	}
}

func (f *fixture) sums() []string {
	return slices.DeleteFunc(f.storedKeys(), func(key string) bool {
		_, id, isSum := strings.Cut(key, ":past:")
		return !isSum || strings.Contains(id, ":") // a draft
	})
}

func TestEvenDaysAreAddedUpAfterALongSearchAndAgainAfterAnEdit(t *testing.T) {
	t.Parallel()
	f := newFixture(t, servers["redis"](t))
	scores := f.evenMonth(25_000, 3000)
	newSum := func(old string) (key string) {
		testenv.Eventually(t, "one new sum", func() bool {
			sums := f.sums()
			key = strings.Join(sums, " ")
			return len(sums) == 1 && key != old
		})
		return key
	}

	f.view("/today", "")
	scores["/today"] = 1
	f.wantMonth("", scores)
	first := newSum("")
	if life := must(f.redis.TTL(t.Context(), first).Result()); life <= 0 {
		t.Errorf("the sum has %v to live", life)
	}

	f.viewTimes("/today", 20)
	scores["/today"] = 21
	must(f.redis.Del(t.Context(), f.keys.day(Views, "2027-03-05")).Result()) // so only the sum has it
	f.wantMonth("", scores)

	scores = f.evenMonth(25_000, 3000)
	f.does(f.AddDay(t.Context(), DayTotal{Day: "2027-03-01", Metric: Views, Total: 50}, []Score{{"/restored", 50}}))
	scores["/today"], scores["/restored"] = 21, 50
	f.wantMonth("", scores)
	newSum(first)
	f.wantMonth("", scores)
}

func TestTheFirstWriteOfADayOrAfterAnEditHasALargeSitesSumsMade(t *testing.T) {
	t.Parallel()
	f := newFixture(t, servers["redis"](t))
	f.Expect([]Ranking{{By: Views, Weights: thirtyDays, Keep: everyPage}})
	f.evenMonth(25_000, 3000)
	var old []string
	for _, outdate := range []func(){
		func() {},
		func() { f.advance(24 * time.Hour) },
		func() { must(f.Set(t.Context(), "/1", "views", 0)) },
	} {
		outdate()
		f.advance(preparePause)
		f.view("/today", "")
		testenv.Eventually(t, "a new sum", func() bool {
			sums := f.sums()
			if len(sums) != 1 || slices.Equal(sums, old) {
				return false
			}
			old = sums
			return true
		})
	}
}

func TestASumOfDaysIsWhatRedisWouldMake(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		f.evenMonth(1000, 100)
		sets := redis.ZStore{Weights: []float64{1, 0.5}}
		for _, day := range f.store.LastDays(2) {
			sets.Keys = append(sets.Keys, f.keys.day(Views, day))
		}
		must(f.redis.ZAdd(t.Context(), sets.Keys[0], redis.Z{Member: "/taken-back", Score: -2}, redis.Z{Member: "/"}).Result())
		f.does(f.addUp(t.Context(), sets, f.keys.past("sum")))
		got := must(f.redis.ZRangeWithScores(t.Context(), f.keys.past("sum"), 0, -1).Result())
		if want := must(f.redis.ZUnionWithScores(t.Context(), sets).Result()); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

func TestRareAndCommonPrefixesAreRankedOverLargeDays(t *testing.T) {
	onEveryServer(t, func(_ *testing.T, f *fixture) {
		scores := f.evenMonth(2500, 100)
		for _, prefix := range []string{"/123", "/"} {
			f.wantMonth(prefix, scores)
		}
	})
}

func TestARarePageThatIsViewedDuringTheSearchIsFound(t *testing.T) {
	t.Parallel()
	f := newFixture(t, servers["redis"](t))
	var others []redis.Z
	for n := range 2 * chunk {
		others = append(others, redis.Z{Member: "/p" + strconv.Itoa(n), Score: 1})
	}
	must(f.redis.ZAdd(t.Context(), f.keys.allTime(Views), others...).Result())
	f.view("/a", "")
	f.view("/z", "")

	view := sync.OnceFunc(func() { f.view("/a", "") })
	isRare := func(path string) bool {
		view()
		return len(path) == len("/a")
	}
	today := redis.ZStore{Keys: []string{f.keys.day(Views, f.store.Today())}, Weights: []float64{1}}
	if top := must(f.topOfFew(t.Context(), today, isRare, 10)); !slices.Equal(top, []Ranked{{Path: "/a", Score: 2}, {Path: "/z", Score: 1}}) {
		t.Errorf("got %v", top)
	}
}
