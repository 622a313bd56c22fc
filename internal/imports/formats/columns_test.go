package formats

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tally/tally/internal/page"
)

var withSlugPath = Options{Pages: must(page.NewNamer(page.Options{SlugPath: "/posts/{slug}/"}))}

func codes(notes []Remark) (all []string) {
	for _, note := range notes {
		all = append(all, note.Code)
	}
	return all
}

func hasPages(t *testing.T, file string, opts Options, want pages) *Source {
	t.Helper()
	got, err := readString(file, opts)
	if err != nil {
		t.Fatalf("%q: %v", file, err)
	}
	if diff := cmp.Diff(want, got.Pages); diff != "" {
		t.Errorf("%q (-want +got):\n%s", file, diff)
	}
	return got
}

func TestAsksRatherThanGuessAColumn(t *testing.T) {
	for file, needs := range map[string]Need{
		"path,active_visitors\n/a/,5\n":                 NeedsViews,
		"Seite,Zahl\n/a/,5\n":                           NeedsViews,
		"path,like,shares\n/a/,5,2\n":                   NeedsViews,
		"name,conversions,conversion_rate\n/,1,25.0\n":  NeedsViews,
		"url_path,event_type,count\n/a/,1,40\n":         NeedsViews,
		"/a/,5,2\n":                                     NeedsViews,
		"post,views\nhello,5\n":                         NeedsPages,
		"id,title,views\n1,Hello,5\n":                   NeedsPages,
		"1042,700\n":                                    NeedsPages,
		"from,to,views\n/a/,/b/,5\n":                    NeedsPages,
		"label,nb_visits,nb_hits\nHello,1,2\nTea,1,2\n": NeedsPages,
	} {
		_, err := readString(file, twoKinds)
		firstRow, _, _ := strings.Cut(file, "\n")
		if question, ok := errors.AsType[*WhichColumn](err); !ok || question.Needs != needs || strings.Join(question.Columns, ",") != firstRow {
			t.Errorf("%q: got %v; want a question about the %s", file, err, needs)
		}
	}
}

func TestTakesTheOwnersWordOnAColumn(t *testing.T) {
	const file = "path,active_visitors\n/a/,5\n"
	hasPages(t, file, Options{ViewsColumn: "2"}, pages{"/a/": {Views: 5}})
	hasPages(t, file, Options{VisitorsColumn: "active_visitors"}, pages{"/a/": {Visitors: 5}})
	hasPages(t, "/a/,5\n", Options{VisitorsColumn: "2"}, pages{"/a/": {Visitors: 5}})

	noViews := twoKinds
	noViews.ViewsColumn = NoViews
	got := hasPages(t, "path,like,shares\n/a/,5,2\n", noViews, pages{"/a/": {Reactions: reactions{"like": 5}}})
	if want := []string{"no_views", "unused_columns"}; !slices.Equal(codes(got.Notes), want) || got.Notes[1].Value != "shares" {
		t.Errorf("notes are %v, want %v", got.Notes, want)
	}
}

func TestReadsATableOfReactionsAlone(t *testing.T) {
	hasPages(t, "path,like,love\n/a/,5,2\n/b/,0,0\n", twoKinds, pages{"/a/": {Reactions: reactions{"like": 5, "love": 2}}})
	hasPages(t, "path,like\n/a/,5\n", twoKinds, pages{"/a/": {Reactions: reactions{"like": 5}}})
	hasPages(t, "id,path,Likes,love_count\n1,/a/,5,2\n", twoKinds, pages{"/a/": {Reactions: reactions{"like": 5, "love": 2}}})
}

