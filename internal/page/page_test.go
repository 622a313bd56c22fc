package page_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/internal/refusal"
)

const refused = "(refused)"

type spelling struct{ sent, want string }

func newNamer(t *testing.T, opts page.Options) *page.Namer {
	t.Helper()
	n, err := page.NewNamer(opts)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func checkSpellings(t *testing.T, name func(string) (string, error), spellings []spelling) {
	t.Helper()
	for _, s := range spellings {
		got, err := name(s.sent)
		if errors.As(err, new(*refusal.Refusal)) && len(err.Error()) < 200 {
			got = refused
		}
		if got != s.want {
			t.Errorf("%.60q = %.60q, %v; want %.60q", s.sent, got, err, s.want)
		}
	}
}

func TestEverySpellingOfAPageHasOneName(t *testing.T) {
	checkSpellings(t, newNamer(t, page.Options{}).FromPath, []spelling{
		{"/a", "/a/"},
		{"/a/", "/a/"},
		{"a", "/a/"},
		{"  /a/ ", "/a/"},
		{"/", "/"},
		{"/a//b", "/a/b/"},
		{"/a/./b/../c", "/a/c/"},
		{"/a/index.html", "/a/"},
		{"/index.html", "/"},
		{"/a/index.htm", "/a/"},
		{"/a/reindex.html", "/a/reindex.html"},
		{"/2026/post.html", "/2026/post.html"},
		{"/2026/post.html/", "/2026/post.html"},
		{"/notes/go-1.26", "/notes/go-1.26/"},
		{"/About", "/About/"},
		{"https://example.com/a?x=1#top", "/a/"},
		{"HTTP://www.example.com:8080/a", "/a/"},
		{"https://example.com", "/"},
		{"/a?utm_source=feed&fbclid=1", "/a/"},
		{"/a/#heading", "/a/"},
		{"/?p=12&utm_source=feed", "/?p=12"},
		{"/a/?p=2", "/a/"},
		{"/#/guide", "/#/guide/"},
		{"/#/guide?id=setup", "/#/guide/"},
		{"/#!/guide", "/#/guide/"},
		{"/#/", "/"},
		{"/%E8%AF%BB%E4%B9%A6/", "/读书/"},
		{"/%e8%af%bb%e4%b9%a6", "/读书/"},
		{"/读书", "/读书/"},
		{"/%C3%BCber", "/über/"},
		{"/u%CC%88ber", "/über/"},
		{"/my%20post", "/my post/"},
		{"/c++", "/c++/"},
		{"/one,two", "/one,two/"},
		{"/why%3F", "/why%3F/"},
		{"/c%23", "/c%23/"},
		{"/100%25", "/100%25/"},
		{"/100%", "/100%25/"},
		{"", refused},
		{"   ", refused},
		{"/a%00b", refused},
		{"/a%0Ab", refused},
		{"file:///home/me/a.html", refused},
		{"javascript:alert(1)", refused},
		{"/a/index.php", "/a/"},
		{"/index.html/index.html", "/"},
		{"/../../a", "/a/"},
		{"/talk.mp3", "/talk.mp3"},
		{"/on.golang", "/on.golang/"},
		{"/wiki/Help:Index", "/wiki/Help:Index/"},
		{"/%2541", "/%2541/"},
		{"/index.php?page_id=7", "/?page_id=7"},
		{"/?p=hello", "/"},
		{"/%d6%d0%ce%c4", "/%D6%D0%CE%C4/"}, // GBK
		{"/%b2%e2%ca%d4", "/%B2%E2%CA%D4/"},
		{"/#/a%7F", refused},
	})
}

func TestLengthIsCountedInDecodedCharacters(t *testing.T) {
	longest := "/" + strings.Repeat("读", 511)
	checkSpellings(t, newNamer(t, page.Options{}).FromPath, []spelling{
		{longest, longest + "/"},
		{longest + "/", longest + "/"},
		{"/" + strings.Repeat("%E8%AF%BB", 511), longest + "/"},
		{"/" + strings.Repeat("%", 511), "/" + strings.Repeat("%25", 511) + "/"},
		{longest + "a", refused},
		{"/a?" + strings.Repeat("x", 8<<10), refused},
	})
}

func TestKeptParametersNameAPageInAFixedOrder(t *testing.T) {
	n := newNamer(t, page.Options{KeepQuery: []string{"lang", "id"}, Homes: []string{"/blog"}})
	checkSpellings(t, n.FromPath, []spelling{
		{"/a?lang=de&utm=x&id=3&id=4", "/a/?id=3&lang=de"},
		{"/a?id=", "/a/"},
		{"/a?id=x+y", "/a/?id=x y"},
		{"/a?id=x%26lang%3Dc%2B%2B", "/a/?id=x%26lang=c%2B%2B"},
		{"/#/post?id=3", "/#/post/?id=3"},
		{"/blog/?p=12", "/blog/?p=12"},
		{"/blog/a/?p=12", "/blog/a/"},
		{"/a?id=x%0Ay", refused},
	})
}

func TestPrefixKeepsItsEnding(t *testing.T) {
	checkSpellings(t, page.Prefix, []spelling{
		{"", "/"},
		{"posts", "/posts"},
		{"/posts/", "/posts/"},
		{"/u%CC%88ber", "/über"},
		{"/c%23", "/c%23"},
		{"/#/guide", "/#/guide"},
		{"/a%00", refused},
		{strings.Repeat("a", 512), refused},
	})
}

func TestURLEncodesANameOnce(t *testing.T) {
	for name, want := range map[string]string{
		"/读/":        "/%E8%AF%BB/",
		"/why%3F/":   "/why%3F/",
		"/?p=12":     "/?p=12",
		"/#/my post": "/#/my%20post",
		`/\"<c++>/`:  "/%5C%22%3Cc++%3E/",
	} {
		if got := page.URL("https://example.com", name); got != "https://example.com"+want {
			t.Errorf("URL of %q = %q, want the path %q", name, got, want)
		}
	}
}

func TestAUsualPathNeedsNoAllocation(t *testing.T) {
	n := newNamer(t, page.Options{})
	if allocs := testing.AllocsPerRun(10, func() { _, _ = n.FromPath("/posts/hello-world/") }); allocs != 0 {
		t.Errorf("%v allocations, want 0", allocs)
	}
}
