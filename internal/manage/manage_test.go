package manage

import (
	"errors"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/internal/testenv/storetest"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/conn"
	"github.com/tally/tally/store/embedded"
)

func blog(t *testing.T) Manager {
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	cfg, err := config.Parse(map[string]string{"TALLY_HOSTS": "blog.test"})
	check(err)
	engine, err := embedded.Open("")
	check(err)
	t.Cleanup(func() { engine.Close() })
	m := Manager{cfg, store.New(conn.ToDialer(engine.Dial), store.Options{
		Timezone: time.UTC, Log: slog.New(slog.DiscardHandler),
		Now: func() time.Time { return time.Date(2027, 3, 10, 12, 0, 0, 0, time.UTC) },
	}), cfg.Sites.Default()}

	ctx, numbers := t.Context(), m.numbers()
	check(storetest.Add(ctx, numbers, []store.Addition{
		{Path: "/", Record: "views=50 uniques=1"},
		{Path: "/a/", Record: "views=30 uniques=20 like=1"},
		{Path: "/b/", Record: "views=20 uniques=9 like=1 dislike=4"},
		{Path: "/tags/über/", Record: "views=10 uniques=10"},
		{Path: "/spam/", Record: "clap=2"},
	}))
	check(numbers.PutTitles(ctx, map[string]store.Title{"/b/": {Text: "Über Redis", Link: "/b"}, "/spam/": {Unlisted: "404"}}))
	check(numbers.ChangeOverrides(ctx, func(o *page.Overrides) (*page.Overrides, error) { return o.WithHidden("/tags/*"), nil }))
	check(storetest.AddDay(ctx, numbers, store.DayTotal{Day: "2027-03-08", Metric: store.Views, Total: 6}, []store.Score{{Path: "/a/", Score: 4}}))
	return m
}

func TestTheTableSearchesSortsAndPages(t *testing.T) {
	m := blog(t)
	for query, want := range map[TableQuery]string{
		{Limit: 9}:                                              "/ /a/ /b/ /tags/über/ /spam/",
		{Limit: 2, Offset: 1}:                                   "/a/ /b/",
		{Limit: 2, Offset: 9}:                                   "",
		{Limit: 2, Ascending: true}:                             "/spam/ /tags/über/",
		{Limit: 2, Sort: "uniques"}:                             "/a/ /tags/über/",
		{Limit: 2, Sort: "reactions"}:                           "/b/ /spam/",
		{Limit: 2, Sort: "path", Ascending: true}:               "/ /a/",
		{Limit: 9, Search: "ÜBER"}:                              "/b/ /tags/über/",
		{Limit: 9, Search: "%C3%BCber"}:                         "/b/ /tags/über/",
		{Limit: 9, Search: "/tags/%C3%BCber/"}:                  "/tags/über/",
		{Limit: 9, Search: "https://blog.test/a/?utm_source=x"}: "/a/",
		{Limit: 9, Search: "www.blog.test/a.html"}:              "/a/",
		{Limit: 9, Search: "100%"}:                              "",
		{Limit: 9, Unranked: true}:                              "/ /tags/über/ /spam/",
	} {
		table, err := m.Pages(t.Context(), query)
		var paths []string
		for _, page := range table.Pages {
			paths = append(paths, page.Path)
		}
		total := 5
		if query.Limit == 9 {
			total = len(paths)
		}
		if err != nil || strings.Join(paths, " ") != want || table.Total != total {
			t.Errorf("%+v: got %v of %d, %v", query, paths, table.Total, err)
		}
	}
}

func TestAPageSaysWhyItIsNotRanked(t *testing.T) {
	m := blog(t)
	for path, want := range map[string]Unranked{"/": {Reason: "home"}, "/tags/über": {"hidden", "/tags/*"}, "spam": {Reason: "404"}} {
		if got, err := m.Page(t.Context(), path, lastDays(t, m, 7, "")); err != nil || *got.Page.Unranked != want {
			t.Errorf("%s: got %+v, %v", path, got.Page, err)
		}
	}
	if got, _ := m.Page(t.Context(), "/b/", lastDays(t, m, 7, "")); got.Page.Unranked != nil || got.Page.URL != "https://blog.test/b" {
		t.Errorf("got %+v", got.Page)
	}
}

func TestAPageNamedByASlugIsRankedDespiteA404(t *testing.T) {
	m, ctx := blog(t), t.Context()
	err := errors.Join(
		storetest.Add(ctx, m.numbers(), []store.Addition{
			{Path: "/cms-missing/", Record: "views=2 named:slug=1"},
			{Path: "/cms-draft/", Record: "views=1 named:slug=1"},
		}),
		m.numbers().PutTitles(ctx, map[string]store.Title{"/cms-missing/": {Unlisted: "404"}, "/cms-draft/": {Unlisted: "noindex"}}))
	if err != nil {
		t.Fatal(err)
	}
	table, err := m.Pages(ctx, TableQuery{Limit: 9, Search: "cms", Unranked: true})
	if err != nil || table.Total != 1 || table.Pages[0].Path != "/cms-draft/" || table.Pages[0].Unranked == nil {
		t.Errorf("got %+v, %v", table, err)
	}
}
