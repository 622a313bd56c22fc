package handlers

import (
	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/wire"
)

type heartbeatBody struct {
	envelope
	tab string
}

func (b *heartbeatBody) read(f wire.Field) error {
	if string(f.Name) == "tab" {
		return f.Text(&b.tab)
	}
	return b.envelope.read(f)
}

func (a *api) heartbeat(c *fiber.Ctx) error {
	var body heartbeatBody
	if err := wire.Decode(c, body.read); err != nil {
		return err
	}
	online, err := a.Counter.Heartbeat(c.UserContext(), a.caller(c, body.envelope), body.tab)
	if err != nil {
		return err
	}
	return wire.Answer(c, func(o wire.Object) { o.Number("online", int64(online)) })
}
