package e2e

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tally/tally/internal/testenv"
)

// meter measures what an instance asks of Redis.
type meter struct {
	t     *testing.T
	redis *testenv.Redis
	relay *relay
}

// serveMetered starts an instance that has done its once-a-day work, and knows the page /a/ and its visitor ann.
func serveMetered(t *testing.T, latency time.Duration, given settings) (client, meter) {
	t.Helper()
	redis := testenv.StartRedis(t)
	relay := startRelay(t, redis, latency)
	c := serveFrom(t, relay.url, given)
	c.view("/a/", "ann").counts()
	c.proxying(address(9999)).react("/a/", "like", 1, "ann").counts()
	return c, meter{t, redis, relay}
}

func (m meter) holds(what string, commands int, trips int64, work func()) {
	m.t.Helper()
	m.relay.trips.Store(0)
	used := m.redis.CommandsDuring(work)
	if took := m.relay.trips.Load(); used.Total() > commands || took > trips {
		m.t.Errorf("%s took %d commands in %d round trips, want at most %d in %d: %v", what, used.Total(), took, commands, trips, used)
	}
}

func TestViewsKeepTheirBudgets(t *testing.T) {
	t.Parallel()
	c, m := serveMetered(t, 0, nil)
	m.holds("a new visitor", 6, 1, func() { c.view("/a/", "bob").counts() })
	m.holds("a repeat", 3, 1, func() { c.view("/a/", "bob").shows(object{"reason": "repeat"}) })
	m.holds("a new visitor on a new page", 6, 1, func() { c.view("/b/", "cy").counts() })
}

func TestKnownVisitorCountsAgainAfterTheWindowWithinBudget(t *testing.T) {
	t.Parallel()
	c, m := serveMetered(t, 0, settings{"TALLY_REPEAT_WINDOW": "1s"})
	var last answer
	testenv.Eventually(t, "the window to end", func() bool {
		m.holds("a known visitor", 5, 1, func() { last = c.view("/a/", "ann") })
		return last.field("reason") != "repeat"
	})
	last.shows(object{"counted": true, "views": 2, "uniques": 1})
}

func TestViewsOfABusyPageShareTheirCommands(t *testing.T) {
	t.Parallel()
	const views = 1000
	// The latency keeps views waiting on Redis, rather than on a slow test machine.
	c, m := serveMetered(t, 150*time.Millisecond, behindProxy)
	m.holds("a busy page", views*1.5, views/10, func() {
		concurrently(t, views, func(i int) { c.proxying(address(i)).view("/a/", strconv.Itoa(i)).counts() })
	})
}

func TestReactionsKeepTheirBudgets(t *testing.T) {
	t.Parallel()
	c, m := serveMetered(t, 0, behindProxy)
	bob := c.proxying(address(1))
	m.holds("a reaction", 3, 1, func() { bob.react("/a/", "like", 1, "bob").counts() })
	m.holds("a switch", 3, 1, func() { bob.react("/a/", "dislike", 1, "bob").counts() })
	m.holds("a switch back", 3, 1, func() { bob.react("/a/", "like", 1, "bob").counts() })
	m.holds("taking it back", 4, 1, func() { bob.react("/a/", "like", -1, "bob").counts() })
	m.holds("a reaction without a ticket", 3, 1, func() { c.react("/a/", "love", 1, "").counts() })
}

func TestReadsKeepTheirBudgets(t *testing.T) {
	t.Parallel()
	c, m := serveMetered(t, 0, nil)
	c.get("/top?by=reactions&period=day").succeeds() // the first ranking also reads its pages' titles
	for _, read := range []struct {
		target   string
		commands int
		trips    int64
	}{
		{"/views?include=uniques,reactions&paths=/b/", 1, 1},
		{"/views?include=uniques,reactions&paths=/a/," + strings.Join(numbered("/%d/", 99), ","), 1, 1},
		{"/reactions?path=/c/", 1, 1},
		{"/top", 3, 2},
		{"/top?period=day", 3, 2},
		{"/top?by=reactions", 3, 2},
	} {
		get := func() { c.get(read.target).succeeds() }
		m.holds(read.target, read.commands, read.trips, get)
		m.holds(read.target+" again", 0, 0, get)
	}
}

