package titles

import (
	"context"
	"net/http"
	"strings"

	"github.com/tally/tally/store"
)

// isDuplicate reports whether a page's canonical link names another page of the site, which has the same title.
// The link alone is not enough: a theme may give every page the same one, or one that leads nowhere.
func (e *examiner) isDuplicate(ctx context.Context, got, home fetched) bool {
	link, defers := e.defersTo(got)
	if !defers || e.site.IsHome(stemOfLink(link)+"/") {
		return false
	}
	original, err := e.landmark(ctx, link)
	if err != nil || original.status != http.StatusOK || original.noindex != got.noindex {
		return false
	}
	_, defersToo := e.defersTo(original) // then neither might be ranked
	return !defersToo && original.ownTitle(home.head) == got.ownTitle(home.head)
}

// defersTo returns a page's canonical link, if that names another page of the site.
func (e *examiner) defersTo(got fetched) (link string, ok bool) {
	link, ok = e.onSite(got.address, got.canonical)
	return link, ok && stemOfLink(link) != stemOfLink(got.link())
}

// Identity is the same for two titled pages that are one to a reader, such as /Post/ and /POST/ on a host that ignores case.
func Identity(title store.Title) string {
	return strings.ToLower(stem(title.Link)) + "\n" + title.Text
}
