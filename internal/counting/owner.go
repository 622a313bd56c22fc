package counting

import (
	"context"

	"github.com/tally/tally/internal/site"
	"github.com/tally/tally/store"
)

// Online tells the owner how many tabs are open, without being one of them.
func (s *Service) Online(ctx context.Context, site *site.Site) (int, error) {
	return s.rooms[site].Count(ctx)
}

// SeekTitle starts to read the title of a page that the owner is looking at.
func (s *Service) SeekTitle(ctx context.Context, site *site.Site, page store.Ranked) {
	s.rankings.SeekTitle(ctx, site, page)
}
