package handlers

import (
	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/wire"
	"github.com/tally/tally/internal/counting"
)

// onePage is a request about a single page.
type onePage struct {
	envelope
	path, slug string
}

func (p *onePage) read(f wire.Field) error {
	switch string(f.Name) {
	case "path":
		return f.Text(&p.path)
	case "slug":
		return f.Slug(&p.slug)
	}
	return p.envelope.read(f)
}

func (p *onePage) page() (counting.PageRef, error) {
	switch {
	case p.slug == "":
		return counting.PageRef{Spelling: p.path}, nil
	case p.path == "":
		return counting.PageRef{Spelling: p.slug, IsSlug: true}, nil
	default:
		return counting.PageRef{}, wire.BadRequest("give path or slug, not both")
	}
}

func queriedPage(c *fiber.Ctx) (counting.PageRef, error) {
	named := onePage{path: wire.Query(c, "path"), slug: wire.Query(c, "slug")}
	return named.page()
}
