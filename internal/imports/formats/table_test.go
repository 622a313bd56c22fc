package formats

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

func TestReadsATableHoweverItWasSaved(t *testing.T) {
	const plain = "Path,Views\n/a,1234\n/b,12\n"
	want := pages{"/a/": {Views: 1234}, "/b/": {Views: 12}}
	for name, file := range map[string]string{
		"byte-order mark":    "\uFEFF" + plain,
		"UTF-16":             must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)),
		"CR LF":              strings.ReplaceAll(plain, "\n", "\r\n"),
		"CR":                 strings.ReplaceAll(plain, "\n", "\r"),
		"tabs":               strings.ReplaceAll(plain, ",", "\t"),
		"declared separator": "sep=|\n" + strings.ReplaceAll(plain, ",", "|"),
		"titles":             "My \"best\" pages\nName,My blog\n\n" + plain,
		"title like data":    "example.com/blog, 2026\n" + plain,
		"comments, gaps":     "# a, b\nPath,Views\n\n/a,1234\n,\n# so far\n/b,12\n",
		"units, footer":      "Path,Views\n-,count\n/a,1234\n/b,12\nMade on Monday",
		"joined files":       "Path,Views\n/a,1234\nPath,Views\n/b,12\n",
		"totals":             plain + "Total,1246\n合计,1246\nΣύνολο,1246\n,1246\n",
		"no leading slash":   "Path,Views\na,1234\nb/,12\nTotal,1246\n(other),3\n",
		"no scheme":          "URL,Views\nexample.com/a,1234\nHTTPS://example.com/b,12\n",
		"unknown header":     "Report,May\nAufrufe,Seite\n1234,/a\n12,/b\n",
		"titles under Page":  "Page,Link,Views\n#1,/a,1234\nTotal,/b,12\n",
		"no header":          "/a;1,234\n/b;12.0\n",
		"apostrophes":        "Path,Views\n'/a,'1234\n/b,12\n",
		"a later hint":       "Path;Views;Rate\n/a;1.234;1\n/b;12;12,5%\n",
	} {
		t.Run(name, func(t *testing.T) {
			got, err := readString(file, Options{})
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(want, got.Pages); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestReadsNumbersAsPeopleWriteThem(t *testing.T) {
	for _, text := range []string{
		"1,234,567", "12,34,567", "1.234.567", "1 234 567", "1\u00a0234\u00a0567", "1\u202f234\u2009567",
		"1'234’567", "1234567.0", "1.234.567,00", "1.234567E+06", "１２３４５６７",
	} {
		got, err := readString("path\tviews\n/a\t"+text+"\n", Options{})
		if err != nil || got.Pages["/a/"].Views != 1234567 {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestListsSkippedRowsWithTheirReasons(t *testing.T) {
	got := must(readString("path,views\n/a,1000000000000\n/b,-1\n/c,1.5\n/d,1000000000001\n/e,1.2k\n/f,\n/a/,1\n(not set),4\nTotal,9\n", Options{}))
	var reasons []string
	for _, row := range got.Skipped {
		reasons = append(reasons, row.Where+", "+row.Code+": "+row.Text)
	}
	want := []any{pages{"/a/": {Views: maxCount}}, 9, 8, []string{
		`line 3, negative: column "views": "-1" is negative`,
		`line 4, not_whole: column "views": "1.5" is not a whole number`,
		`line 5, too_large: column "views": "1000000000001" is over 10^12`,
		`line 6, not_a_number: column "views": "1.2k" is not a number`,
		`line 7, no_count: the row has no count`,
		`line 8, sum_too_large: it would take "/a/" over 10^12`,
		`line 9, not_a_page: "(not set)" names no page`,
		`line 10, totals: a totals row`,
	}}
	if diff := cmp.Diff(want, []any{got.Pages, got.Rows, got.SkippedRows, reasons}); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestFlagsChooseColumns(t *testing.T) {
	const file = "Old,New,Reads,People\n/old,/new,9,4\n"
	got := must(readString(file, Options{PathColumn: "new", ViewsColumn: "3", VisitorsColumn: "People"}))
	if diff := cmp.Diff(pages{"/new/": {Views: 9, Visitors: 4}}, got.Pages); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if _, err := readString(file, Options{PathColumn: "5"}); err == nil || !strings.Contains(err.Error(), "from 1 to 4") {
		t.Errorf("got %v; want the range of columns", err)
	}
}
