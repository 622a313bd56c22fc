package page_test

import (
	"flag"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/tally/tally/internal/page"
)

// TestMain makes the property test repeatable; -rapid.seed and -rapid.checks still win.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "3000")
	m.Run()
}

var awkwardPieces = []string{
	"/", "/", ".", "..", "a", "12", " ", "+", "&", "=", ":", "?", "#", "#/", "#!/", "?p=", "?id=", "&id=",
	"index.html", ".html", "%", "%25", "%2F", "%2e", "%3F", "%23", "%20", "%26", "%2B", "%FF", "%CC", "%88",
	"u", "\u0308", "\u212A", "\u2000", "\xC3", "读", "https://example.com", strings.Repeat("x", 505),
}

func TestANameIsStableWhenSentAgain(t *testing.T) {
	n := newNamer(t, page.Options{KeepQuery: []string{"id"}, Homes: []string{"/a/"}})
	piece := rapid.SampledFrom(awkwardPieces)
	pieces := rapid.SliceOfN(rapid.OneOf(piece, piece, piece, rapid.StringN(1, 2, -1)), 1, 16)
	rapid.Check(t, func(t *rapid.T) {
		name, err := n.FromPath(strings.Join(pieces.Draw(t, "pieces"), ""))
		if err != nil {
			return
		}
		if !strings.HasPrefix(name, "/") || !utf8.ValidString(name) {
			t.Fatalf("%q is not a name", name)
		}
		for _, sent := range []string{name, page.URL("https://example.com", name)} {
			if again, err := n.FromPath(sent); again != name {
				t.Fatalf("%q sent as %q became %q, %v", name, sent, again, err)
			}
		}
	})
}
