package titles

import (
	"regexp"
	"slices"
	"strings"
)

// What themes put between a title and the site's name, or around the name.
// A colon and a dash with no spaces are not among them, since a post's own title has those too often.
const (
	separator = `(?: ?(?:[|｜·•・_]|::|——) ?| (?:[-–—~/\\»«›‹<>∙⋅]+) )`
	opening   = ` ?[\[(（【] ?`
	closing   = ` ?[\])）】] ?`
)

var separators = regexp.MustCompile(separator)

// ownTitle is the page's title without the site's name, which a list would only repeat.
func (h head) ownTitle(home head) string {
	names := append(home.runs(), home.ogTitle, home.siteName, h.siteName)
	title := withoutName(h.title, names)
	switch {
	case h.ogTitle == "" || slices.Contains(names, h.ogTitle): // some themes give every page the home page's
		return title
	case strings.Contains(title, h.ogTitle): // the site's name is gone already, so any other is the post's own word
		return h.ogTitle
	}
	return withoutName(h.ogTitle, names)
}

// runs returns the title, and what comes before and after each of its separators.
// The site's name is one of them, whether a home page is called "Name | Motto" or "Welcome | Name".
func (h head) runs() []string {
	runs := []string{h.title}
	for _, gap := range separators.FindAllStringIndex(h.title, -1) {
		runs = append(runs, h.title[:gap[0]], h.title[gap[1]:])
	}
	return runs
}

// withoutName removes one name that stands apart from the rest of a title. Themes add it once, and most often at the end.
func withoutName(title string, names []string) string {
	var quoted []string
	for _, name := range names {
		if name != "" {
			quoted = append(quoted, regexp.QuoteMeta(name))
		}
	}
	if quoted == nil {
		return title
	}
	slices.SortFunc(quoted, func(a, b string) int { return len(b) - len(a) })
	name := "(?:" + strings.Join(quoted, "|") + ")"
	for _, place := range []string{
		`^(.+?)(?:` + separator + name + `|` + opening + name + closing + `)$`,
		`^(?:` + name + separator + `|` + opening + name + closing + separator + `?)(.+)$`,
		`^(.+?)` + separator + name + `(` + separator + `.+)$`,
	} {
		if kept := regexp.MustCompile(place).FindStringSubmatch(title); kept != nil {
			return strings.Join(kept[1:], "")
		}
	}
	return title
}
