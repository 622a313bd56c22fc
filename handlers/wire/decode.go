package wire

import (
	"strings"

	"github.com/go-faster/jx"
	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/internal/counting"
)

// Field is one field of a JSON body, about to be read.
type Field struct {
	Name []byte
	d    *jx.Decoder
}

// Decode reads the body as a JSON object, whatever its Content-Type says.
// It hands read each field that is not null.
func Decode(c *fiber.Ctx, read func(Field) error) error {
	body, err := Body(c)
	if err != nil {
		return err
	}
	d := jx.GetDecoder()
	defer jx.PutDecoder(d)
	d.ResetBytes(body)
	if d.Next() != jx.Object || d.Validate() != nil {
		return BadRequest(`the body must be one JSON object, such as {"path":"/hello/"}`)
	}
	d.ResetBytes(body)
	return Field{[]byte("the body"), d}.Object(read)
}

// Object hands read each field of a nested object that is not null.
func (f Field) Object(read func(Field) error) error {
	if f.d.Next() != jx.Object {
		return f.mustBe("an object")
	}
	return f.d.ObjBytes(func(d *jx.Decoder, name []byte) error {
		if d.Next() == jx.Null {
			return d.Null()
		}
		return read(Field{name, d})
	})
}

// IsObject looks ahead.
func (f Field) IsObject() bool { return f.d.Next() == jx.Object }

// IsText looks ahead.
func (f Field) IsText() bool { return f.d.Next() == jx.String }

// Each hands read each item of an array.
func (f Field) Each(read func(Field) error) error {
	if f.d.Next() != jx.Array {
		return f.mustBe("an array")
	}
	item := Field{[]byte("each of " + string(f.Name)), f.d}
	return f.d.Arr(func(*jx.Decoder) error { return read(item) })
}

func (f Field) mustBe(what string) error { return BadRequest("%s must be %s", f.Name, what) }

// Skip passes over a field.
func (f Field) Skip() error { return f.d.Skip() }

// Text reads a string.
func (f Field) Text(into *string) (err error) {
	if *into, err = f.d.Str(); err != nil {
		return f.mustBe("a string")
	}
	return nil
}

// Number reads a whole number.
func (f Field) Number(into *int) (err error) {
	if *into, err = f.d.Int(); err != nil {
		return f.mustBe("a whole number")
	}
	return nil
}

// Slug reads a string, or a number such as an article's id.
func (f Field) Slug(into *string) error {
	if f.d.Next() == jx.String {
		return f.Text(into)
	}
	digits, _ := f.d.Raw()
	if *into = strings.TrimSpace(string(digits)); strings.Trim(*into, "0123456789") != "" {
		return f.mustBe("a string or a whole number")
	}
	return nil
}

// List appends an array's items, each read by item.
func (f Field) List(into *[]string, item func(Field, *string) error) error {
	return f.Each(func(each Field) error {
		if len(*into) > counting.MaxPagesPerRead {
			return f.Skip() // it is too long already
		}
		*into = append(*into, "")
		return item(each, &(*into)[len(*into)-1])
	})
}
