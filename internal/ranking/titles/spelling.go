package titles

import (
	"slices"
	"strings"

	"github.com/tally/tally/internal/page"
)

// endings are the ways in which hosts spell one page. GitHub Pages may serve only /a, and S3 only /a.html or /a/index.html.
var endings = []string{"/", "", ".html", "/index.html"}

// IsHashRoute reports whether a page is one that a server never sees, and so cannot be asked about.
func IsHashRoute(name string) bool { return strings.Contains(name, "#") }

// spellingsOf returns the addresses at which a site may serve a page, beginning with its name.
func spellingsOf(name string) []string {
	spellings := []string{name}
	path, _, _ := strings.Cut(name, "?")
	if path == "/" {
		return spellings
	}
	for _, ending := range endings {
		if spelling := stem(path) + ending + name[len(path):]; !slices.Contains(spellings, spelling) {
			spellings = append(spellings, spelling)
		}
	}
	return spellings
}

// stem is what the spellings of a path have in common.
func stem(path string) string {
	for _, ending := range []string{"/", ".html", "/index"} {
		path = strings.TrimSuffix(path, ending)
	}
	return path
}

// stemOfLink is stem for a link as a site writes it, with escapes and perhaps a query.
func stemOfLink(link string) string {
	name, _ := new(page.Namer).FromPath(link)
	return stem(name)
}
