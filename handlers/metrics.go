package handlers

import (
	"time"

	"github.com/gofiber/fiber/v2"
)

type outcomeKey struct{}

// noteOutcome names how a request ended, where that is more than its status tells.
func (a *api) noteOutcome(c *fiber.Ctx, outcome string) {
	if a.Metrics != nil {
		c.Locals(outcomeKey{}, outcome)
	}
}

func (a *api) measure(c *fiber.Ctx) (err error) {
	start := time.Now()
	if err = c.Next(); err != nil {
		err = a.answerError(c, err)
	}
	outcome, noted := c.Locals(outcomeKey{}).(string)
	if !noted {
		outcome = "ok"
	}
	a.Metrics.Request(c.Route().Path, c.Response().StatusCode(), outcome, time.Since(start))
	return err
}
