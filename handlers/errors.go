package handlers

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/internal/counting"
	"github.com/tally/tally/store"
)

// problem is an error as a client sees it.
type problem struct {
	Message    string `json:"error"`
	Code       string `json:"code"`
	status     int
	retryAfter time.Duration
}

func (p *problem) Error() string { return p.Message }

var (
	errNoStore = &problem{
		"Tally has no Redis yet: set REDIS_URL", "unavailable", fiber.StatusServiceUnavailable, time.Minute,
	}
	errStoreDown = &problem{
		"Redis is not answering: try again shortly; Tally's log has the cause", "unavailable", fiber.StatusServiceUnavailable, 5 * time.Second,
	}
	errCompressed = &problem{"send the body as it is, with no Content-Encoding", "compressed", fiber.StatusBadRequest, 0}
)

var refusalStatus = map[counting.Code]int{
	counting.BadRequest:    fiber.StatusBadRequest,
	counting.TooManyPages:  fiber.StatusBadRequest,
	counting.ForeignOrigin: fiber.StatusForbidden,
	counting.KeyRequired:   fiber.StatusForbidden,
	counting.Blocked:       fiber.StatusForbidden,
	counting.RateLimited:   fiber.StatusTooManyRequests,
}

// problemOf is the one place where errors become HTTP. It returns nil for an error that is Tally's own fault.
func problemOf(err error) *problem {
	if known, ok := errors.AsType[*problem](err); ok {
		return known
	}
	if refusal, ok := errors.AsType[*counting.Refusal](err); ok {
		return &problem{refusal.Message, string(refusal.Code), refusalStatus[refusal.Code], refusal.RetryAfter}
	}
	if errors.Is(err, store.ErrUnavailable) {
		return errStoreDown
	}
	if early, ok := errors.AsType[*fiber.Error](err); ok {
		return problemOfStatus(early.Code)
	}
	return nil
}

// problemOfStatus words what the server refuses before any handler runs. Its own messages quote the request.
func problemOfStatus(status int) *problem {
	switch status {
	case fiber.StatusNotFound:
		return &problem{"no such route: /openapi.yaml lists them", "not_found", status, 0}
	case fiber.StatusMethodNotAllowed:
		return &problem{"this route takes another method: see /openapi.yaml", "method_not_allowed", status, 0}
	case fiber.StatusRequestEntityTooLarge:
		message := fmt.Sprintf("a body may be at most %d KB, or %d KB for POST /views", maxBody>>10, maxBatchBody>>10)
		return &problem{message, "too_large", status, 0}
	case fiber.StatusRequestHeaderFieldsTooLarge:
		message := fmt.Sprintf("the URL and headers may be at most %d KB: send a long list with POST /views", maxHeader>>10)
		return &problem{message, "too_large", fiber.StatusRequestEntityTooLarge, 0}
	case fiber.StatusRequestTimeout:
		return &problem{"the request came too slowly: send it again", "too_slow", status, 0}
	default:
		return &problem{"the request is not valid HTTP", string(counting.BadRequest), fiber.StatusBadRequest, 0}
	}
}

func (a *api) answerError(c *fiber.Ctx, err error) error {
	p := problemOf(err)
	if p == nil {
		a.Log.Error("request failed", "route", c.Route().Path, "error", err)
		p = &problem{"Tally failed: its log has the cause", "internal", fiber.StatusInternalServerError, 0}
	}
	a.noteOutcome(c, p.Code)
	if conn, ok := c.Context().Conn().(*conn); ok && p.status == fiber.StatusRequestEntityTooLarge {
		conn.refused.Store(true)
	}
	c.Set(fiber.HeaderAccessControlAllowOrigin, "*") // some errors come before the middleware
	c.Set(fiber.HeaderCacheControl, "no-store")
	if p.retryAfter > 0 {
		c.Set(fiber.HeaderRetryAfter, strconv.Itoa(int(p.retryAfter.Seconds())))
		c.Set(fiber.HeaderAccessControlExposeHeaders, fiber.HeaderRetryAfter)
	}
	return c.Status(p.status).JSON(p)
}

func badRequest(format string, args ...any) error {
	return counting.Refuse(counting.BadRequest, format, args...)
}
