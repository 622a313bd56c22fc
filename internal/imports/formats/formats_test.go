package formats

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tally/tally/internal/reaction"
)

type (
	pages     = map[string]Totals
	reactions = map[string]int64
)

var twoKinds = Options{Reactions: reaction.Kinds{{Name: "like"}, {Name: "love"}}}

func readString(file string, opts Options) (*Source, error) {
	return Read(strings.NewReader(file), int64(len(file)), opts)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func sample(name string) string { return string(must(os.ReadFile("testdata/" + name))) }

func gzipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	must(io.WriteString(w, text))
	must(0, w.Close())
	return out.String()
}

// zipped and tarred take each file's name, then its content.
func zipped(files ...string) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for file := range slices.Chunk(files, 2) {
		must(io.WriteString(must(w.Create(file[0])), file[1]))
	}
	must(0, w.Close())
	return out.String()
}

func tarred(files ...string) string {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for file := range slices.Chunk(files, 2) {
		must(0, w.WriteHeader(&tar.Header{Name: file[0], Size: int64(len(file[1]))}))
		must(io.WriteString(w, file[1]))
	}
	must(0, w.Close())
	return out.String()
}

func leanCloudArchive() string {
	return gzipped(tarred(
		"app/Comment.0.jsonl", `{"url":"/private/","time":5}`,
		"app/Counter.0.jsonl", sample("Counter.0.jsonl"),
		"app/Counter.1.jsonl", "#filetype\n"+`{"url":"/posts/hello/","time":9}`+"\n"+`{"url":"/bad/","time":-1}`,
	))
}

func goatCounterArchive() string {
	return zipped(
		"export/hit_stats.jsonl", `{"path_id":1,"count":12000}`+"\n"+`{"path_id":1,"count":345}`+"\n"+`{"path_id":2,"count":8}`+"\n"+`{"path_id":3,"count":1}`,
		"export/paths.jsonl", `{"id":1,"path":"/posts/hello"}`+"\n"+`{"id":2,"path":"subscribe","event":true}`,
	)
}

func places(skipped []Skipped) []string {
	var where []string
	for _, row := range skipped {
		where = append(where, row.Where)
	}
	return where
}

