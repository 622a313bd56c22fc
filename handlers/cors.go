package handlers

import (
	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/admin"
	"github.com/tally/tally/handlers/wire"
)

// setAudience says which pages may read the answer: none but its own for the owner's routes, and any for the rest.
func (a *api) setAudience(c *fiber.Ctx) error {
	if a.admin.Owns(c.Path()) {
		admin.Seal(c)
		return c.Next()
	}
	return allowAnyOrigin(c)
}

// allowAnyOrigin lets every page read the answers. Who may write is the counting
// rules' decision, and a page must be able to read why it was refused.
func allowAnyOrigin(c *fiber.Ctx) error {
	wire.SetHeader(c, fiber.HeaderAccessControlAllowOrigin, "*")
	if c.Method() != fiber.MethodOptions {
		return c.Next()
	}
	c.Set(fiber.HeaderAccessControlAllowMethods, "GET, POST, PUT")
	c.Set(fiber.HeaderAccessControlAllowHeaders, "*, Authorization") // the wildcard alone leaves it out
	c.Set(fiber.HeaderAccessControlMaxAge, "86400")
	return c.SendStatus(fiber.StatusNoContent)
}
