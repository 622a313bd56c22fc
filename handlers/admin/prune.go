package admin

import (
	"context"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/internal/manage"
)

// maxSuspects is about 25 minutes of asking the site.
const maxSuspects = 10_000

// Pruning takes three routes, so that no request is long and no instance has to remember anything between them.

func (r *Routes) suspects(ctx context.Context, c *fiber.Ctx, m manage.Manager) error {
	suspects, err := m.Suspects(ctx, manage.PruneUpTo)
	if err != nil {
		return err
	}
	type suspect struct {
		Path      string         `json:"path"`
		Views     int64          `json:"views"`
		Reactions int64          `json:"reactions"`
		Kept      manage.History `json:"kept,omitempty"`
	}
	pages := make([]suspect, min(len(suspects), maxSuspects))
	for i, page := range suspects[:len(pages)] {
		pages[i] = suspect{page.Path, page.Record.Views(), page.Reactions(), page.Kept}
	}
	return c.JSON(fiber.Map{"host": m.Site.URL.Host, "total": len(suspects), "pages": pages})
}

func (r *Routes) missing(ctx context.Context, c *fiber.Ctx, m manage.Manager) error {
	var body pathList
	if err := decode(c, &body); err != nil {
		return err
	}
	missing, unclear, err := m.Missing(ctx, body.Paths)
	if err != nil {
		return err
	}
	return c.JSON(fiber.Map{"missing": append([]string{}, missing...), "unclear": unclear})
}

func (r *Routes) prune(ctx context.Context, c *fiber.Ctx, m manage.Manager) error {
	var body pathList
	if err := decode(c, &body); err != nil {
		return err
	}
	deleted, err := m.Prune(ctx, body.Paths, manage.PruneUpTo)
	if err != nil {
		return err
	}
	return c.JSON(fiber.Map{"deleted": deleted})
}
