package wire

import (
	"log/slog"
	"net/netip"
	"strings"
	"sync"

	"github.com/gofiber/fiber/v2"
	"github.com/gofiber/fiber/v2/utils"
	"github.com/tally/tally/internal/clientaddr"
	"github.com/tally/tally/internal/counting"
)

// Callers tells who sent a request.
type Callers struct {
	Addresses clientaddr.Resolver
	Log       *slog.Logger

	proxyWarning sync.Once
}

// Of reads who is asking. Its strings are valid only until the handler returns.
func (r *Callers) Of(c *fiber.Ctx) counting.Caller {
	caller := counting.Caller{Site: c.Query("site")}
	var forwarded clientaddr.Headers
	// One pass is cheaper than a search for each of ten headers.
	for name, bytes := range c.Request().Header.All() {
		switch value := utils.UnsafeString(bytes); string(name) {
		case fiber.HeaderOrigin:
			caller.Origin = value
		case fiber.HeaderReferer:
			caller.Referer = value
		case fiber.HeaderUserAgent:
			caller.UserAgent = value
		case fiber.HeaderAuthorization:
			caller.Bearer = Bearer(value)
		case "Sec-Purpose", "Purpose", "X-Purpose", "X-Moz":
			caller.Prefetch = caller.Prefetch || strings.HasPrefix(value, "pre") // prefetch, prerender, preview
		case "Sec-Fetch-Site":
			caller.FromBrowser = true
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
	if caller.Addr, behindUntrustedProxy = r.Addresses.Client(peer.Unmap(), forwarded); behindUntrustedProxy {
		r.proxyWarning.Do(func() {
			r.Log.Warn("requests come through a proxy that is not trusted, so all readers share one limit: " +
				"add the proxy's address to TALLY_TRUSTED_PROXIES")
		})
	}
	return caller
}

// Bearer returns the token in an Authorization header, or "" for any other scheme.
func Bearer(authorization string) string {
	if scheme, token, _ := strings.Cut(authorization, " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(token)
	}
	return ""
}
