package titles

import (
	"context"

	"golang.org/x/time/rate"

	"github.com/tally/tally/internal/site"
)

// Check reads the home page of a site that has a URL, as a Reader would, and returns its title. It stores nothing.
func Check(ctx context.Context, s *site.Site) (title string, err error) {
	c := newClient(s, nil, rate.Inf)
	defer c.http.CloseIdleConnections()
	home, err := c.require(ctx, s.Home)
	return home.title, err
}
