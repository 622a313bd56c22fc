package handlers

import (
	"strconv"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/admin"
	"github.com/tally/tally/handlers/dropin"
	"github.com/tally/tally/handlers/wire"
)

func (a *api) answerError(c *fiber.Ctx, err error) error {
	p := wire.ProblemOf(err)
	if p == nil {
		a.Log.Error("request failed", "route", c.Route().Path, "error", err)
		p = &wire.Problem{Message: "Tally failed: its log has the cause", Code: "internal", Status: fiber.StatusInternalServerError}
	} else if p.Status == fiber.StatusInternalServerError {
		a.Log.Error("request failed", "route", c.Route().Path, "error", err)
	}
	wire.NoteOutcome(c, p.Code)
	if conn, ok := c.Context().Conn().(*conn); ok && p.Status == fiber.StatusRequestEntityTooLarge {
		conn.refused.Store(true)
	}
	isPublic := !a.admin.Owns(askedPath(c))
	if isPublic { // some errors come before the middleware
		c.Set(fiber.HeaderAccessControlAllowOrigin, "*")
	} else {
		admin.Seal(c)
	}
	c.Set(fiber.HeaderCacheControl, "no-store")
	if p.RetryAfter > 0 {
		c.Set(fiber.HeaderRetryAfter, strconv.Itoa(int(p.RetryAfter.Seconds())))
		if isPublic {
			c.Set(fiber.HeaderAccessControlExposeHeaders, fiber.HeaderRetryAfter)
		}
	}
	c.Status(p.Status)
	if shape := dropin.ErrorShape(c.Path()); shape != nil {
		return shape(c, p)
	}
	return c.JSON(p)
}

// askedPath is c.Path, even for a request that the server could not read to its end, and so has forgotten.
func askedPath(c *fiber.Ctx) string {
	if conn, ok := c.Context().Conn().(*conn); ok && c.Path() == "/" {
		return conn.path()
	}
	return c.Path()
}
