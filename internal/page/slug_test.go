package page_test

import (
	"testing"

	"github.com/tally/tally/internal/page"
)

func TestASlugAndItsPageLeadToEachOther(t *testing.T) {
	for _, tt := range []struct{ template, slug, name string }{
		{"", "posts/hello", "/posts/hello/"},
		{"/blog/{slug}/", "hello", "/blog/hello/"},
		{"/blog/{slug}/", "2026/读书", "/blog/2026/读书/"},
		{"/blog/{slug}/", "node.js", "/blog/node.js"},
		{"/blog/{slug}/", "c#?a&b+c", "/blog/c%23%3Fa&b+c/"},
		{"/p/{slug}.html", "42", "/p/42.html"},
		{"/?p={slug}", "42", "/?p=42"},
		{"/read?id={slug}", "a&id=b", "/read/?id=a%26id=b"},
		{"{slug}", "go:embed", "/go:embed/"},
	} {
		n := newNamer(t, page.Options{SlugPath: tt.template, KeepQuery: []string{"id"}})
		checkSpellings(t, n.FromSlug, []spelling{{tt.slug, tt.name}})
		if slug, ok := n.Slug(tt.name); !ok || slug != tt.slug {
			t.Errorf("%q: Slug(%q) = %q, %v; want %q", tt.template, tt.name, slug, ok, tt.slug)
		}
		if n.HasSlugPath() != (tt.template != "") {
			t.Errorf("%q: HasSlugPath() = %v", tt.template, n.HasSlugPath())
		}
	}
}

func TestASlugCannotLeaveItsTemplate(t *testing.T) {
	checkSpellings(t, newNamer(t, page.Options{SlugPath: "/blog/{slug}/"}).FromSlug, []spelling{
		{"", refused}, {" / ", refused}, {".", refused}, {"../about", refused}, {"%2e%2e", refused}, {"a\nb", refused},
	})
	checkSpellings(t, newNamer(t, page.Options{SlugPath: "/?p={slug}"}).FromSlug, []spelling{
		{"hello", refused}, {"1&page_id=2", refused},
	})
}

func TestAPageOutsideTheTemplateHasNoSlug(t *testing.T) {
	n := newNamer(t, page.Options{SlugPath: "/blog/{slug}/"})
	for _, name := range []string{"/", "/blog/", "/about/"} {
		if slug, ok := n.Slug(name); ok {
			t.Errorf("Slug(%q) = %q, want none", name, slug)
		}
	}
}

func TestATemplateMustKeepItsSlug(t *testing.T) {
	for _, template := range []string{"/blog/", "/{slug}/{slug}", "/read?id={slug}", "/a#{slug}", "https://{slug}.example.com/"} {
		if _, err := page.NewNamer(page.Options{SlugPath: template}); err == nil {
			t.Errorf("%q was accepted", template)
		}
	}
}
