package handlers

import "github.com/gofiber/fiber/v2"

// allowAnyOrigin lets every page read the answers. Who may write is the counting
// rules' decision, and a page must be able to read why it was refused.
func allowAnyOrigin(c *fiber.Ctx) error {
	setHeader(c, fiber.HeaderAccessControlAllowOrigin, "*")
	if c.Method() != fiber.MethodOptions {
		return c.Next()
	}
	c.Set(fiber.HeaderAccessControlAllowMethods, "GET, POST")
	c.Set(fiber.HeaderAccessControlAllowHeaders, "Content-Type, Authorization")
	c.Set(fiber.HeaderAccessControlMaxAge, "86400")
	return c.SendStatus(fiber.StatusNoContent)
}
