package handlers

import "github.com/gofiber/fiber/v2"

type heartbeatBody struct {
	envelope
	tab string
}

func (b *heartbeatBody) read(f field) error {
	if string(f.name) == "tab" {
		return f.text(&b.tab)
	}
	return b.envelope.read(f)
}

func (a *api) heartbeat(c *fiber.Ctx) error {
	var body heartbeatBody
	if err := decode(c, body.read); err != nil {
		return err
	}
	online, err := a.Counter.Heartbeat(c.UserContext(), a.caller(c, body.envelope), body.tab)
	if err != nil {
		return err
	}
	return answer(c, func(o object) { o.number("online", int64(online)) })
}
