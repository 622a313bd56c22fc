package titles

import (
	"context"
	"net/http"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/internal/site"
)

// Check reads the home page of a site that has a URL, as a Reader would, and returns its title. It stores nothing.
func Check(ctx context.Context, s *site.Site) (title string, err error) {
	r := &Reader{site: s, client: newClient(s)}
	defer r.client.CloseIdleConnections()
	home, err := r.require(ctx, s.Home)
	return home.title, err
}

// require is fetch for a page that must be there.
func (r *Reader) require(ctx context.Context, name string) (fetched, error) {
	got, err := r.fetch(ctx, page.URL(r.Origin(), name))
	if err == nil && got.status != http.StatusOK {
		err = statusError(got.status)
	}
	return got, err
}
