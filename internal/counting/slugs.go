package counting

import "context"

// moveSlugPages brings along what slugs counted before TALLY_SLUG_PATH was set, which gave them new names.
func (s *Service) moveSlugPages(ctx context.Context, r *admitted) error {
	if !s.config.Pages.HasSlugPath() {
		return nil
	}
	return r.numbers.MoveSlugPages(ctx, s.config.Pages.UnderSlugPath)
}
