package counting

import "context"

// moveSlugPages moves the counts that slugs had before TALLY_SLUG_PATH was set to their new names,
// such as /hello/ to /blog/hello/. The store does it once for each site.
func (s *Service) moveSlugPages(ctx context.Context, r *admitted) error {
	if !s.config.Pages.HasSlugPath() {
		return nil
	}
	return r.numbers.MoveSlugPages(ctx, s.config.Pages.UnderSlugPath)
}
