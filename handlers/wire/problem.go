package wire

import (
	"errors"
	"fmt"
	"time"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/internal/refusal"
	"github.com/tally/tally/store/conn"
)

// Problem is an error as a client sees it.
type Problem struct {
	Message    string        `json:"error"`
	Code       string        `json:"code"`
	Status     int           `json:"-"`
	RetryAfter time.Duration `json:"-"`
}

func (p *Problem) Error() string { return p.Message }

var (
	ErrNoStore = &Problem{
		"Tally has no Redis yet: set REDIS_URL", "unavailable", fiber.StatusServiceUnavailable, time.Minute,
	}
	errStoreDown = &Problem{
		"Redis is not answering: try again shortly; Tally's log has the cause", "unavailable", fiber.StatusServiceUnavailable, 5 * time.Second,
	}
	errCompressed = &Problem{"send the body as it is, with no Content-Encoding", "compressed", fiber.StatusBadRequest, 0}
)

var refusalStatus = map[refusal.Code]int{
	refusal.BadRequest:    fiber.StatusBadRequest,
	refusal.TooManyPages:  fiber.StatusBadRequest,
	refusal.Damaged:       fiber.StatusInternalServerError,
	refusal.ForeignOrigin: fiber.StatusForbidden,
	refusal.KeyRequired:   fiber.StatusForbidden,
	refusal.Blocked:       fiber.StatusForbidden,
	refusal.RateLimited:   fiber.StatusTooManyRequests,
}

// ProblemOf is the one place where errors become HTTP. It returns nil for an error that is Tally's own fault.
func ProblemOf(err error) *Problem {
	if known, ok := errors.AsType[*Problem](err); ok {
		return known
	}
	if refused, ok := errors.AsType[*refusal.Refusal](err); ok {
		return &Problem{refused.Message, string(refused.Code), refusalStatus[refused.Code], refused.RetryAfter}
	}
	if errors.Is(err, conn.ErrUnavailable) {
		return errStoreDown
	}
	if early, ok := errors.AsType[*fiber.Error](err); ok {
		return problemOfStatus(early.Code)
	}
	return nil
}

// problemOfStatus words what the server refuses before any handler runs. Its own messages quote the request.
func problemOfStatus(status int) *Problem {
	switch status {
	case fiber.StatusNotFound:
		return &Problem{"no such route: /openapi.yaml lists them", "not_found", status, 0}
	case fiber.StatusMethodNotAllowed:
		return &Problem{"this route takes another method: see /openapi.yaml", "method_not_allowed", status, 0}
	case fiber.StatusRequestEntityTooLarge:
		message := fmt.Sprintf("a body may be at most %d KB, or %d KB for POST /views and %d MB for an import", MaxBody>>10, MaxBatchBody>>10, MaxUpload>>20)
		return &Problem{message, "too_large", status, 0}
	case fiber.StatusRequestHeaderFieldsTooLarge:
		message := fmt.Sprintf("the URL and headers may be at most %d KB: send a long list with POST /views", MaxHeader>>10)
		return &Problem{message, "too_large", fiber.StatusRequestEntityTooLarge, 0}
	case fiber.StatusRequestTimeout:
		return &Problem{"the request came too slowly: send it again", "too_slow", status, 0}
	default:
		return &Problem{"the request is not valid HTTP", string(refusal.BadRequest), fiber.StatusBadRequest, 0}
	}
}

// BadRequest refuses a request as malformed.
func BadRequest(format string, args ...any) error {
	return refusal.Mistake(format, args...)
}
