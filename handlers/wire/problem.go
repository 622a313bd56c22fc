package wire

import (
	"errors"
	"time"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/internal/phrase"
	"github.com/tally/tally/internal/refusal"
	"github.com/tally/tally/store/conn"
)

// Problem is an error as a client sees it.
type Problem struct {
	Message    string        `json:"error"`
	Code       string        `json:"code"`
	Status     int           `json:"-"`
	RetryAfter time.Duration `json:"-"`

	words phrase.Phrase // what Message was made from; without it, Message is never translated
}

// NewProblem returns a problem that the dashboard can show in its own language.
func NewProblem(status int, code, format string, args ...any) *Problem {
	return Problem{Code: code, Status: status}.Saying(format, args...)
}

// Saying returns the same problem in other words.
func (p Problem) Saying(format string, args ...any) *Problem {
	p.words = phrase.New(format, args...)
	p.Message = p.words.String()
	return &p
}

// In returns the same problem with its Message in a language.
func (p Problem) In(language phrase.Language) *Problem {
	p.Message = p.Phrase().In(language)
	return &p
}

func (p *Problem) Error() string { return p.Message }

// Phrase implements phrase.Error.
func (p *Problem) Phrase() phrase.Phrase {
	if p.words.String() == "" {
		return phrase.Quote(p.Message)
	}
	return p.words
}

// LanguageOf is the language in which the owner wants sentences. The public routes answer only in English.
func LanguageOf(c *fiber.Ctx) phrase.Language {
	return phrase.Language(c.AcceptsLanguages(string(phrase.English), string(phrase.Chinese)))
}

var (
	ErrInternal = NewProblem(fiber.StatusInternalServerError, "internal", "Tally failed: its log has the cause")
	ErrNoStore  = Problem{Code: "unavailable", Status: fiber.StatusServiceUnavailable, RetryAfter: time.Minute}.
			Saying("Tally has no Redis yet: set REDIS_URL")
	errStoreDown = Problem{Code: "unavailable", Status: fiber.StatusServiceUnavailable, RetryAfter: 5 * time.Second}.
			Saying("Redis is not answering: try again shortly; Tally's log has the cause")
	errCompressed = NewProblem(fiber.StatusBadRequest, "compressed", "send the body as it is, with no Content-Encoding")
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
		return &Problem{refused.Error(), string(refused.Code), refusalStatus[refused.Code], refused.RetryAfter, refused.Message}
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
		return NewProblem(status, "not_found", "no such route: /openapi.yaml lists them")
	case fiber.StatusMethodNotAllowed:
		return NewProblem(status, "method_not_allowed", "this route takes another method: see /openapi.yaml")
	case fiber.StatusRequestEntityTooLarge:
		return NewProblem(status, "too_large", "a body may be at most %d KB, or %d KB for POST /views", MaxBody>>10, MaxBatchBody>>10)
	case fiber.StatusRequestHeaderFieldsTooLarge:
		return NewProblem(fiber.StatusRequestEntityTooLarge, "too_large",
			"the URL and headers may be at most %d KB: send a long list with POST /views", MaxHeader>>10)
	case fiber.StatusRequestTimeout:
		return NewProblem(status, "too_slow", "the request came too slowly: send it again")
	default:
		return NewProblem(fiber.StatusBadRequest, string(refusal.BadRequest), "the request is not valid HTTP")
	}
}

// BadRequest refuses a request as malformed.
func BadRequest(format string, args ...any) error {
	return refusal.Mistake(format, args...)
}
