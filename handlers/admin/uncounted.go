package admin

import (
	"context"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/internal/manage"
	"github.com/tally/tally/store"
)

func (r *Routes) uncounted(ctx context.Context, c *fiber.Ctx, m manage.Manager) error {
	today, err := r.store.Site(m.Site.Name).Uncounted(ctx)
	if err != nil {
		return err
	}
	pages := listed(today.Pages, func(page store.Score) fiber.Map { return fiber.Map{"path": page.Path, "count": page.Score} })
	return c.JSON(fiber.Map{"reasons": today.Reasons, "pages": pages})
}
