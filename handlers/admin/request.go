package admin

import (
	"bytes"
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/wire"
	"github.com/tally/tally/internal/refusal"
)

// maxListed is the most items in any list of an answer.
const maxListed = 100

// decode reads a JSON body. It refuses unknown fields: a misspelled dryRun must not delete anything.
func decode(c *fiber.Ctx, into any) error {
	body, err := wire.Body(c)
	if err != nil {
		return err
	}
	if !json.Valid(body) {
		return refusal.Mistake("the body must be one JSON object")
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return refusal.Mistake("the body has an unexpected %.40s at %q: /openapi.yaml gives each field's type", wrong.Value, wrong.Field)
	}
	if err != nil { // of valid JSON, nothing else is refused
		return refusal.Mistake("the body has an unknown field %.60s", strings.TrimPrefix(err.Error(), "json: unknown field "))
	}
	return nil
}

// pathList is a body that names pages exactly, as an earlier answer gave them.
type pathList struct {
	Paths []string `json:"paths"`
}

// either reads a query parameter that must be one of two words, or absent for usual. It reports whether it is other.
func either(c *fiber.Ctx, name, usual, other string) (bool, error) {
	value := c.Query(name, usual)
	if value != usual && value != other {
		return false, refusal.Mistake("%s must be %s or %s", name, usual, other)
	}
	return value == other, nil
}

func flag(c *fiber.Ctx, name string) (bool, error) { return either(c, name, "false", "true") }

// listed converts the first maxListed items for an answer. It is never nil, which JSON would spell null.
func listed[Item, Shown any](items []Item, show func(Item) Shown) []Shown {
	shown := make([]Shown, min(len(items), maxListed))
	for i := range shown {
		shown[i] = show(items[i])
	}
	return shown
}

// refuseWith answers a problem with more fields than its words and its code.
func refuseWith(c *fiber.Ctx, problem *wire.Problem, fields fiber.Map) error {
	wire.NoteOutcome(c, problem.Code)
	if problem.RetryAfter > 0 {
		c.Set(fiber.HeaderRetryAfter, strconv.Itoa(int(problem.RetryAfter.Seconds())))
	}
	fields["error"], fields["code"] = problem.In(wire.LanguageOf(c)).Message, problem.Code
	return c.Status(problem.Status).JSON(fields)
}