func TestReadsEachFormat(t *testing.T) {
	const hello, tea, about = "/posts/hello/", "/posts/茶/", "/about/"
	views := pages{hello: {Views: 12345}, about: {Views: 7}}
	both := pages{hello: {Views: 12345, Visitors: 2100}, about: {Views: 7, Visitors: 3}}
	leanCloud := pages{hello: {Views: 12345, Reactions: reactions{"like": 4, "love": 2}}, tea: {Views: 1234}}
	totals := Totals{Views: 13590, Visitors: 2500}

	for name, test := range map[string]struct {
		file, format string
		pages        pages
		site         Totals
		skipped      []string
		note         string
	}{
		"LeanCloud lines":   {file: sample("Counter.0.jsonl"), format: "leancloud", pages: leanCloud, site: totals, note: "largest"},
		"LeanCloud archive": {file: leanCloudArchive(), format: "leancloud", pages: leanCloud, site: totals, skipped: []string{"Counter.1.jsonl line 3"}},
		"LeanCloud results": {file: `{"results":` + sample("twikoo.json") + `}`, format: "leancloud", pages: views},
		"Waline": {
			file: sample("waline.json"), format: "waline", skipped: []string{"row 3"},
			pages: pages{tea: {Views: 1234, Reactions: reactions{"like": 3}}, about: {Views: 7, Reactions: reactions{"love": 1}}},
		},
		"Twikoo":          {file: sample("twikoo.json"), format: "twikoo", pages: views},
		"GoatCounter CSV": {file: gzipped(sample("goatcounter.csv")), format: "goatcounter", pages: pages{hello: {Views: 2}, about: {Views: 1}}},
		"GoatCounter ZIP": {file: goatCounterArchive(), format: "goatcounter", pages: pages{hello: {Views: 12345}}, skipped: []string{"hit_stats.jsonl line 4"}},
		"GA4": {
			file: sample("ga4.csv"), format: "ga4", site: totals, skipped: []string{"line 14"},
			pages: pages{hello: both[hello], about: both[about], tea: {Views: 1234, Visitors: 800}},
		},
		"GA4 with several tables": {file: sample("ga4-tables.csv"), format: "ga4", pages: both, skipped: []string{"line 12"}, note: "first table"},
		"Plausible":               {file: sample("plausible.csv"), format: "plausible", pages: both},
		"Plausible ZIP":           {file: zipped("entry_pages.csv", "name,visitors\n/x,1\n", "pages.csv", sample("plausible.csv")), format: "plausible", pages: both},
		"Plausible by day": {
			file:   zipped("imported_visitors_20260301_20260302.csv", "", "imported_pages_20260301_20260302.csv", sample("plausible-daily.csv")),
			format: "plausible", pages: views, note: "Visitors were left out",
		},
		"Umami":     {file: sample("umami.csv"), format: "umami", pages: both},
		"Umami x,y": {file: sample("umami-short.csv"), format: "umami", pages: pages{hello: {Visitors: 2100}, about: {Visitors: 3}}, note: "not views"},
		"table": {
			file: sample("table.csv"), format: "table", note: "more than once",
			pages: pages{hello: {Views: 12350, Visitors: 2102}, about: both[about], tea: {Views: 1234, Visitors: 800}},
		},
		"table alone in a ZIP": {
			file: zipped("__MACOSX/._a.csv", "\x00", "a.csv", sample("headerless.csv")), format: "table", note: "column 2",
			pages: pages{hello: views[hello], about: views[about], tea: {Views: 1234}},
		},
		"Tally's CSV": {
			file: sample("tally.csv"), format: "tally", skipped: []string{"line 3"},
			pages: pages{hello: {12345, 2100, reactions{"like": 4}}, about: {7, 3, reactions{"love": 1}}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := readString(test.file, twoKinds)
			if err != nil {
				t.Fatal(err)
			}
			want := []any{test.format, test.pages, test.site, test.skipped}
			if diff := cmp.Diff(want, []any{got.Format, got.Pages, got.Site, places(got.Skipped)}); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
			if !strings.Contains(fmt.Sprint(got.Notes), test.note) {
				t.Errorf("notes %v lack %v", got.Notes, test.note)
			}
		})
	}
}

func TestRefusesWithTheCause(t *testing.T) {
	long := strings.Repeat("x", 2*maxRowBytes)
	for name, test := range map[string]struct{ file, want string }{
		"empty":              {" \n", "empty"},
		"picture":            {"\x89PNG\x00\x00", "not UTF-8 text"},
		"web page":           {"<!doctype html>", "HTML"},
		"prose":              {"Dear reader,\nhello.\n", "neither a known export"},
		"workbook":           {zipped("[Content_Types].xml", "<a/>"), "save it as CSV"},
		"unrelated archive":  {zipped("a.txt", "a", "b.txt", "b"), "none of the archive's 2 files"},
		"two exports":        {zipped("a/pages.csv", "", "b/pages.csv", ""), "pages.csv twice"},
		"backup":             {gzipped(`{"tally":1}` + "\n"), "tally restore"},
		"comments":           {`[{"url":"/a","comment":"Nice"}]`, "not the counters"},
		"Waline, no counter": {`{"type":"waline","data":{"Comment":[]}}`, "data.Counter"},
		"two documents":      {sample("twikoo.json") + sample("twikoo.json"), "more follows"},
		"half of an export":  {zipped("hit_stats.jsonl", `{"path_id":1,"count":2}`), "paths.jsonl"},
		"cut JSON line":      {`{"url":"/a","time":1}` + "\n" + `{"url":"/b","ti`, "line 2: the JSON is cut short"},
		"cut in a quote":     {"path,views\n/a,1\n/b,\"1,2", "line 3: a quote is not closed"},
		"short last row":     {"path,views,visitors\n/a,10,1\n/b,2", "line 3: the last row has 2 of 3"},
		"header alone":       {"path,views\n", "no rows"},
		"GBK":                {"path,views\n/\xb2\xe8/,1\n", `line 2: "/\xb2\xe8/" is not UTF-8`},
		"GBK in JSON":        {"[{\"url\":\"/\xb2\xe8/\",\"time\":1}]", "not UTF-8"},
		"dot":                {"path,views\n/a,5\n/b,1.234\n", `line 3: "1.234" is ambiguous`},
		"comma in decimals":  {"path;views;rate\n/a;1,234;12,5\n", `line 2: "1,234" is ambiguous`},
		"unquoted thousands": {"path,views\n/a,1,234\n", "line 2: \"/a,1,234\" has 3 cells"},
		"two numbers":        {"path,a,b\n/a,1,2\n", "holds the views"},
		"no comma fallback":  {"/a;5;1,234\n", "holds the views"},
		"referrers":          {"name,visitors,pageviews\nGoogle,1,2\n", "holds paths"},
		"second table":       {"path,views\n/a,1\n\npath,visitors\n/a,1\n", "line 4: a second table"},
		"two sites":          {sample("tally.csv") + "example.org,/,Home,1,1,0,0,0\n", "one site's rows"},
		"long row":           {"path,views\n/a,1\n/" + long + ",1\n", "1 MiB"},
		"long line":          {`{"url":"/a"}` + "\n" + `{"url":"/` + long + `"}`, "1 MiB"},
		"long JSON row":      {`[{"url":"/` + long + `"}]`, "1 MiB"},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := readString(test.file, twoKinds)
			if got != nil || err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v, %v; want an error with %q", got, err, test.want)
			}
		})
	}
}

