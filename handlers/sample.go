package handlers

import (
	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/static"
)

// sample serves the sample blog of `tally local`.
func sample(c *fiber.Ctx) error {
	body, contentType, ok := static.SamplePage(c.Path(), "http://"+string(c.Request().Host()))
	if !ok {
		return fiber.ErrNotFound
	}
	c.Response().Header.SetContentType(contentType)
	return c.Send(body)
}