func TestReadsATableBySlugOrID(t *testing.T) {
	for file, want := range map[string]pages{
		"id,read_count\n1042,700\n":                              {"/posts/1042/": {Views: 700}},
		"id,views\n1042.0,7\n\"1,043\",8\n007,9\nAll posts,24\n": {"/posts/1042/": {Views: 7}, "/posts/1043/": {Views: 8}, "/posts/007/": {Views: 9}},
		"slug,views\nGreen tea,7\n1.0,8\nMade on Monday":         {"/posts/Green tea/": {Views: 7}, "/posts/1.0/": {Views: 8}},
		"id,title,views\n1042,Tea,700\n":                         {"/posts/1042/": {Views: 700}},
		"id,slug,views\n1,link,5\n2,茶,7\n,Total,12\n":            {"/posts/link/": {Views: 5}, "/posts/茶/": {Views: 7}},
		"slug,views\nhello,5\npage,6\n/about/,7\n":               {"/posts/hello/": {Views: 5}, "/posts/page/": {Views: 6}, "/about/": {Views: 7}},
		"slug,cover,views\nhello,https://cdn.test/a.png,5\n":     {"/posts/hello/": {Views: 5}},
		"id,slug,url,views\n1,hello,/2026/hello/,5\n":            {"/2026/hello/": {Views: 5}},
		"Exported,2026\n\nslug;views\nhello;5\nintro.js;6\n":     {"/posts/hello/": {Views: 5}, "/posts/intro.js": {Views: 6}},
	} {
		if got := hasPages(t, file, withSlugPath, want); got.BySlug {
			t.Errorf("%q: the pages have addresses, yet count as bare slugs", file)
		}
	}
	if got := hasPages(t, "id,read_count\n1042,700\n", Options{}, pages{"/1042/": {Views: 700}}); !got.BySlug {
		t.Error("without a template, the pages should count as bare slugs")
	}

	chosen := withSlugPath
	chosen.SlugColumn = "1"
	hasPages(t, "1042,700\n", chosen, pages{"/posts/1042/": {Views: 700}})
	hasPages(t, "post,views\n1042,700\n", chosen, pages{"/posts/1042/": {Views: 700}})
}

func TestABadCellCostsOnlyItself(t *testing.T) {
	got := hasPages(t, "path,views,visitors,like\n/tea/,12,n/a,-1\n/b/,?,3,2\n", twoKinds,
		pages{"/tea/": {Views: 12}, "/b/": {Visitors: 3, Reactions: reactions{"like": 2}}})
	if first := got.Skipped[0]; got.SkippedRows != 2 || len(got.Skipped) != 3 || first.Column != "visitors" || first.Value != "n/a" || first.Line != 2 {
		t.Errorf("%d rows are skipped: %+v", got.SkippedRows, got.Skipped)
	}
	hasPages(t, `[{"url":"/tea/","time":12,"reaction0":"n/a","reaction1":2}]`, twoKinds, pages{"/tea/": {Views: 12, Reactions: reactions{"love": 2}}})
}

func TestNamesTheTrueCauseOfAFileThatCannotWork(t *testing.T) {
	const report = "# ----------------------------------------\n"
	for _, test := range []struct{ file, want string }{
		{report + "Page title and screen class,Views,Active users\nHello,5,2\n", "by title"},
		{report + "网页标题和屏幕类,浏览次数\n红茶,5\n", "by title"},
		{"Page title,Views\nHello,5\nexample.com/untitled,2\n", "by title"},
		{"Page title,Views\n" + strings.Repeat("Hello,5\n", 30) + "example.com/untitled,2\n", "by title"},
		{report + "Country,Users\nNorway,5\n", "no table of page paths"},
		{"{\n  \"pages\": {\"/a/\": 5}\n}\n", "is JSON, but"},
		{"{\n  \"url\": \"/a/\",\n  \"hits\": 5\n}\n", "is JSON, but"},
		{`{"/a/":5}`, "is JSON, but"},
		{`{"data":[{"x":"/a/","y":5}]}`, "is JSON, but"},
		{`[{"path":"/a/","views":5}]`, "is JSON, but"},
		{`[{"url":"/a/","views":5}]`, "is JSON, but"},
		{`[["/a/",5]]`, "is JSON, but"},
		{`[1, 2]`, "is JSON, but"},
		{"{\n  \"pages\": {\"/a/\": 5", "cut short"},
	} {
		if _, err := readString(test.file, withSlugPath); !strings.Contains(fmt.Sprint(err), test.want) {
			t.Errorf("%.80q: got %v; want an error with %q", test.file, err, test.want)
		}
	}
}
