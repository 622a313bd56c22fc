package handlers

import (
	"strconv"
	"strings"

	"github.com/gofiber/fiber/v2"
)

// query returns a copy, since Fiber's own strings are reused after the handler returns.
func query(c *fiber.Ctx, name string) string { return strings.Clone(c.Query(name)) }

func queryNumber(c *fiber.Ctx, name string, fallback int) (int, error) {
	text := c.Query(name)
	if text == "" {
		return fallback, nil
	}
	number, err := strconv.Atoi(text)
	if err != nil {
		return 0, badRequest("%s must be a whole number", name)
	}
	return number, nil
}
