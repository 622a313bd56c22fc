package counting

import "github.com/tally/tally/store"

// PageRef is a page as a caller spelled it.
type PageRef struct {
	Spelling string
	IsSlug   bool
	unknown  bool
}

// UnknownPage stands for a page that the request does not name. A view of it counts for the site alone,
// and reading it gives the site's totals.
var UnknownPage = PageRef{unknown: true}

func (s *Service) name(p PageRef) (page store.Target, err error) {
	if p.unknown {
		return store.Target{Path: store.SiteEntry}, nil
	}
	if p.IsSlug {
		page.Path, err = s.config.Pages.FromSlug(p.Spelling)
		page.BySlug = !s.config.Pages.HasSlugPath()
	} else {
		page.Path, err = s.config.Pages.FromPath(p.Spelling)
	}
	return page, err
}
