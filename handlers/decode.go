package handlers

import (
	"encoding/json"
	"errors"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/internal/counting"
)

// decode reads the body as JSON, whatever its Content-Type says.
func decode(c *fiber.Ctx, into any) error {
	if encoding := c.Request().Header.ContentEncoding(); len(encoding) > 0 && string(encoding) != "identity" {
		return errCompressed
	}
	body := c.Request().Body() // c.Body would inflate it past the limit
	if !utf8.Valid(body) {
		return badRequest("the body must be UTF-8")
	}
	err := json.Unmarshal(body, into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if wrong.Field == "" {
			return badRequest("the body must be a JSON object")
		}
		field := wrong.Field[strings.LastIndexByte(wrong.Field, '.')+1:]
		return badRequest("%s must be %s, not %.40s", field, typeNames[wrong.Type], wrong.Value)
	}
	if err != nil {
		return badRequest(`the body must be JSON, such as {"path":"/hello/"}: %v`, err)
	}
	return nil
}

var typeNames = map[reflect.Type]string{
	reflect.TypeFor[string]():   "a string",
	reflect.TypeFor[int]():      "a whole number",
	reflect.TypeFor[slug]():     "a string or a whole number",
	reflect.TypeFor[[]string](): "an array of strings",
	reflect.TypeFor[[]slug]():   "an array",
}

// slug is a JSON string, or a number such as an article's id.
type slug string

func (s *slug) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(s))
	}
	if strings.Trim(string(data), "0123456789") != "" {
		return &json.UnmarshalTypeError{Value: string(data), Type: reflect.TypeFor[slug]()}
	}
	*s = slug(data)
	return nil
}

// onePage is how a request names a single page.
type onePage struct {
	Path string `json:"path"`
	Slug *slug  `json:"slug"`
}

func (p onePage) page() (counting.Page, error) {
	switch {
	case p.Slug == nil:
		return counting.Page{Spelling: p.Path}, nil
	case p.Path == "":
		return counting.Page{Spelling: string(*p.Slug), IsSlug: true}, nil
	default:
		return counting.Page{}, badRequest("give path or slug, not both")
	}
}

func queriedPage(c *fiber.Ctx) (counting.Page, error) {
	named := onePage{Path: query(c, "path")}
	if text := slug(query(c, "slug")); text != "" {
		named.Slug = &text
	}
	return named.page()
}

// query returns a copy, since Fiber's own strings are reused after the handler returns.
func query(c *fiber.Ctx, name string) string { return strings.Clone(c.Query(name)) }

func queryNumber(c *fiber.Ctx, name string, fallback int) (int, error) {
	text := c.Query(name)
	if text == "" {
		return fallback, nil
	}
	number, err := strconv.Atoi(text)
	if err != nil {
		return 0, badRequest("%s must be a whole number", name)
	}
	return number, nil
}