func TestRefusalsHealthChecksAndIdlingAreFree(t *testing.T) {
	t.Parallel()
	c, m := serveMetered(t, 0, settings{"TALLY_TRUSTED_PROXIES": "127.0.0.1", "TALLY_BLOCKED": address(1), "TALLY_CROWDS": address(2)})
	flooder := c.proxying(address(2))
	for range 20 {
		flooder.react("/a/", "like", 1, "").counts()
	}
	flooder.react("/a/", "like", 1, "").refuses(429, "rate_limited")

	m.holds("a known limit", 0, 0, func() { flooder.react("/a/", "like", 1, "").refuses(429, "rate_limited") })
	m.holds("a blocked address", 0, 0, func() { c.proxying(address(1)).view("/a/", "bob").refuses(403, "blocked") })
	m.holds("a foreign page", 0, 0, func() { c.onPage("https://fork.test").view("/a/", "bob").refuses(403, "foreign_origin") })
	m.holds("bad input", 0, 0, func() { c.view("", "bob").refuses(400, "bad_request") })
	m.holds("/healthz", 0, 0, func() { c.get("/healthz").shows(object{"status": "ok"}) })
	m.holds("/readyz, with its free PING", 0, 1, func() { c.get("/readyz").shows(object{"status": "ok"}) })
	m.holds("idling", 0, 0, func() { time.Sleep(2 * time.Second) })
}

// The averages include the folds, the recounts and the day's first write.
func TestReadersWhoComeOneAtATimeKeepTheAverageBudgets(t *testing.T) {
	t.Parallel()
	const readers = 600
	c, redis := serve(t, behindProxy)
	average := func(write func(c client, path, id string) answer) float64 {
		return float64(redis.CommandsDuring(func() {
			for i := range readers {
				write(c.proxying(address(i)), fmt.Sprintf("/posts/article-%d/", i%50), strconv.Itoa(i)).counts()
			}
		}).Total()) / readers
	}
	views := average(client.view)
	reactions := average(func(c client, path, id string) answer { return c.react(path, "like", 1, id) })
	c, redis = serve(t, behindProxy)
	referred := average(func(c client, path, id string) answer {
		return c.post("/view", object{"path": path, "visitor": id, "referrer": "https://" + id + ".example/"})
	})
	if views > 6.5 || reactions > 3.5 || referred > views+0.3 {
		t.Errorf("a view takes %.2f commands, %.2f with a referrer, and a reaction %.2f", views, referred, reactions)
	}
}

func TestAColdInstanceOnALargeSiteSpendsOneCommandMore(t *testing.T) {
	t.Parallel()
	v, redis := redisVault(t)
	v.restore(`{"tally":1}` + "\n" + `{"site":"default"}` + "\n" + strings.Join(numbered(`{"page":"/%d/","figures":{"views":1}}`, 6000), "\n") + "\n" + `{"end":true}`)
	v.serve().view("/1/", "ann").counts()
	cold := serveFrom(t, redis.URL(), nil)
	if used := redis.CommandsDuring(func() { cold.view("/2/", "bob").counts() }); used.Total() > 6+1 {
		t.Errorf("it took %v", used)
	}
}

func TestAColdInstanceAnswersItsFirstViewInThreeRoundTrips(t *testing.T) {
	t.Parallel()
	_, m := serveMetered(t, 0, behindProxy)
	cold := serveFrom(t, m.relay.url, behindProxy)
	m.holds("the greeting, the state with the salt, and the view", 6+2, 3, func() { cold.proxying(address(1)).view("/a/", "bob").counts() })
}

func TestManyPrefixesAtOnceShareOneSumOfTheWeek(t *testing.T) {
	t.Parallel()
	v, redis := redisVault(t)
	backup := `{"tally":1}` + "\n" + `{"site":"default"}` + "\n" + strings.Join(numbered(`{"page":"/%d/post/","figures":{"views":1}}`, 19_000), "\n")
	backup += fmt.Sprintf("\n"+`{"day":%q,"metric":"views","count":19000}`+"\n", time.Now().UTC().AddDate(0, 0, -2).Format(time.DateOnly))
	v.restore(backup + strings.Join(numbered(`{"ranked":"/%d/post/","count":1}`, 19_000), "\n") + "\n" + `{"end":true}`)
	c := v.serve()
	c.view("/other/", "ann").counts()
	used := redis.CommandsDuring(func() {
		concurrently(t, 80, func(i int) {
			if folder := fmt.Sprintf("/%d/", i); i%2 == 0 {
				c.get("/top?period=week&prefix=" + folder).shows(ranking(rank{folder + "post/", 1}))
			} else {
				c.view("/other/", "ann").counts()
			}
		})
	})
	if used["zunion"] != 1 {
		t.Errorf("it took %v", used)
	}
}
