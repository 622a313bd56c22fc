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

// nameMark stands in for the site's name, so that the same patterns serve every site. No title holds it.
const nameMark = "\x00"

var (
	separators = regexp.MustCompile(separator)
	// places are where themes put the name, the most usual first. What they capture is the page's own title.
	places = []*regexp.Regexp{
		regexp.MustCompile(`^(.+?)(?:` + separator + nameMark + `|` + opening + nameMark + closing + `)$`),
		regexp.MustCompile(`^(?:` + nameMark + separator + `|` + opening + nameMark + closing + separator + `?)(.+)$`),
		regexp.MustCompile(`^(.+?)` + separator + nameMark + `(` + separator + `.+)$`),
	}
)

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

// withoutName removes one name that stands apart from the rest of a title.
func withoutName(title string, names []string) string {
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "" })
	slices.SortFunc(names, func(a, b string) int { return len(b) - len(a) })
	for _, place := range places {
		for _, name := range names {
			if kept := place.FindStringSubmatch(strings.ReplaceAll(title, name, nameMark)); kept != nil {
				return strings.ReplaceAll(strings.Join(kept[1:], ""), nameMark, name)
			}
		}
	}
	return title
}
