package wire

import (
	"strconv"
	"strings"

	"github.com/gofiber/fiber/v2"
)

// Query returns a copy, since Fiber's own strings are reused after the handler returns.
func Query(c *fiber.Ctx, name string) string { return strings.Clone(c.Query(name)) }

// QueryNumber reads a whole number.
func QueryNumber(c *fiber.Ctx, name string, fallback int) (int, error) {
	text := c.Query(name)
	if text == "" {
		return fallback, nil
	}
	number, err := strconv.Atoi(text)
	if err != nil {
		return 0, BadRequest("%s must be a whole number", name)
	}
	return number, nil
}
