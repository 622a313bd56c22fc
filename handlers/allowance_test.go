package handlers

import (
	"fmt"
	"maps"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/internal/testenv"
)

type outcomes = map[string]int

// useUp spends an address's views of a page, and returns the challenge that follows.
func (a address) useUp(path string) reply {
	for range 10 {
		a.view(path)
	}
	return a.view(path)
}

func TestAClassOfFortyReadsAndLikesAllAtOnce(t *testing.T) {
	t.Parallel()
	class := deploy(t, 1, nil).from(scriptsIP)
	for target, body := range map[string]func(id string) object{
		"/view":  func(id string) object { return object{"path": "/a/", "visitor": id} },
		"/react": func(id string) object { return object{"path": "/a/", "kind": "like", "ticket": id} },
	} {
		var challenged []object
		for range 40 {
			request := body(class.newID())
			if r := class.post(target, request); !r.Counted {
				request["proof"], challenged = r.solve(), append(challenged, request)
			}
		}
		wantOutcomes(t, outcomes{"counted": len(challenged)}, func(i int) reply { return class.post(target, challenged[i]) })
	}
	if got := class.record("/a/"); got != "views=40 uniques=40 like=40" {
		t.Errorf("the page has %s", got)
	}
	if today, err := class.instances[0].store.Site("default").Uncounted(t.Context()); len(today.Reasons)+len(today.Pages) > 0 || err != nil {
		t.Errorf("the owner is shown %v, %v", today, err)
	}
}

func TestABadProofCountsNothing(t *testing.T) {
	t.Parallel()
	d := deploy(t, 1, nil)
	script, other := d.from(scriptsIP), d.from("203.0.113.8")
	script.view("/b/")
	used, good, late := script.useUp("/a/").solve(), script.view("/a/").solve(), script.view("/a/").solve()
	with := func(from address, path, proof string) reply {
		return from.post("/view", object{"path": path, "visitor": from.newID(), "proof": proof})
	}
	with(script, "/a/", used)
	isRefused := func(what string, r reply) {
		t.Helper()
		if views := d.record("site").Views(); r.outcome() != "challenge" || views != 12 {
			t.Errorf("%s: %s, and the site has %d views", what, r.outcome(), views)
		}
	}
	isRefused("replayed", with(script, "/a/", used))
	isRefused("replayed as a reaction", script.post("/react", object{"path": "/a/", "kind": "like", "proof": used}))
	isRefused("for another page", with(script, "/b/", good))
	isRefused("for another address", with(other, "/a/", good))
	for i := range good {
		isRefused("forged", with(script, "/a/", good[:i]+string(good[i]^1)+good[i+1:]))
	}
	for _, forged := range []string{"x", "....", good + "0", good[:strings.LastIndex(good, ".")+1], strings.Repeat("a.", 5000)} {
		isRefused("made up", with(script, "/a/", forged))
	}
	d.restart()
	isRefused("replayed after a restart", with(script, "/a/", used))
	d.pass(5 * time.Minute)
	if !with(script, "/a/", good).Counted {
		t.Error("another instance did not take a good proof")
	}
	d.pass(time.Second)
	if with(script, "/a/", late).Counted {
		t.Error("an expired proof counted")
	}
}

func TestChallengesGetHarderAndEasyOnesCannotBeStockedUp(t *testing.T) {
	t.Parallel()
	script := deploy(t, 1, nil).from(scriptsIP)
	first, stock := script.useUp("/a/"), []string{}
	for range 60 {
		stock = append(stock, script.view("/a/").solve())
	}
	wantOutcomes(t, outcomes{"counted": 50, "challenge": 10}, func(i int) reply {
		return script.post("/view", object{"path": "/a/", "visitor": script.newID(), "proof": stock[i]})
	})
	if next := script.view("/a/"); next.Challenge.Max != 51*first.Challenge.Max {
		t.Errorf("the first challenge went up to %d, and the 51st to %d", first.Challenge.Max, next.Challenge.Max)
	}
}

