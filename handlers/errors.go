package handlers

import (
	"errors"
	"regexp"
	"strconv"

	"github.com/gofiber/fiber/v2"
	"github.com/valyala/fasthttp"

	"github.com/tally/tally/handlers/admin"
	"github.com/tally/tally/handlers/dropin"
	"github.com/tally/tally/handlers/wire"
)

func (a *api) answerError(c *fiber.Ctx, err error) error {
	p := wire.ProblemOf(err)
	if p == nil {
		a.Log.Error("request failed", "route", c.Route().Path, "error", err)
		p = wire.ErrInternal
	} else if p.Status == fiber.StatusInternalServerError {
		a.Log.Error("request failed", "route", c.Route().Path, "error", err)
	}
	wire.NoteOutcome(c, p.Code)
	isPublic := !a.admin.Owns(c.Path())
	if isPublic { // some errors come before the middleware
		c.Set(fiber.HeaderAccessControlAllowOrigin, "*")
	} else {
		admin.Seal(c)
		p = p.In(wire.LanguageOf(c))
	}
	c.Set(fiber.HeaderCacheControl, "no-store")
	if p.RetryAfter > 0 {
		c.Set(fiber.HeaderRetryAfter, strconv.Itoa(int(p.RetryAfter.Seconds())))
		if isPublic {
			c.Set(fiber.HeaderAccessControlExposeHeaders, fiber.HeaderRetryAfter)
		}
	}
	if c.Request().IsBodyStream() {
		defer hangUpGently(c.Context())
	}
	c.Status(p.Status)
	if shape := dropin.ErrorShape(c.Path()); shape != nil {
		return shape(c, p)
	}
	return c.JSON(p)
}

var quotedPath = regexp.MustCompile(`contents: "[A-Z]+ (/[\w/-]*)`)

// forUnreadHeaders adapts answerError to a request whose headers could not be read. The server has then
// forgotten the path, which tells the owner's routes from the public ones, but its error quotes it.
func forUnreadHeaders(answer func(*fasthttp.RequestCtx, error)) func(*fasthttp.RequestCtx, error) {
	return func(request *fasthttp.RequestCtx, err error) {
		if quote := quotedPath.FindStringSubmatch(err.Error()); quote != nil {
			request.Request.SetRequestURI(quote[1])
		}
		answer(request, err)
		if errors.As(err, new(*fasthttp.ErrSmallBuffer)) { // the client is still sending its headers
			answerAndLinger(request.Conn(), &request.Response)
		}
	}
}
