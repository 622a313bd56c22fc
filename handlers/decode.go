package handlers

import (
	"strings"
	"unicode/utf8"

	"github.com/go-faster/jx"
	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/internal/counting"
)

// field is one field of a JSON body, about to be read.
type field struct {
	name []byte
	d    *jx.Decoder
}

// decode reads the body as a JSON object, whatever its Content-Type says.
// It hands read each field that is not null.
func decode(c *fiber.Ctx, read func(field) error) error {
	if encoding := c.Request().Header.ContentEncoding(); len(encoding) > 0 && string(encoding) != "identity" {
		return errCompressed
	}
	body := c.Request().Body() // c.Body would inflate it past the limit
	if !utf8.Valid(body) {
		return badRequest("the body must be UTF-8")
	}
	d := jx.GetDecoder()
	defer jx.PutDecoder(d)
	d.ResetBytes(body)
	if d.Next() != jx.Object || d.Validate() != nil {
		return badRequest(`the body must be one JSON object, such as {"path":"/hello/"}`)
	}
	d.ResetBytes(body)
	return d.ObjBytes(func(d *jx.Decoder, name []byte) error {
		if d.Next() == jx.Null {
			return d.Null()
		}
		return read(field{name, d})
	})
}

func (f field) mustBe(what string) error { return badRequest("%s must be %s", f.name, what) }

func (f field) skip() error { return f.d.Skip() }

func (f field) text(into *string) (err error) {
	if *into, err = f.d.Str(); err != nil {
		return f.mustBe("a string")
	}
	return nil
}

func (f field) number(into *int) (err error) {
	if *into, err = f.d.Int(); err != nil {
		return f.mustBe("a whole number")
	}
	return nil
}

// slug reads a string, or a number such as an article's id.
func (f field) slug(into *string) error {
	if f.d.Next() == jx.String {
		return f.text(into)
	}
	digits, _ := f.d.Raw()
	if *into = strings.TrimSpace(string(digits)); strings.Trim(*into, "0123456789") != "" {
		return f.mustBe("a string or a whole number")
	}
	return nil
}

// list appends an array's items, each read by item.
func (f field) list(into *[]string, item func(field, *string) error) error {
	if f.d.Next() != jx.Array {
		return f.mustBe("an array")
	}
	each := field{[]byte("each of " + string(f.name)), f.d}
	return f.d.Arr(func(*jx.Decoder) error {
		if len(*into) > counting.MaxBatch {
			return f.skip() // it is too long already
		}
		*into = append(*into, "")
		return item(each, &(*into)[len(*into)-1])
	})
}