func TestRepeatsAndAReadersFurtherClicksUseNoAllowance(t *testing.T) {
	t.Parallel()
	given := settings{"TALLY_REACTIONS": "like|dislike,clap*10"}
	maps.Copy(given, noHourlyLimits)
	for _, lifetime := range []int64{0, 2} {
		d := deploy(t, 1, given)
		d.lifetime = lifetime
		home := d.from(scriptsIP)
		click := func(kind string, delta int) reply {
			return home.post("/react", object{"path": "/a/", "kind": kind, "delta": delta, "ticket": "ann"})
		}
		wantOutcomes(t, outcomes{"counted": 1, "repeat": 29}, func(int) reply { return home.post("/view", object{"path": "/a/", "visitor": "ann"}) })
		wantOutcomes(t, outcomes{"counted": 9, "challenge": 1}, func(int) reply { return home.view("/a/") })
		click("like", 1)
		wantOutcomes(t, outcomes{"counted": 10}, func(int) reply { return click("clap", 1) })
		wantOutcomes(t, outcomes{"counted": 10}, func(int) reply { return click("clap", -1) })
		wantOutcomes(t, outcomes{"counted": 1}, func(int) reply { return click("dislike", 1) })
		wantOutcomes(t, outcomes{"counted": 4, "challenge": 1}, func(int) reply { return home.like("/a/") })
		wantOutcomes(t, outcomes{"counted": 1}, func(int) reply { return click("dislike", -1) })
	}
}

func TestManyClapsAtOnceAreStillOneReaderOfTheAllowance(t *testing.T) {
	t.Parallel()
	for _, claps := range []object{{"kind": "clap", "delta": 10}, {"mine": object{"clap": 10}}} {
		script := deploy(t, 2, settings{"TALLY_REACTIONS": "clap*10"}).from(scriptsIP)
		wantOutcomes(t, outcomes{"counted": 5, "challenge": 5}, func(int) reply {
			request := object{"path": "/a/", "ticket": script.newID()}
			maps.Copy(request, claps)
			return script.post("/react", request)
		})
	}
}

func TestAnAllowanceFollowsAMergeAndEndsAtMidnight(t *testing.T) {
	t.Parallel()
	d := deploy(t, 1, nil)
	if err := d.owner.ChangeOverrides(t.Context(), func(o *page.Overrides) (*page.Overrides, error) { return o.WithMove("/old/*", "/*") }); err != nil {
		t.Fatal(err)
	}
	spellings := []string{"/a/", "/old/a/", "/a/index.html", "https://blog.test/old/a?x=1"}
	for range 2 {
		wantOutcomes(t, outcomes{"counted": 10, "challenge": 10}, func(i int) reply { return d.from(scriptsIP).view(spellings[i%4]) })
		d.pass(24 * time.Hour)
	}
	d.from("10.0.0.1").view("/a/")
	for _, field := range d.redis.Client.HKeys(t.Context(), "tally:{default}:counts").Val() {
		if strings.HasPrefix(field, "used") {
			t.Errorf("Redis still has %s of an earlier day", field)
		}
	}
}

func TestIPv6SharesAnAllowanceByItsNetwork(t *testing.T) {
	t.Parallel()
	d := deploy(t, 2, noHourlyLimits)
	wantOutcomes(t, outcomes{"counted": 10, "challenge": 10}, func(i int) reply { return d.from(fmt.Sprintf("2001:db8:1:1::%x", i)).view("/a/") })
	wantOutcomes(t, outcomes{"counted": 150, "challenge": 50}, func(i int) reply { return d.from(fmt.Sprintf("2001:db8:1:%x::1", i+2)).view("/a/") })
	wantOutcomes(t, outcomes{"counted": 1}, func(int) reply { return d.from("2001:db8:2::1").view("/a/") })
}

func TestWhoHasNoAllowance(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		given   settings
		ip      string
		counted int
	}{
		"loopback":             {nil, "127.0.0.1", 30},
		"a private address":    {nil, "192.168.1.2", 30},
		"a private IPv6 one":   {nil, "fdaa::3", 30},
		"a crowd":              {settings{"TALLY_CROWDS": "203.0.113.0/24"}, scriptsIP, 30},
		"not that crowd":       {settings{"TALLY_CROWDS": "198.51.100.0/24"}, scriptsIP, 10},
		"allowances off":       {settings{"TALLY_ALLOWANCE": "0"}, scriptsIP, 30},
		"allowances doubled":   {settings{"TALLY_ALLOWANCE": "2"}, scriptsIP, 20},
		"every view to count":  {settings{"TALLY_REPEAT_WINDOW": "0"}, scriptsIP, 30},
		"IPv4 written as IPv6": {nil, "::ffff:" + scriptsIP, 10},
	} {
		d := deploy(t, 1, c.given)
		for range 30 {
			d.from(c.ip).view("/a/")
		}
		if views := d.record("/a/").Views(); views != int64(c.counted) {
			t.Errorf("%s: %d views counted, want %d", name, views, c.counted)
		}
	}
}

