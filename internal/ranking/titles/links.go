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
func (c *client) listLinks(ctx context.Context, add func(name string)) error {
	defer c.http.CloseIdleConnections()
	return c.get(ctx, page.URL(c.Origin(), c.site.Home), func(response *http.Response) error {
		if response.StatusCode != http.StatusOK {
			return statusError(response.StatusCode)
		}
		text, err := textOf(response)
		if err != nil {
			return err
		}
		for tokens := html.NewTokenizer(text); tokens.Next() != html.ErrorToken; {
			if token := tokens.Token(); token.DataAtom == atom.A {
				c.addPage(response.Request.URL, attribute(token, "href"), add)
			}
		}
		return nil
	})
}

// addPage adds the page that a link leads to, if that is on the site.
func (c *client) addPage(base *url.URL, link string, add func(name string)) {
	if target, ok := c.onSite(base, link); ok {
		if name, err := c.namer.FromPath(target); err == nil {
			add(name)
		}
	}
}

// onSite returns the path and query that a link leads to, unless it is empty or leaves the site's hosts.
func (c *client) onSite(base *url.URL, link string) (target string, ok bool) {
	address, err := base.Parse(strings.TrimSpace(link))
	if link == "" || err != nil || !c.site.Has(address.Hostname()) {
		return "", false
	}
	return address.RequestURI(), true
}
