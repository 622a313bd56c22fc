package handlers

import (
	"encoding/base64"
	"flag"
	"fmt"
	"maps"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/tally/tally/store"
)

const scriptsIP = "203.0.113.7"

// Redis holds the hourly limits by its own clock, by which a moved day lasts seconds. They would hide what the allowances do.
var noHourlyLimits = settings{"TALLY_VIEW_LIMIT": "1000000/1h", "TALLY_REACTION_LIMIT": "1000000/1h", "TALLY_READ_LIMIT": "1000000/1h"}

// everyWrite sends a page a view and a like by each protocol that has them.
func (a address) everyWrite(path string) {
	row := "/1.1/classes/Counter/" + base64.RawURLEncoding.EncodeToString([]byte(path))
	const increment = `{"time":{"__op":"Increment","amount":1}}`
	a.view(path)
	a.send(http.MethodGet, "/busuanzi?jsonpCallback=f&path="+path+"&visitor="+a.newID(), "")
	a.send(http.MethodPut, row, increment)
	a.send(http.MethodPost, "/1.1/batch", fmt.Sprintf(`{"requests":[{"method":"PUT","path":%q,"body":%s}]}`, row, increment))
	a.post("/api/article", object{"path": path})
	a.like(path)
	a.post("/api/article", object{"path": path, "type": "reaction0"})
	a.send(http.MethodPost, "/openheart"+path, "👍")
}

// everyRead asks for what no cache has, and returns how many tabs are online.
func (a address) everyRead() int {
	path := "/" + a.newID() + "/"
	for _, target := range []string{
		"/views?paths=", "/reactions?path=", "/badge.svg?path=", "/api/article?path=", "/openheart",
		"/top?prefix=", "/top?period=week&prefix=", "/top?period=day&by=reactions&prefix=",
	} {
		a.send(http.MethodGet, target+path, "")
	}
	a.send(http.MethodGet, fmt.Sprintf(`/1.1/classes/Counter?where={"url":%q}`, path), "")
	a.post("/react", object{"path": path, "kind": "like", "delta": -1})
	return a.post("/heartbeat", object{"tab": a.newID()}).Online
}

// gains is what a script has added to a site.
type gains struct{ pageViews, pageVisitors, pageLikes, views, newPages, tabs, commands int64 }

// reaches reports whether the script got just what it may. It may run out of commands a little before views,
// a write is charged the most that it can take, and a view with no id adds no visitor.
func (g gains) reaches(most gains) bool {
	isBounded := g.commands <= most.commands && g.pageVisitors <= most.pageVisitors && g.views <= most.views && g.views > most.views*3/4
	g.commands, g.pageVisitors, g.views = most.commands, most.pageVisitors, most.views
	return isBounded && g == most
}

// attack runs a script for a day. It goes for one page and for tabs, then for new and known pages, and then for everything.
func (a address) attack() (g gains) {
	const rounds, knownPages = 400, 100
	for i := range knownPages {
		a.from("10.0.0.1").view(fmt.Sprintf("/%d/", i))
	}
	g.commands = int64(a.redis.CommandsDuring(func() {
		for range 110 {
			a.everyWrite("/target/")
			g.tabs = max(g.tabs, int64(a.post("/heartbeat", object{"tab": a.newID()}).Online))
		}
		for range 220 {
			a.view("/" + a.newID() + "/")
		}
		for i := range 650 {
			a.view(fmt.Sprintf("/%d/", i%knownPages))
		}
		for round := range rounds {
			a.pass(24 * time.Hour / (rounds + 1))
			a.everyWrite([]string{"/target/", "/" + a.newID() + "/", "/id-1/"}[round%3])
			g.tabs = max(g.tabs, int64(a.everyRead()))
		}
	}).Total())
	target := a.record("/target/")
	pages, err := a.owner.PageCount(a.t.Context())
	if err != nil {
		a.t.Fatal(err)
	}
	g.pageViews, g.pageVisitors, g.pageLikes = target.Views(), target.Uniques(), target.Get("like")
	g.views, g.newPages = a.record(store.SiteEntry).Views()-knownPages, int64(pages)-knownPages
	return g
}

func TestAScriptStaysWithinItsAllowanceForADay(t *testing.T) {
	t.Parallel()
	for name, limits := range map[string]settings{"default limits": nil, "no hourly limits": noHourlyLimits} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got := deploy(t, 1, limits).from(scriptsIP).attack()
			if t.Logf("%+v", got); !got.reaches(gains{10, 10, 5, 300, 50, 50, 4000}) {
				t.Errorf("without a solver it got %+v", got)
			}
		})
	}
}

var fifths = flag.Int64("fifths", 1, "of the default allowance that the script with a solver gets; all 5 take a minute to solve")

func TestAScriptWithASolverStaysWithinTheMost(t *testing.T) {
	t.Parallel()
	n := *fifths
	given := settings{"TALLY_ALLOWANCE": fmt.Sprint(float64(n) / 5)}
	maps.Copy(given, noHourlyLimits)
	got := deploy(t, 1, given).from(scriptsIP).solving().attack()
	if t.Logf("%+v", got); !got.reaches(gains{20 * n, 20 * n, 10 * n, 120 * n, 40 * n, 10 * n, 1600 * n}) {
		t.Errorf("it got %+v", got)
	}
}

func TestAPagesAllowanceOutlastsRestartsAndHoldsOnTwoInstances(t *testing.T) {
	t.Parallel()
	for solves, want := range map[bool][2]int64{false: {10, 5}, true: {100, 50}} {
		d := deploy(t, 2, noHourlyLimits)
		d.lifetime = 7
		script := address{d, scriptsIP, solves}
		for range want[0] + 10 {
			script.view("/a/")
			script.like("/a/")
			d.pass(10 * time.Minute)
		}
		script.everyWrite("/a/")
		if got := d.record("/a/"); got.Views() != want[0] || got.Get("like") != want[1] {
			t.Errorf("solving is %v: the page has %s", solves, got)
		}
	}
}

func TestWritesThatArriveTogetherCannotOverdraw(t *testing.T) {
	t.Parallel()
	d := deploy(t, 2, noHourlyLimits)
	var script sync.WaitGroup
	for range 300 {
		script.Go(func() { d.from(scriptsIP).everyWrite("/a/") })
	}
	script.Wait()
	if got := d.record("/a/"); got.Views() != 10 || got.Get("like") != 5 {
		t.Errorf("the page has %s", got)
	}
}
