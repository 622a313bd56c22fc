package e2e

import (
	"net/http"
	"net/url"
	"slices"
	"testing"
)

const counters = "/1.1/classes/Counter"

type counterRow struct {
	ObjectID, URL, Target string
	Time                  int
}

func (r counterRow) address() string { return counters + "/" + r.ObjectID }

func increment(amount any) object {
	return object{"time": object{"__op": "Increment", "amount": amount}}
}

func (c client) findCounters(where object) answer {
	c.t.Helper()
	return c.get(counters + "?where=" + url.QueryEscape(encode(where)))
}

func (a answer) rows() []counterRow {
	a.t.Helper()
	var found struct{ Results []counterRow }
	a.into(&found)
	return found.Results
}

// counter finds one row by "url", as NexT does, or by "target", as Fluid does.
func (c client) counter(field, name string) counterRow {
	c.t.Helper()
	a := c.findCounters(object{field: name})
	rows := a.rows()
	if len(rows) != 1 {
		a.fail("want one row")
		return counterRow{}
	}
	return rows[0]
}

func (c client) put(row counterRow, body object) answer {
	c.t.Helper()
	return c.send(http.MethodPut, row.address(), encode(body))
}

func (c client) batch(requests ...object) answer {
	c.t.Helper()
	return c.post("/1.1/batch", object{"requests": requests})
}

func (c client) incrementAll(rows ...counterRow) answer {
	c.t.Helper()
	var requests []object
	for _, row := range rows {
		requests = append(requests, object{"method": "PUT", "path": row.address(), "body": increment(1)})
	}
	return c.batch(requests...)
}

// hasOutcomes wants the error code of each item of a batch, or 200 for a success.
func (a answer) hasOutcomes(want ...int) {
	a.t.Helper()
	var items []struct{ Error *struct{ Code int } }
	a.into(&items)
	got := slices.Repeat([]int{http.StatusOK}, len(items))
	for i, item := range items {
		if item.Error != nil {
			got[i] = item.Error.Code
		}
	}
	a.compare(want, got)
}

func TestCounterRowsEchoEachSpellingToTheLetter(t *testing.T) {
	t.Parallel()
	c, redis := serveTheme(t, nil)
	c.view("/文/", "ann").counts()
	views := map[string]int{"/文/": 1, "/%E6%96%87/index.html": 1, "/文": 1, `/un"seen/`: 0}
	changesNothing(t, redis, func() {
		var asked []string
		for name, want := range views {
			asked = append(asked, name)
			if row := c.counter("target", name); row.Target != name || row.Time != want {
				t.Errorf("%s has the row %+v, want %d views", name, row, want)
			}
		}
		a, got := c.findCounters(object{"url": object{"$in": asked}}), map[string]int{}
		for _, row := range a.rows() {
			got[row.URL] = row.Time
		}
		a.compare(views, got)
	})
}

func TestCounterQueryTakesMorePagesThanANativeRead(t *testing.T) {
	t.Parallel()
	c, _ := serveTheme(t, nil)
	c.view("/249", "ann").counts()
	a := c.findCounters(object{"url": object{"$in": numbered("/%d", 250)}})
	if rows := a.rows(); len(rows) != 250 || rows[249].Time != 1 || rows[49].Time != 0 {
		a.fail("want 250 rows, and a view in the last")
	}
	c.findCounters(object{"url": object{"$in": slices.Repeat([]string{"a"}, 1001)}}).failsWith(400)
}

func TestIncrementIsOneViewWhateverItsAmount(t *testing.T) {
	t.Parallel()
	c, _ := serveTheme(t, nil)
	row := c.counter("url", "/%E6%96%87?/")
	for i, amount := range []any{1, 1000, 1e18, 0, -5} {
		c.put(row, increment(amount)).succeeds()
		c.hasViews("/文/", i+1, i+1)
	}
}

func TestCreatingACounterIsAtMostOneView(t *testing.T) {
	t.Parallel()
	c, _ := serveTheme(t, nil)
	var created counterRow
	c.post(counters, object{"url": "/a/", "title": "A", "time": 1000}).into(&created)
	c.hasViews("/a/", 1, 1)
	c.post(counters, object{"target": "/a/", "time": 0}).into(&created)
	c.hasViews("/a/", 1, 1)
	c.put(created, increment(1)).succeeds()
	c.hasViews("/a/", 2, 2)
}

