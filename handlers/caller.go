package handlers

import (
	"cmp"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/wire"
	"github.com/tally/tally/internal/counting"
)

// envelope is what any body may say about its sender.
type envelope struct{ site, ip, userAgent, proof string }

func (e *envelope) read(f wire.Field) error {
	switch string(f.Name) {
	case "site":
		return f.Text(&e.site)
	case "ip":
		return f.Text(&e.ip)
	case "proof":
		return f.Text(&e.proof)
	case "userAgent":
		return f.Text(&e.userAgent)
	}
	return f.Skip()
}

func (a *api) caller(c *fiber.Ctx, body envelope) counting.Caller {
	caller := a.callers.Of(c)
	caller.Site, caller.ReaderIP, caller.ReaderAgent = cmp.Or(body.site, caller.Site), body.ip, body.userAgent
	caller.CanProve, caller.Proof = true, body.proof
	return caller
}
