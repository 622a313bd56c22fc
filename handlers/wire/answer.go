package wire

import (
	"github.com/go-faster/jx"
	"github.com/gofiber/fiber/v2"
	"github.com/gofiber/fiber/v2/utils"
)

// Object writes a JSON object. Unlike a map, it keeps kinds and pages in their given order.
type Object struct{ *jx.Encoder }

// Answer sends the object that fill writes.
func Answer(c *fiber.Ctx, fill func(Object)) error {
	return Send(c, fiber.MIMEApplicationJSONCharsetUTF8, func(e *jx.Encoder) { Write(e, fill) })
}

// Write writes the object that fill describes.
func Write(e *jx.Encoder, fill func(Object)) {
	e.ObjStart()
	fill(Object{e})
	e.ObjEnd()
}

// Send answers with what write writes.
func Send(c *fiber.Ctx, contentType string, write func(*jx.Encoder)) error {
	e := jx.GetEncoder()
	defer jx.PutEncoder(e)
	write(e)
	return SendEncoded(c, contentType, e.Bytes())
}

// SendEncoded answers with a copy of body, which no cache may keep.
func SendEncoded(c *fiber.Ctx, contentType string, body []byte) error {
	c.Response().Header.SetContentType(contentType)
	SetHeader(c, fiber.HeaderCacheControl, "no-store")
	c.Response().SetBody(body)
	return nil
}

// SetHeader is c.Set for a constant name, which needs no tidying.
func SetHeader(c *fiber.Ctx, name, value string) {
	c.Response().Header.SetCanonical(utils.UnsafeBytes(name), utils.UnsafeBytes(value))
}

// Number writes a whole number.
func (o Object) Number(name string, value int64) {
	o.FieldStart(name)
	o.Int64(value)
}

// Text leaves the field out if it is empty.
func (o Object) Text(name, value string) {
	if value != "" {
		o.FieldStart(name)
		o.StrEscape(value)
	}
}

// Nested writes an object.
func (o Object) Nested(name string, fill func()) {
	o.FieldStart(name)
	o.ObjStart()
	fill()
	o.ObjEnd()
}

// Objects writes an array of n objects.
func (o Object) Objects(name string, n int, fill func(i int)) {
	o.FieldStart(name)
	o.ArrStart()
	for i := range n {
		o.ObjStart()
		fill(i)
		o.ObjEnd()
	}
	o.ArrEnd()
}
