package handlers

import (
	"cmp"
	"net/netip"
	"strings"

	"github.com/gofiber/fiber/v2"
	"github.com/gofiber/fiber/v2/utils"

	"github.com/tally/tally/internal/clientaddr"
	"github.com/tally/tally/internal/counting"
)

// envelope is what any body may say about its sender.
type envelope struct{ site, ip, userAgent string }

func (e *envelope) read(f field) error {
	switch string(f.name) {
	case "site":
		return f.text(&e.site)
	case "ip":
		return f.text(&e.ip)
	case "userAgent":
		return f.text(&e.userAgent)
	}
	return f.skip()
}

// caller reads who is asking. Its strings are valid only until the handler returns.
func (a *api) caller(c *fiber.Ctx, body envelope) counting.Caller {
	caller := counting.Caller{Site: cmp.Or(body.site, c.Query("site")), ReaderIP: body.ip, ReaderAgent: body.userAgent}
	var forwarded clientaddr.Headers
	// One pass is cheaper than a search for each of nine headers.
	for name, bytes := range c.Request().Header.All() {
		switch value := utils.UnsafeString(bytes); string(name) {
		case fiber.HeaderOrigin:
			caller.Origin = value
		case fiber.HeaderReferer:
			caller.Referer = value
		case fiber.HeaderUserAgent:
			caller.UserAgent = value
		case fiber.HeaderAuthorization:
			if scheme, token, _ := strings.Cut(value, " "); strings.EqualFold(scheme, "Bearer") {
				caller.Bearer = strings.TrimSpace(token)
			}
		case "Sec-Purpose", "Purpose", "X-Purpose", "X-Moz":
			caller.Prefetch = caller.Prefetch || strings.HasPrefix(value, "pre") // prefetch, prerender, preview
		case "Fly-Client-Ip":
			forwarded.FlyClientIP = value
		case fiber.HeaderXForwardedFor:
			if forwarded.ForwardedFor != "" {
				value = forwarded.ForwardedFor + "," + value
			}
			forwarded.ForwardedFor = value
		}
	}

	peer, _ := netip.AddrFromSlice(c.Context().RemoteIP())
	var behindUntrustedProxy bool
	if caller.Addr, behindUntrustedProxy = a.addresses.Client(peer.Unmap(), forwarded); behindUntrustedProxy {
		a.proxyWarning.Do(func() {
			a.Log.Warn("requests come through a proxy that is not trusted, so all readers share one limit: " +
				"add the proxy's address to TALLY_TRUSTED_PROXIES")
		})
	}
	return caller
}
