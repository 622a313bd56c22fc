package online

import (
	"errors"
	"log/slog"
	"math/rand/v2"
	"net/netip"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/ratelimit/allowance"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/conn"
)

// fleet is three instances on one Redis, with one clock.
type fleet struct {
	t       *testing.T
	redis   *testenv.Redis
	rooms   [3]*Room
	connect *conn.Connector
	now     time.Time
}

func newFleet(t *testing.T) *fleet {
	f := &fleet{t: t, redis: testenv.StartRedis(t), now: time.Date(2027, 3, 10, 12, 0, 0, 0, time.UTC)}
	var err error
	if f.connect, err = conn.ToURL(f.redis.URL()); err != nil {
		t.Fatal(err)
	}
	for i := range f.rooms {
		f.replace(i)
	}
	return f
}

func (f *fleet) replace(instance int) *Room {
	now := func() time.Time { return f.now }
	st := store.New(f.connect, store.Options{Timezone: time.UTC, Now: now, Log: slog.New(slog.DiscardHandler)})
	f.t.Cleanup(func() { st.Close() })
	f.rooms[instance] = NewRoom(st.Site("blog"), allowance.NewBook(1, nil, now), now)
	return f.rooms[instance]
}

func (f *fleet) beat(instance int, tab string) int {
	online, err := f.rooms[instance].Beat(f.t.Context(), tab, netip.Addr{}, func() error { return nil })
	if err != nil {
		f.t.Fatal(err)
	}
	return online
}

func TestATabThatReachesTwoInstancesCountsOnce(t *testing.T) {
	f := newFleet(t)
	for round := range 20 {
		got := []int{f.beat(0, "stays"), f.beat(1, "stays too"), f.beat(round%2, "wanders")}
		for _, online := range got {
			if online > 3 || (round >= 4 && online < 3) {
				t.Fatalf("round %d: got %v", round, got)
			}
		}
		f.now = f.now.Add(30 * time.Second)
	}
}

func TestAClosedTabIsGoneWithinThreeMinutes(t *testing.T) {
	for closedAfter := 0; closedAfter < 60; closedAfter += 14 {
		f := newFleet(t)
		var last [2]int
		for second := range closedAfter + 180 {
			if second == closedAfter {
				f.beat(0, "closed")
			}
			last = [2]int{f.beat(0, "open"), f.beat(1, "open")}
			if second == closedAfter+90 && last != [2]int{2, 2} {
				t.Errorf("closed after %d s: 90 s later, got %v", closedAfter, last)
			}
			f.now = f.now.Add(time.Second)
		}
		if last != [2]int{1, 1} {
			t.Errorf("closed after %d s: got %v", closedAfter, last)
		}
	}
}

func TestAnyCrowdCostsALoneInstanceOneCommandAMinute(t *testing.T) {
	f := newFleet(t)
	f.beat(0, "first")
	used := f.redis.CommandsDuring(func() {
		for range 10 {
			f.now = f.now.Add(30 * time.Second)
			for tab := range 500 {
				f.beat(0, strconv.Itoa(tab))
			}
		}
	})
	if used.Total() != 5 || f.beat(0, "0") != 500 {
		t.Errorf("five minutes took %v, and %d are online", used, f.beat(0, "0"))
	}
}

func TestInstancesThatShareCostTwoCommandsAMinuteEach(t *testing.T) {
	f := newFleet(t)
	var online [3]int
	minutes := func(n int) {
		for range 2 * n {
			for i := range online {
				online[i] = f.beat(i, strconv.Itoa(i))
			}
			f.now = f.now.Add(30 * time.Second)
		}
	}
	minutes(2)
	if used := f.redis.CommandsDuring(func() { minutes(5) }); used.Total() != 2*5*3 || online != [3]int{3, 3, 3} {
		t.Errorf("five minutes took %v, and %v are online", used, online)
	}
}

func TestADayOfAThousandReadersKeepsItsBudget(t *testing.T) {
	f := newFleet(t)
	f.beat(0, "first")
	const day = 24 * 60 * 60
	random, beats := rand.New(rand.NewPCG(7, 8)), map[int][]string{}
	for reader := range 1000 {
		for beat, at := 0, random.IntN(day); beat < 4; beat, at = beat+1, at+30 {
			beats[at] = append(beats[at], strconv.Itoa(reader))
		}
	}
	used := f.redis.CommandsDuring(func() {
		for second := range day {
			f.now = f.now.Add(time.Second)
			for _, tab := range beats[second] {
				f.beat(0, tab)
			}
		}
	})
	if used.Total() > 1100 {
		t.Errorf("the day took %v", used)
	}
}

func TestATabShowsWithinTwoMinutesOfASecondInstanceStarting(t *testing.T) {
	for start := 60; start < 120; start += 13 {
		f := newFleet(t)
		var last [2]int
		for second := 0; second <= start+120; second++ {
			if second%30 == 0 {
				last[0] = f.beat(0, "early")
			}
			if second >= start && (second-start)%30 == 0 {
				f.beat(0, "late")
				if last[1] = f.beat(1, "elsewhere"); last[1] < 2 {
					t.Errorf("started after %d s: at %d s, the early tab is missing", start, second)
				}
			}
			f.now = f.now.Add(time.Second)
		}
		if last != [2]int{3, 3} {
			t.Errorf("started after %d s: got %v", start, last)
		}
	}
}

func TestAClosedTabIsNotPassedOnInRedis(t *testing.T) {
	f := newFleet(t)
	f.beat(0, "closed")
	for range 3 {
		f.beat(1, "open")
		f.now = f.now.Add(time.Minute)
	}
	const key = ":{blog}:online:0"
	held, left := f.redis.Client.Get(t.Context(), key).Val(), f.redis.Client.TTL(t.Context(), key).Val()
	if strings.Count(held, "=") != 1 || left <= 0 || left > life {
		t.Errorf("Redis holds %q for %v", held, left)
	}
}

func TestEagerInstancesThatAreReplacedLoseNoTab(t *testing.T) {
	f := newFleet(t)
	for round := range 12 {
		f.replace(0).ShareEagerly()
		for tab := range 3 {
			want := 3
			if round == 0 {
				want = tab + 1
			}
			if online := f.beat(0, strconv.Itoa(tab)); online != want {
				t.Fatalf("round %d, tab %d: %d online, want %d", round, tab, online, want)
			}
		}
		f.now = f.now.Add(30 * time.Second)
	}
}

func TestACrowdCostsAnEagerInstanceNoMoreThanItsFirstTabs(t *testing.T) {
	f := newFleet(t)
	f.rooms[0].ShareEagerly()
	f.beat(0, "0")
	used := f.redis.CommandsDuring(func() {
		for tab := range 500 {
			f.beat(0, strconv.Itoa(tab))
		}
	})
	if used.Total() != eagerTabs-1 {
		t.Errorf("500 tabs took %v", used)
	}
}

func TestOnlyANewTabNeedsConsent(t *testing.T) {
	f := newFleet(t)
	f.beat(0, "known")
	refused := errors.New("over the limit")
	refuse := func() error { return refused }
	if _, err := f.rooms[0].Beat(t.Context(), "new", netip.Addr{}, refuse); !errors.Is(err, refused) {
		t.Errorf("a new tab got %v", err)
	}
	if online, err := f.rooms[0].Beat(t.Context(), "known", netip.Addr{}, refuse); online != 1 || err != nil {
		t.Errorf("a known tab got %d, %v", online, err)
	}
}
