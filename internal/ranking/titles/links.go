package titles

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/tally/tally/internal/page"
)

// listLinks lists the site's pages that its home page links to.
func (r *Reader) listLinks(ctx context.Context, add func(name string)) error {
	defer r.client.CloseIdleConnections()
	return r.get(ctx, page.URL(r.Origin(), r.site.Home), func(response *http.Response) error {
		if response.StatusCode != http.StatusOK {
			return statusError(response.StatusCode)
		}
		text, err := textOf(response)
		if err != nil {
			return err
		}
		for tokens := html.NewTokenizer(text); tokens.Next() != html.ErrorToken; {
			if token := tokens.Token(); token.DataAtom == atom.A {
				r.addPage(response.Request.URL, attribute(token, "href"), add)
			}
		}
		return nil
	})
}

// addPage adds the page that a link leads to, if that is on the site.
func (r *Reader) addPage(base *url.URL, link string, add func(name string)) {
	if target, ok := r.onSite(base, link); ok {
		if name, err := r.namer.FromPath(target); err == nil {
			add(name)
		}
	}
}

// onSite returns the path and query that a link leads to, unless it is empty or leaves the site's hosts.
func (r *Reader) onSite(base *url.URL, link string) (target string, ok bool) {
	address, err := base.Parse(strings.TrimSpace(link))
	if link == "" || err != nil || !r.site.Has(address.Hostname()) {
		return "", false
	}
	return address.RequestURI(), true
}
