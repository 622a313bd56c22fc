package page_test

import (
	"errors"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/internal/refusal"
)

func fuzzNamer(f *testing.F, slugPath string) *page.Namer {
	n, err := page.NewNamer(page.Options{KeepQuery: []string{"id"}, Homes: []string{"/a/"}, SlugPath: slugPath})
	if err != nil {
		f.Fatal(err)
	}
	return n
}

// accepted checks what every name, prefix and refusal has in common.
func accepted(t *testing.T, name string, err error) bool {
	t.Helper()
	if err != nil && !errors.As(err, new(*refusal.Refusal)) {
		t.Fatalf("%v is not a refusal", err)
	}
	if err == nil && (!strings.HasPrefix(name, "/") || !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl)) {
		t.Fatalf("%q is not a name", name)
	}
	return err == nil
}

func FuzzANameIsItsOwnName(f *testing.F) {
	for _, piece := range awkwardPieces {
		f.Add("/a/" + piece + "b?id=" + piece + "#/" + piece)
	}
	f.Add("https://example.com/a/index.html?p=12")
	n := fuzzNamer(f, "")
	f.Fuzz(func(t *testing.T, raw string) {
		name, err := n.FromPath(raw)
		if !accepted(t, name, err) {
			return
		}
		for _, sent := range []string{name, page.URL("https://example.com", name)} {
			if again, err := n.FromPath(sent); again != name {
				t.Fatalf("%q sent as %q became %q, %v", name, sent, again, err)
			}
		}
	})
}

func FuzzASlugStaysInItsTemplate(f *testing.F) {
	for _, piece := range awkwardPieces {
		f.Add("a" + piece + "/" + piece)
	}
	f.Add("..%20") // once climbed out of a template that ends in {slug}
	namers := map[string]*page.Namer{
		"/blog/":     fuzzNamer(f, "/blog/{slug}/"),
		"/read/?id=": fuzzNamer(f, "/read/?id={slug}"),
		"/#/docs/":   fuzzNamer(f, "/#/docs/{slug}"),
	}
	f.Fuzz(func(t *testing.T, slug string) {
		for start, n := range namers {
			name, err := n.FromSlug(slug)
			if !accepted(t, name, err) {
				continue
			}
			if !strings.HasPrefix(name, start) {
				t.Fatalf("%q is outside %q", name, start)
			}
			if again, err := n.FromPath(name); again != name {
				t.Fatalf("%q sent as a path became %q, %v", name, again, err)
			}
		}
	})
}

func FuzzAFolderIsAPrefixOfItsPages(f *testing.F) {
	for _, piece := range awkwardPieces {
		f.Add("/a" + piece + "/" + piece)
	}
	n := fuzzNamer(f, "")
	f.Fuzz(func(t *testing.T, raw string) {
		prefix, err := page.Prefix(raw)
		accepted(t, prefix, err)

		name, err := n.FromPath(raw)
		if err != nil {
			return
		}
		path, _, _ := strings.Cut(name, "?")
		folder := path[:strings.LastIndexByte(path, '/')+1]
		for _, sent := range []string{folder, page.URL("", folder)} {
			if prefix, err := page.Prefix(sent); err != nil || !strings.HasPrefix(name, prefix) {
				t.Fatalf("%q became %q, %v, which does not begin %q", sent, prefix, err, name)
			}
		}
	})
}
