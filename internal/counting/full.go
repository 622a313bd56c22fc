package counting

import (
	"context"
	"errors"

	"github.com/tally/tally/store"
)

// vouches reports whether a write that the store refused with err should be sent again, as one for a page that the site really has.
// Otherwise a script that filled the site with invented pages would keep every new post from counting.
func (s *Service) vouches(ctx context.Context, w *write, err error) bool {
	return errors.Is(err, store.ErrTooManyPages) && s.rankings.SiteHas(s.charged(ctx, &w.admitted), w.site, w.target.Path)
}
