package handlers

import (
	"github.com/go-faster/jx"
	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/internal/counting"
	"github.com/tally/tally/store"
)

// object writes a JSON object. Unlike a map, it keeps kinds and pages in their given order.
type object struct{ e *jx.Encoder }

// answer sends the object that fill writes.
func answer(c *fiber.Ctx, fill func(object)) error {
	e := jx.GetEncoder()
	defer jx.PutEncoder(e)
	e.ObjStart()
	fill(object{e})
	e.ObjEnd()
	c.Response().Header.SetContentType(fiber.MIMEApplicationJSONCharsetUTF8)
	c.Response().Header.SetCanonical([]byte(fiber.HeaderCacheControl), []byte("no-store"))
	c.Response().SetBody(e.Bytes())
	return nil
}

func (o object) number(name string, value int64) {
	o.e.FieldStart(name)
	o.e.Int64(value)
}

// text leaves the field out if it is empty.
func (o object) text(name, value string) {
	if value != "" {
		o.e.FieldStart(name)
		o.e.StrEscape(value)
	}
}

func (o object) nested(name string, fill func()) {
	o.e.FieldStart(name)
	o.e.ObjStart()
	fill()
	o.e.ObjEnd()
}

func (o object) siteTotals(site store.Record) {
	o.number("sitePv", site.Views())
	o.number("siteUv", site.Uniques())
}

func (o object) outcome(result counting.Result) {
	o.e.FieldStart("counted")
	o.e.Bool(result.Counted)
	o.text("reason", string(result.Reason))
}

// writeReactions lists every configured kind.
func (a *api) writeReactions(o object, name string, page store.Record) {
	o.nested(name, func() {
		for _, kind := range a.kinds {
			o.number(kind.Name, page.Get(kind.Name))
		}
	})
}
