package backup

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/tally/tally/store/record"
)

// written is a small backup, straight from the writer.
func written(t *testing.T) string {
	t.Helper()
	var file strings.Builder
	w := newWriter(&file)
	w.write(&line{Tally: version})
	w.write(&line{Site: "default", Figures: record.Figures{"views:extra": -2}})
	w.write(&line{Page: "/文章/", Figures: record.Figures{"views": 12, "👍": 1}})
	w.write(&line{Page: "/?p=7#/intro/", Figures: record.Figures{"views": 30}})
	if err := w.finish(); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestBackupIsASCIISoThatNoShellGarblesIt(t *testing.T) {
	want := `{"page":"/\u6587\u7ae0/","figures":{"views":12,"\ud83d\udc4d":1}}`
	if got := strings.Split(written(t), "\n")[2]; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestOpenTakesABackupHoweverItWasSaved(t *testing.T) {
	plain := written(t)
	windows := strings.ReplaceAll(plain, "\n", "\r\n")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	_, _ = zipper.Write([]byte(plain))
	zipper.Close()

	for name, file := range map[string]string{
		"CRLF": windows, "BOM": "\uFEFF" + plain, "UTF-16": utf16, "gzip": packed.String(),
		"blank lines": "\n" + strings.ReplaceAll(plain, "\n", "\n \n"), "no last newline": strings.TrimSpace(plain),
	} {
		backup, err := Open(t.Context(), strings.NewReader(file))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if site := backup.Sites[0]; site.Pages() != 2 || site.Views != 40 {
			t.Errorf("%s: %d pages and %d views, want 2 and 40", name, site.Pages(), site.Views)
		}
	}
}

func TestOpenNoticesEveryCutAndEveryChangedByte(t *testing.T) {
	whole := strings.TrimSpace(written(t))
	for i := range len(whole) {
		for what, file := range map[string]string{"cut": whole[:i], "change": whole[:i] + string(whole[i]^1) + whole[i+1:]} {
			if _, err := Open(t.Context(), strings.NewReader(file)); err == nil {
				t.Errorf("a %s at byte %d passed", what, i)
			}
		}
	}
}

func TestOpenSaysWhatIsWrong(t *testing.T) {
	inSite := func(lines ...string) string {
		return "{\"tally\":1}\n{\"site\":\"default\"}\n" + strings.Join(lines, "\n") + "\n{\"end\":true}"
	}
	const day, ticket = `{"day":"2027-01-02","metric":"views"}`, `{"ticket":"0123456789abcdef","path":"/","figures":{"like":1}}`
	var fullPages []string
	for i := range 1<<53/record.MaxCount + 1 {
		fullPages = append(fullPages, fmt.Sprintf(`{"page":"/%d/","figures":{"views":%d}}`, i, int64(record.MaxCount)))
	}
	for _, test := range []struct{ file, want string }{
		{"", "empty"},
		{"path,views\n/a/,3", "not a backup"},
		{`{"tally":3,"novelty":true}`, "upgrade"},
		{inSite() + "\n" + inSite(), "one backup at a time"},
		{"{\"tally\":1}\n{\"page\":\"/a/\"}", "must come before"},
		{inSite(strings.Repeat("x", maxLineBytes+1)), "line 3 is longer"},
		{inSite(`{"page":"/a/"} {"page":"/b/"}`), "line 3: the line is damaged"},
		{inSite(`{"page":"/a/","colour":1}`), "colour"},
		{inSite(`{"page":"/a/","day":"2027-01-02"}`), "no such line"},
		{inSite(`{"site":"a}b"}`), "not a site name"},
		{inSite(`{"site":"default"}`), "twice"},
		{inSite(`{"site":"b","secret":"short"}`), "secret"},
		{inSite(`{"site":"b","figures":{"like":1}}`), "not a figure"},
		{inSite(fullPages...), "which no site can have"},
		{inSite(`{"site":"b","rules":{"moved":{"/a/":"secret"}}}`), "a merge"},
		{inSite(`{"site":"b","rules":{"moved":{"/a/*":"/b/"}}}`), "two folders"},
		{inSite(`{"site":"b","rules":{"hidden":[""]}}`), "pattern"},
		{inSite(`{"page":"site"}`), "not a page's name"},
		{inSite(`{"page":"/a"}`), "not a page's name"},
		{inSite(`{"page":"/a//"}`), "not a page's name"},
		{inSite(`{"page":"/a/"}`, `{"page":"/a/"}`), "line 4: the page"},
		{inSite(`{"page":"/a/","figures":{"views":-1}}`), "from 0 to"},
		{inSite(`{"page":"/a/","figures":{"views":9007199254740993}}`), "from 0 to"},
		{inSite(`{"page":"/a/","figures":{"views":1.5}}`), "damaged"},
		{inSite(`{"page":"/a/","figures":{"a=1 b":1}}`), "not a figure"},
		{inSite(`{"page":"/a/","visitors":"SFlMTA=="}`), "HyperLogLog"},
		{inSite(`{"page":"/a/","title":{"link":"elsewhere"}}`), "not a path"},
		{inSite(ticket, ticket), "twice"},
		{inSite(`{"ticket":"x:y","path":"/","figures":{"like":1}}`), "16 characters"},
		{inSite(`{"day":"2027-02-30","metric":"views"}`), "not a date"},
		{inSite(`{"day":"2027-01-02","metric":"ticket"}`), "metric"},
		{inSite(day, day), "twice"},
		{inSite(day, `{"ranked":"/a/"}`, `{"ranked":"/a/"}`), "twice"},
		{inSite(day, ticket, `{"ranked":"/a/"}`), "no such line"},
		{inSite(day, `{"share":"/a/"}`), "no such line"},
		{inSite(`{"import":"a"}`, `{"import":"a"}`), "twice"},
	} {
		_, err := Open(t.Context(), strings.NewReader(test.file))
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%.200s\ngave %v, want %q", test.file, err, test.want)
		}
	}
}

func TestAServerRefusesABackupThatItHasNoMemoryFor(t *testing.T) {
	const site, end = `{"tally":2}` + "\n" + `{"site":"default"}` + "\n", `{"end":true}`
	var pages, days strings.Builder
	for i := range 28 {
		fmt.Fprintf(&pages, `{"page":"/%d/"}`+"\n"+`{"page":"/more/%[1]d/"}`+"\n", i)
		fmt.Fprintf(&days, `{"day":"2027-01-%02d","metric":"views"}`+"\n"+`{"ranked":"/a/"}`+"\n"+`{"ranked":"/b/"}`+"\n", i+1)
	}
	if _, err := OpenWithin(t.Context(), strings.NewReader(site+pages.String()+end), 4000); err == nil || !strings.Contains(err.Error(), "memory") {
		t.Errorf("56 pages: got %v", err)
	}
	if _, err := OpenWithin(t.Context(), strings.NewReader(site+days.String()+end), 4000); err != nil {
		t.Errorf("a day's pages are held only until the next day, but got %v", err)
	}
}