func TestNothingSetsOrDeletesACounter(t *testing.T) {
	t.Parallel()
	c, redis := serveTheme(t, nil)
	c.view("/a/", "ann").counts()
	rows := []counterRow{c.counter("url", "/a/"), c.counter("target", "site-pv"), c.counter("target", "site-uv")}
	changesNothing(t, redis, func() {
		for _, row := range rows {
			for _, time := range []any{0, 1000, object{"__op": "Delete"}, object{"__op": "Decrement", "amount": 1}} {
				c.put(row, object{"time": time}).leanCloudError(403)
				c.batch(object{"method": "PUT", "path": row.address(), "body": object{"time": time}}).leanCloudError(403)
			}
			c.send(http.MethodDelete, row.address(), "").leanCloudError(403)
			c.batch(object{"method": "DELETE", "path": row.address()}).leanCloudError(403)
		}
	})
}

func TestSiteRowsGrowAndCountNoViewTwice(t *testing.T) {
	t.Parallel()
	ann, _ := serveTheme(t, nil)
	bob, cat := ann.with("User-Agent", firefox+" Bob"), ann.with("User-Agent", firefox+" Cat")
	pv, uv, page := ann.counter("target", "site-pv"), ann.counter("target", "site-uv"), ann.counter("target", "/a/")
	for _, step := range []struct {
		name                  string
		reader                client
		rows                  []counterRow
		views, sitePv, siteUv int
	}{
		{"a first visit to a post", ann, []counterRow{pv, uv, page}, 1, 1, 1},
		{"a later one", ann, []counterRow{pv, page}, 2, 2, 1},
		{"a page with only the totals", ann, []counterRow{pv}, 2, 3, 1},
		{"a first visit to that page", bob, []counterRow{pv, uv}, 2, 4, 2},
		{"the page before the totals", cat, []counterRow{page, uv, pv}, 3, 5, 3},
		{"a visitor who was seen today", ann, []counterRow{pv, uv, page}, 4, 6, 3},
	} {
		step.reader.incrementAll(step.rows...).hasOutcomes(slices.Repeat([]int{200}, len(step.rows))...)
		ann.hasViews("/a/", step.views, step.sitePv)
		if pv, uv := ann.counter("target", "site-pv"), ann.counter("target", "site-uv"); pv.Time != step.sitePv || uv.Time != step.siteUv {
			t.Errorf("after %s the totals are %d and %d, want %d and %d", step.name, pv.Time, uv.Time, step.sitePv, step.siteUv)
		}
	}
	ann.get("/views?paths=/site-pv,/site-uv,/").shows(object{"views": object{"/site-pv": 0, "/site-uv": 0, "/": 0}, "siteUv": 3})
}

func TestEachItemOfABatchSpendsFromTheLimit(t *testing.T) {
	t.Parallel()
	c, _ := serveTheme(t, settings{"TALLY_VIEW_LIMIT": "3/1h"})
	rows := c.findCounters(object{"url": object{"$in": numbered("/%d/", 5)}}).rows()
	c.incrementAll(rows...).hasOutcomes(200, 200, 200, 429, 429)
	c.hasViews("/4/", 0, 3)
}

func TestSiteRowsSpendFromTheLimitToo(t *testing.T) {
	t.Parallel()
	c, _ := serveTheme(t, settings{"TALLY_VIEW_LIMIT": "3/1h"})
	c.incrementAll(c.counter("target", "site-pv"), c.counter("target", "site-uv"), c.counter("target", "/a/")).hasOutcomes(200, 200, 200)
	c.view("/b/", "ann").refuses(429, "rate_limited")
}

func TestBatchHoldsAtMostTwentyItemsThatFailApart(t *testing.T) {
	t.Parallel()
	c, _ := serveTheme(t, nil)
	rows := c.findCounters(object{"url": object{"$in": numbered("/%d/", 21)}}).rows()
	c.incrementAll(rows...).leanCloudError(400)
	c.hasViews("/0/", 0, 0)
	c.incrementAll(rows[1:]...).hasOutcomes(slices.Repeat([]int{200}, 20)...)
	c.batch(
		object{"method": "DELETE", "path": counters + "/" + c.counter("url", "/1/").ObjectID},
		object{"method": "POST", "path": counters, "body": object{"url": "/1/", "time": 1}},
	).hasOutcomes(403, 200)
	c.hasViews("/1/", 2, 21)
}

func TestBadCounterRequestsChangeNothing(t *testing.T) {
	t.Parallel()
	c, redis := serveTheme(t, nil)
	c.view("/a/", "ann").counts()
	changesNothing(t, redis, func() {
		for _, where := range []string{"", "{", "{}", `{"url":7}`, `{"url":{"$regex":"."}}`} {
			c.get(counters + "?where=" + url.QueryEscape(where)).failsWith(400)
		}
		for _, body := range []string{"", "{", "[]", `{"time":1}`, `{"url":"/a\n/","time":1}`} {
			c.send(http.MethodPost, counters, body).leanCloudError(400)
		}
		c.put(counterRow{ObjectID: "!"}, increment(1)).leanCloudError(400)
		c.send(http.MethodPost, "/1.1/batch", `{"requests":7}`).leanCloudError(400)
	})
}
