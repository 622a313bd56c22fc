package handlers

import (
	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/internal/counting"
)

// onePage is a request about a single page.
type onePage struct {
	envelope
	path, slug string
}

func (p *onePage) read(f field) error {
	switch string(f.name) {
	case "path":
		return f.text(&p.path)
	case "slug":
		return f.slug(&p.slug)
	}
	return p.envelope.read(f)
}

func (p *onePage) page() (counting.Page, error) {
	switch {
	case p.slug == "":
		return counting.Page{Spelling: p.path}, nil
	case p.path == "":
		return counting.Page{Spelling: p.slug, IsSlug: true}, nil
	default:
		return counting.Page{}, badRequest("give path or slug, not both")
	}
}

func queriedPage(c *fiber.Ctx) (counting.Page, error) {
	named := onePage{path: query(c, "path"), slug: query(c, "slug")}
	return named.page()
}
