package handlers

import "github.com/gofiber/fiber/v2"

func (a *api) view(c *fiber.Ctx) error {
	var body struct {
		envelope
		onePage
		Visitor string `json:"visitor"`
	}
	if err := decode(c, &body); err != nil {
		return err
	}
	page, err := body.page()
	if err != nil {
		return err
	}
	result, err := a.counter.View(c.UserContext(), a.caller(c, body.envelope), page, body.Visitor)
	if err != nil {
		return err
	}
	return answer(c, func(o object) {
		o.text("path", result.Path)
		o.number("views", result.Page.Views())
		o.number("uniques", result.Page.Uniques())
		o.siteTotals(result.Site)
		a.writeReactions(o, "reactions", result.Page)
		o.outcome(result)
	})
}
