package handlers

import (
	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/wire"
)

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