func TestRefusedWritesCostNoCommandAndStillShowTheNumbers(t *testing.T) {
	t.Parallel()
	d := deploy(t, 1, nil)
	script := d.from(scriptsIP)
	for range 5 {
		script.everyWrite("/a/")
	}
	used := d.redis.CommandsDuring(func() {
		for range 50 {
			d.pass(time.Minute)
			script.everyWrite("/a/")
		}
		if r := script.view("/a/"); r.Views != 10.0 {
			t.Errorf("got %+v", r)
		}
	})
	if used.Total() != 0 {
		t.Errorf("they took %v", used)
	}
}

func TestWithNoCommandsLeftAReadComesFromMemoryUntilAProofAddsSome(t *testing.T) {
	t.Parallel()
	d := deploy(t, 1, settings{"TALLY_ALLOWANCE": "0.1"})
	office := d.from(scriptsIP)
	office.view("/a/")
	read := func(path string) int { return office.send(http.MethodGet, "/views?paths="+path, "").Status }
	reads := 0
	for read(fmt.Sprintf("/%d/", reads)) == http.StatusOK && reads < 1000 {
		reads++
	}
	d.pass(time.Hour)
	if reads < 250 || reads > 400 || read("/a/") != http.StatusOK || read("/new/") != http.StatusTooManyRequests {
		t.Errorf("after %d reads, a known page gets %d and a new one %d", reads, read("/a/"), read("/new/"))
	}
	if !office.solving().view("/b/").Counted || read("/new/") != http.StatusOK {
		t.Error("a proof brought no commands")
	}
}

func TestAnAddressHasFiftyTabsAtOnce(t *testing.T) {
	t.Parallel()
	d := deploy(t, 1, nil)
	open := func(ip string, tabs int) (online int) {
		for range tabs {
			online = d.from(ip).post("/heartbeat", object{"tab": d.from(ip).newID()}).Online
		}
		return online
	}
	full, withAnother := open(scriptsIP, 1000), open("203.0.113.8", 1)
	d.pass(3 * time.Minute)
	open("203.0.113.8", 1)
	if later := open(scriptsIP, 4); full != 50 || withAnother != 51 || later != 5 {
		t.Errorf("online are %d, then %d, and later %d", full, withAnother, later)
	}
}

func TestAnOutageUsesNoAllowance(t *testing.T) {
	t.Parallel()
	d := deploy(t, 1, nil)
	d.mayFail = true
	home := d.from(scriptsIP)
	home.view("/a/")
	d.redis.Do("CONFIG", "SET", "maxmemory", "1")
	wantOutcomes(t, outcomes{"503": 20}, func(int) reply { return home.view("/a/") })
	d.redis.Do("CONFIG", "SET", "maxmemory", "0")
	testenv.Eventually(t, "a view to count", func() bool { return home.view("/a/").Counted })
	wantOutcomes(t, outcomes{"counted": 8, "challenge": 1}, func(int) reply { return home.view("/a/") })
}

func TestTabsPastTheFiftiethDoNotUseUpASchoolsReads(t *testing.T) {
	t.Parallel()
	school := deploy(t, 1, settings{"TALLY_READ_LIMIT": "60/1h"}).from(scriptsIP)
	wantOutcomes(t, outcomes{"": 800}, func(i int) reply { return school.post("/heartbeat", object{"tab": fmt.Sprint(i % 80)}) })
}

func TestOneAddressCannotEraseLikesThatHaveNoTicket(t *testing.T) {
	t.Parallel()
	d := deploy(t, 2, noHourlyLimits)
	for range 60 {
		d.from("10.0.0.1").send(http.MethodPost, "/openheart/a/", "👍")
	}
	remove := func(from address) reply {
		return from.post("/react", object{"path": "/a/", "kind": "like", "delta": -1})
	}
	wantOutcomes(t, outcomes{"counted": 5, "challenge": 15}, func(int) reply { return remove(d.from(scriptsIP)) })
	wantOutcomes(t, outcomes{"counted": 5, "challenge": 1}, func(int) reply { return d.from(scriptsIP).like("/a/") })
}

func TestAProofLiftsNoHourlyLimitWhereNothingElseBoundsTheWrite(t *testing.T) {
	t.Parallel()
	script := deploy(t, 1, settings{"TALLY_REPEAT_WINDOW": "0", "TALLY_VIEW_LIMIT": "5/1h"}).from(scriptsIP)
	wantOutcomes(t, outcomes{"counted": 5, "429": 5}, func(int) reply {
		return script.post("/view", object{"path": "/a/", "proof": script.post("/view", object{"path": "/a/", "proof": "x"}).solve()})
	})
}
