package handlers

import (
	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/internal/counting"
)

type reactBody struct {
	onePage
	click counting.Click
}

func (b *reactBody) read(f field) error {
	switch string(f.name) {
	case "kind":
		return f.text(&b.click.Kind)
	case "delta":
		return f.number(&b.click.Delta)
	case "ticket":
		return f.text(&b.click.Ticket)
	}
	return b.onePage.read(f)
}

func (a *api) react(c *fiber.Ctx) error {
	body := reactBody{click: counting.Click{Delta: 1}}
	if err := decode(c, body.read); err != nil {
		return err
	}
	page, err := body.page()
	if err != nil {
		return err
	}
	result, err := a.Counter.React(c.UserContext(), a.caller(c, body.envelope), page, body.click)
	if err != nil {
		return err
	}
	return answer(c, func(o object) {
		o.text("path", result.Path)
		a.writeReactions(o, "reactions", result.Page)
		o.nested("mine", func() {
			for _, kind := range a.kinds {
				if held := result.Mine.Get(kind.Name); held > 0 {
					o.number(kind.Name, held)
				}
			}
		})
		a.writeOutcome(c, o, result)
	})
}

func (a *api) reactions(c *fiber.Ctx) error {
	page, err := queriedPage(c)
	if err != nil {
		return err
	}
	counts, err := a.Counter.Counts(c.UserContext(), a.caller(c, envelope{}), []counting.Page{page})
	if err != nil {
		return err
	}
	return answer(c, func(o object) {
		o.text("path", counts.Paths[0])
		a.writeReactions(o, "reactions", counts.Pages[0])
	})
}
