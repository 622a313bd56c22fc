package counting

import "context"

// vouches reports whether a write that the store refused with err should be sent again, as one for a page that the site really has.
func (s *Service) vouches(_ context.Context, _ *write, _ error) bool { return false }