func TestRefusesAFileCutAnywhere(t *testing.T) {
	for name, file := range map[string]string{
		"tar.gz": leanCloudArchive(),
		"zip":    goatCounterArchive(),
		"gz":     gzipped(sample("ga4-tables.csv")),
		"Waline": strings.TrimSpace(sample("waline.json")),
		"Twikoo": strings.TrimSpace(sample("twikoo.json")),
	} {
		for size := range len(file) {
			if _, err := readString(file[:size], twoKinds); err == nil {
				t.Errorf("%s: read %d of %d bytes without an error", name, size, len(file))
			}
		}
	}
}

func TestKeepsToItsLimits(t *testing.T) {
	small := limits{fileBytes: 1 << 10, expandedBytes: 4 << 10, pages: 2, listed: 2}
	within := func(file string) (*Source, error) {
		return read(io.NewSectionReader(strings.NewReader(file), 0, int64(len(file))), Options{}, small)
	}
	large := strings.Repeat("/a,1\n", 1000)
	for _, test := range []struct{ file, want string }{
		{large, "larger than 1.0 KiB"},
		{gzipped(large), "expands to more than 4.0 KiB"},
		{zipped("a.csv", large), "expands"},
		{gzipped(tarred("a.csv", large)), "expands"},
		{"/a,1\n/b,1\n/c,1\n", "more than 2 pages"},
	} {
		if _, err := within(test.file); !strings.Contains(fmt.Sprint(err), test.want) {
			t.Errorf("got %v; want an error with %q", err, test.want)
		}
	}

	got := must(within("/a,1\n" + strings.Repeat("/b,-1\n", 5)))
	if len(got.Skipped) != 2 || got.Rows != 6 || got.SkippedRows != 5 {
		t.Errorf("got %+v; want 2 of 5 skipped rows listed", got)
	}
}

func FuzzReadGivesCountsInRangeOrAnError(f *testing.F) {
	for _, file := range must(os.ReadDir("testdata")) {
		if !file.IsDir() {
			f.Add(sample(file.Name()))
		}
	}
	f.Fuzz(func(t *testing.T, file string) {
		got, err := readString(file, twoKinds)
		if err != nil {
			return
		}
		for name, counts := range got.Pages {
			if name[0] != '/' || min(counts.Views, counts.Visitors) < 0 || max(counts.Views, counts.Visitors) > maxCount {
				t.Errorf("%q has %+v", name, counts)
			}
		}
	})
}
