package wire

import (
	"cmp"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/internal/counting"
)

type outcomeKey struct{}

// NoteOutcome names how a request ended, for the metrics.
func NoteOutcome(c *fiber.Ctx, outcome string) { c.Locals(outcomeKey{}, outcome) }

// NoteResult is NoteOutcome for a write that was answered.
func NoteResult(c *fiber.Ctx, result counting.Result) {
	if result.Counted {
		c.Locals(outcomeKey{}, "counted") // a constant needs no allocation
	} else {
		NoteOutcome(c, string(result.Reason))
	}
}

// Outcome is what was noted, or "ok".
func Outcome(c *fiber.Ctx) string {
	outcome, _ := c.Locals(outcomeKey{}).(string)
	return cmp.Or(outcome, "ok")
}
