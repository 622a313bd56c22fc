package handlers

import (
	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/wire"
	"github.com/tally/tally/internal/counting"
)

type reactBody struct {
	onePage
	click counting.Click
}

func (b *reactBody) read(f wire.Field) error {
	switch string(f.Name) {
	case "kind":
		return f.Text(&b.click.Kind)
	case "delta":
		return f.Number(&b.click.Delta)
	case "mine":
		b.click.Mine = map[string]int{}
		return f.Object(b.readMine)
	case "ticket":
		return f.Text(&b.click.Ticket)
	}
	return b.onePage.read(f)
}

func (b *reactBody) readMine(f wire.Field) error {
	var count int
	if f.Number(&count) != nil || count < 0 {
		return wire.BadRequest("mine must give each kind a whole number, 0 or more")
	}
	b.click.Mine[string(f.Name)] = count
	return nil
}

func (a *api) react(c *fiber.Ctx) error {
	body := reactBody{click: counting.Click{Delta: 1}}
	if err := wire.Decode(c, body.read); err != nil {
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
	return wire.Answer(c, func(o wire.Object) {
		o.Text("path", result.Path)
		a.writeReactions(o, "reactions", result.Page)
		o.Nested("mine", func() {
			for _, kind := range a.kinds {
				if held := result.Mine.Get(kind.Name); held > 0 {
					o.Number(kind.Name, held)
				}
			}
		})
		writeOutcome(c, o, result)
	})
}

func (a *api) reactions(c *fiber.Ctx) error {
	page, err := queriedPage(c)
	if err != nil {
		return err
	}
	counts, err := a.Counter.Counts(c.UserContext(), a.caller(c, envelope{}), []counting.PageRef{page})
	if err != nil {
		return err
	}
	return wire.Answer(c, func(o wire.Object) {
		o.Text("path", counts.Paths[0])
		a.writeReactions(o, "reactions", counts.Pages[0])
	})
}
