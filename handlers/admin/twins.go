package admin

import (
	"context"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/internal/manage"
)

// twins lists them, and merges them too if it is posted to.
func (r *Routes) twins(ctx context.Context, c *fiber.Ctx, m manage.Manager) error {
	apply := m.Twins
	if c.Method() == fiber.MethodPost {
		apply = m.MergeTwins
	}
	moves, err := apply(ctx)
	if err != nil {
		return err
	}
	return c.JSON(fiber.Map{"matched": len(moves), "moves": listed(moves, shownMove)})
}
