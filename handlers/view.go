package handlers

import (
	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/wire"
)

type viewBody struct {
	onePage
	visitor string
}

func (b *viewBody) read(f wire.Field) error {
	if string(f.Name) == "visitor" {
		return f.Text(&b.visitor)
	}
	return b.onePage.read(f)
}

func (a *api) view(c *fiber.Ctx) error {
	var body viewBody
	if err := wire.Decode(c, body.read); err != nil {
		return err
	}
	page, err := body.page()
	if err != nil {
		return err
	}
	result, err := a.Counter.View(c.UserContext(), a.caller(c, body.envelope), page, body.visitor)
	if err != nil {
		return err
	}
	return wire.Answer(c, func(o wire.Object) {
		o.Text("path", result.Path)
		o.Number("views", result.Page.Views())
		o.Number("uniques", result.Page.Uniques())
		writeSiteTotals(o, result.Site)
		a.writeReactions(o, "reactions", result.Page)
		writeOutcome(c, o, result)
	})
}
