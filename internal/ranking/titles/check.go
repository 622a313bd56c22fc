package titles

import (
	"context"
	"fmt"
	"net/http"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/internal/site"
)

// Check reads the home page of a site that has a URL, as a Reader would, and returns its title. It stores nothing.
func Check(ctx context.Context, s *site.Site) (title string, err error) {
	r := &Reader{site: s, client: newClient(s)}
	defer r.client.CloseIdleConnections()
	home, err := r.fetch(ctx, page.URL(r.Origin(), s.Home))
	if err == nil && home.status != http.StatusOK {
		err = fmt.Errorf("it answers %d %s", home.status, http.StatusText(home.status))
	}
	return home.title, err
}
