package counting

import "github.com/tally/tally/store"

// Page is a page as a caller spelled it.
type Page struct {
	Spelling string
	IsSlug   bool
}

func (s *Service) name(p Page) (page store.Page, err error) {
	if p.IsSlug {
		page.Path, err = s.config.Pages.FromSlug(p.Spelling)
		page.BySlug = !s.config.Pages.HasSlugPath()
	} else {
		page.Path, err = s.config.Pages.FromPath(p.Spelling)
	}
	if err != nil {
		return page, Refuse(BadRequest, "%v", err)
	}
	return page, nil
}
