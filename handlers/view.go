package handlers

import (
	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/wire"
	"github.com/tally/tally/internal/counting"
)

type viewBody struct {
	onePage
	reader counting.Reader
}

func (b *viewBody) read(f wire.Field) error {
	switch string(f.Name) {
	case "visitor":
		return f.Text(&b.reader.Visitor)
	case "referrer":
		if f.IsText() { // anything else is skipped, as a bad referrer must not cost the view
			return f.Text(&b.reader.Referrer)
		}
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
	result, err := a.Counter.View(c.UserContext(), a.caller(c, body.envelope), page, body.reader)
	if err != nil {
		return err
	}
	return wire.Answer(c, func(o wire.Object) {
		o.Text("path", result.Path)
		o.Number("views", result.Page.Views())
		o.Number("uniques", result.Page.Uniques())
		writeSiteTotals(o, result.Site, result.Today)
		a.writeReactions(o, "reactions", result.Page)
		writeOutcome(c, o, result)
	})
}
