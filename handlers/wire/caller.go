package wire

import (
	"bytes"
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
	header := func(canonicalName string) string {
		return utils.UnsafeString(c.Request().Header.PeekCanonical(utils.UnsafeBytes(canonicalName)))
	}
	caller := counting.Caller{
		Site:        c.Query("site"),
		Origin:      header(fiber.HeaderOrigin),
		Referer:     header(fiber.HeaderReferer),
		UserAgent:   header(fiber.HeaderUserAgent),
		Bearer:      Bearer(header(fiber.HeaderAuthorization)),
		FromBrowser: header("Sec-Fetch-Site") != "",
	}
	for _, name := range [...]string{"Sec-Purpose", "Purpose", "X-Purpose", "X-Moz"} {
		caller.Prefetch = caller.Prefetch || strings.HasPrefix(header(name), "pre") // prefetch, prerender, preview
	}

	forwarded := clientaddr.Headers{FlyClientIP: header("Fly-Client-Ip"), ForwardedFor: joinedLines(c, fiber.HeaderXForwardedFor)}
	if r.Addresses.Header != "" {
		forwarded.Named = joinedLines(c, r.Addresses.Header)
	}
	peer, _ := netip.AddrFromSlice(c.Context().RemoteIP())
	var behindUntrustedProxy bool
	if caller.Addr, behindUntrustedProxy = r.Addresses.Client(peer.Unmap(), forwarded); behindUntrustedProxy {
		r.proxyWarning.Do(func() {
			r.Log.Warn("requests come through a proxy that is not trusted, so all readers share one limit: " +
				"add the proxy's address to TALLY_TRUSTED_PROXIES, or name its header in TALLY_CLIENT_IP_HEADER")
		})
	}
	return caller
}

// joinedLines reads a header that holds a list.
func joinedLines(c *fiber.Ctx, name string) string {
	lines := c.Request().Header.PeekAll(name)
	if len(lines) == 1 {
		return utils.UnsafeString(lines[0])
	}
	return string(bytes.Join(lines, []byte(",")))
}

// Bearer returns the token in an Authorization header, or "" for any other scheme.
func Bearer(authorization string) string {
	if scheme, token, _ := strings.Cut(authorization, " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(token)
	}
	return ""
}
