package handlers

import (
	"cmp"

	"github.com/go-faster/jx"
	"github.com/gofiber/fiber/v2"
	"github.com/gofiber/fiber/v2/utils"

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
	setHeader(c, fiber.HeaderCacheControl, "no-store")
	c.Response().SetBody(e.Bytes())
	return nil
}

// setHeader is c.Set for a constant name, which needs no tidying.
func setHeader(c *fiber.Ctx, name, value string) {
	c.Response().Header.SetCanonical(utils.UnsafeBytes(name), utils.UnsafeBytes(value))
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

// objects writes an array of n objects.
func (o object) objects(name string, n int, fill func(i int)) {
	o.e.FieldStart(name)
	o.e.ArrStart()
	for i := range n {
		o.e.ObjStart()
		fill(i)
		o.e.ObjEnd()
	}
	o.e.ArrEnd()
}

func (o object) siteTotals(site store.Record) {
	o.number("sitePv", site.Views())
	o.number("siteUv", site.Uniques())
}

func (a *api) writeOutcome(c *fiber.Ctx, o object, result counting.Result) {
	a.noteOutcome(c, cmp.Or(string(result.Reason), "counted"))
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

// writeKinds describes the configured kinds, so that a page needs no list of its own.
func (a *api) writeKinds(o object) {
	o.objects("kinds", len(a.kinds), func(i int) {
		o.text("name", a.kinds[i].Name)
		o.number("max", int64(a.kinds[i].Max))
		o.e.FieldStart("excludes")
		o.e.ArrStart()
		for _, rival := range a.kinds[i].Rivals {
			o.e.StrEscape(rival)
		}
		o.e.ArrEnd()
	})
}
