package manage

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/tally/tally/internal/testenv/storetest"
	"github.com/tally/tally/store"
)

func lastDays(t *testing.T, m Manager, length int, last store.Day) Period {
	t.Helper()
	p, err := m.LastDays(length, last)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func addDay(t *testing.T, m Manager, day store.Day, metric store.Metric, total int64, scores ...store.Score) {
	t.Helper()
	if err := storetest.AddDay(t.Context(), m.numbers(), store.DayTotal{Day: day, Metric: metric, Total: total}, scores); err != nil {
		t.Fatal(err)
	}
}

// spelledAs checks a value's JSON, written without its quotes.
func spelledAs(t *testing.T, got any, want string) {
	t.Helper()
	text, err := json.Marshal(got)
	if unquoted := strings.ReplaceAll(string(text), `"`, ""); err != nil || unquoted != want {
		t.Errorf("got  %s, %v\nwant %s", unquoted, err, want)
	}
}

func TestThePeriodDrivesTheOverview(t *testing.T) {
	m := blog(t)
	addDay(t, m, "2027-03-06", store.Views, 9)
	addDay(t, m, "2027-03-09", store.Reactions, 2)
	o, err := m.Overview(t.Context(), lastDays(t, m, 2, "2027-03-09"), 0)
	if err != nil || o.Views != 110 || o.Pages != 5 || o.Today != "2027-03-10" || o.KeptFrom != "2026-12-11" {
		t.Errorf("got %+v, %v", o, err)
	}
	spelledAs(t, o.Days, "[{day:2027-03-08,views:6,reactions:0},{day:2027-03-09,views:0,reactions:2,visitors:0}]")
	spelledAs(t, o.Period, "{from:2027-03-08,to:2027-03-09,views:6,reactions:2}")
	spelledAs(t, o.Previous, "{from:2027-03-06,to:2027-03-07,views:9,reactions:0}")
}

func TestAllTimeBeginsWithTheFirstView(t *testing.T) {
	m := blog(t)
	addDay(t, m, "2024-02-28", store.Views, 9)
	all, err := m.AllDays(t.Context(), "")
	if err != nil {
		t.Fatal(err)
	}
	o, err := m.Overview(t.Context(), all, 0)
	if err != nil || len(o.Days) != 1107 || o.Previous != nil {
		t.Errorf("got %d days after %+v, %v", len(o.Days), o.Previous, err)
	}
	spelledAs(t, o.Period, "{from:2024-02-28,to:2027-03-10,views:15,reactions:0}")
}

func TestThePeriodDrivesTheTable(t *testing.T) {
	m := blog(t)
	addDay(t, m, "2027-03-10", store.Views, 3, store.Score{Path: "/b/", Score: 3})
	addDay(t, m, "2027-03-09", store.Views, 3, store.Score{Path: "/b/", Score: 2}, store.Score{Path: "/tags/über/", Score: 1})
	addDay(t, m, "2027-03-09", store.Reactions, 2, store.Score{Path: "/spam/", Score: 2})
	twoDays := lastDays(t, m, 2, "")
	for query, want := range map[TableQuery]string{
		{Period: twoDays}:                         "/b/ /tags/über/ /",
		{Period: twoDays, Offset: 3}:              "/a/ /spam/",
		{Period: twoDays, Ascending: true}:        "/spam/ /a/ /",
		{Period: twoDays, Sort: "reactions"}:      "/spam/ /b/ /a/",
		{Period: twoDays, Search: "a"}:            "/tags/über/ /a/ /spam/",
		{Period: lastDays(t, m, 1, "2027-03-08")}: "/a/ / /b/",
		{Period: lastDays(t, m, 90, "")}:          "/b/ /a/ /tags/über/",
	} {
		query.Limit = 3
		table, err := m.Pages(t.Context(), query)
		if got := pathsIn(table); err != nil || got != want {
			t.Errorf("%+v: got %s, %v", query, got, err)
		}
	}
}

func pathsIn(table PageTable) string {
	var paths []string
	for _, page := range table.Pages {
		paths = append(paths, page.Path)
	}
	return strings.Join(paths, " ")
}

func TestAPageHasThePeriodBeforeOnlyWhileThatIsKept(t *testing.T) {
	m := blog(t)
	for days, want := range map[int]string{
		2:  "[{views:0,reactions:0},{views:4,reactions:0}]",
		45: "[{views:4,reactions:0},{views:0,reactions:0}]",
		46: "[{views:4,reactions:0},null]",
	} {
		history, err := m.Page(t.Context(), "/a/", lastDays(t, m, days, ""))
		if err != nil || len(history.Days) != days {
			t.Fatalf("got %+v, %v", history, err)
		}
		spelledAs(t, []*Activity{history.Page.Period, history.Page.Previous}, want)
	}
	history, _ := m.Page(t.Context(), "/a/", lastDays(t, m, 2, "2027-03-09"))
	spelledAs(t, history.Days, "[{day:2027-03-08,views:4,reactions:0},{day:2027-03-09,views:0,reactions:0}]")
}

func TestADayHasNoMoreVisitorsThanViews(t *testing.T) {
	m := blog(t)
	addDay(t, m, "2027-03-08", store.Visitors, 50)
	addDay(t, m, "2027-03-09", store.Views, 9)
	addDay(t, m, "2027-03-09", store.Visitors, 2)
	addDay(t, m, "2027-03-10", store.Visitors, 7)
	o, _ := m.Overview(t.Context(), lastDays(t, m, 3, ""), 0)
	spelledAs(t, o.Days, "[{day:2027-03-08,views:6,reactions:0,visitors:6},{day:2027-03-09,views:9,reactions:0,visitors:2},"+
		"{day:2027-03-10,views:0,reactions:0,visitors:0}]")
	spelledAs(t, o.Period, "{from:2027-03-08,to:2027-03-10,views:15,reactions:0,visitors:8}")
}

func TestReferrersFollowThePeriodAndThePage(t *testing.T) {
	m := blog(t)
	addDay(t, m, "2027-03-08", store.Referrers, 9, store.Score{Path: "news.test /a/", Score: 4}, store.Score{Path: "forum.test /b/", Score: 2})
	var many []store.Score
	for n := range maxRows + 2 {
		many = append(many, store.Score{Path: fmt.Sprintf("%d.test /a/", n), Score: 1})
	}
	addDay(t, m, "2027-03-10", store.Referrers, maxRows+2, many...)
	for spelling, want := range map[string]string{
		"":             "{referrers:[{host:news.test,views:4},{host:forum.test,views:2}],other:3}",
		"blog.test/b/": "{referrers:[{host:forum.test,views:2}],other:0}",
		"/spam/":       "{referrers:[],other:0}",
	} {
		got, _ := m.Referrers(t.Context(), spelling, lastDays(t, m, 2, "2027-03-09"))
		spelledAs(t, got, want)
	}
	if got, err := m.Referrers(t.Context(), "/a/", lastDays(t, m, 1, "")); err != nil || len(got.Referrers) != maxRows || got.Other != 2 {
		t.Errorf("got %+v, %v", got, err)
	}
}
