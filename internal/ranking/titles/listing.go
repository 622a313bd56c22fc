package titles

import (
	"regexp"
	"strings"
)

// listings matches where blog engines put their lists of posts, below the home page and perhaps a language.
var listings = regexp.MustCompile(`^(/[a-z]{2}(-[a-zA-Z]{2,4})?)?/(` +
	`posts?|blog|articles|archives?|` +
	`tags|categories|(tags?|category|categories|authors?)/[^/]+|` +
	`(archives/)?(19|20)\d\d/\d\d` +
	`)$|/page/?\d+$`)

// isListing reports whether a page's name is that of a list of posts, or of a later page of any list.
func (e *examiner) isListing(name string) bool {
	if _, isPost := e.namer.Slug(name); isPost && e.namer.HasSlugPath() {
		return false
	}
	return listings.MatchString(strings.TrimPrefix(stem(name), stem(e.site.Home)))
}

// leadsToPageTwo reports whether a page begins a list by its own account, whatever its name.
func (e *examiner) leadsToPageTwo(got fetched) bool {
	next, ok := e.onSite(got.address, got.next)
	return ok && stemOfLink(next) == stemOfLink(got.link())+"/page/2"
}
