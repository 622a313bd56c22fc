package handlers

import (
	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/internal/counting"
)

func (a *api) react(c *fiber.Ctx) error {
	body := struct {
		envelope
		onePage
		Kind   string `json:"kind"`
		Delta  int    `json:"delta"`
		Ticket string `json:"ticket"`
	}{Delta: 1}
	if err := decode(c, &body); err != nil {
		return err
	}
	page, err := body.page()
	if err != nil {
		return err
	}
	click := counting.Click{Kind: body.Kind, Delta: body.Delta, Ticket: body.Ticket}
	result, err := a.counter.React(c.UserContext(), a.caller(c, body.envelope), page, click)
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
		o.outcome(result)
	})
}

func (a *api) reactions(c *fiber.Ctx) error {
	page, err := queriedPage(c)
	if err != nil {
		return err
	}
	counts, err := a.counter.Counts(c.UserContext(), a.caller(c, envelope{}), []counting.Page{page})
	if err != nil {
		return err
	}
	return answer(c, func(o object) {
		o.text("path", counts.Paths[0])
		a.writeReactions(o, "reactions", counts.Pages[0])
	})
}
