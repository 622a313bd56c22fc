package handlers

import (
	"time"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/wire"
)

func (a *api) measure(c *fiber.Ctx) (err error) {
	start := c.Context().Time()
	if err = c.Next(); err != nil {
		err = a.answerError(c, err)
	}
	a.Metrics.Request(c.Route().Path, c.Response().StatusCode(), wire.Outcome(c), time.Since(start))
	return err
}
