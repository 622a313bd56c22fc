package handlers

import "github.com/gofiber/fiber/v2"

type viewBody struct {
	onePage
	visitor string
}

func (b *viewBody) read(f field) error {
	if string(f.name) == "visitor" {
		return f.text(&b.visitor)
	}
	return b.onePage.read(f)
}

func (a *api) view(c *fiber.Ctx) error {
	var body viewBody
	if err := decode(c, body.read); err != nil {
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
	return answer(c, func(o object) {
		o.text("path", result.Path)
		o.number("views", result.Page.Views())
		o.number("uniques", result.Page.Uniques())
		o.siteTotals(result.Site)
		a.writeReactions(o, "reactions", result.Page)
		a.writeOutcome(c, o, result)
	})
}
