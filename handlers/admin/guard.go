package admin

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/url"
	"strings"
	"time"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/wire"
	"github.com/tally/tally/internal/refusal"
	"github.com/tally/tally/ratelimit"
)

// guessLimit is how many wrong tokens an address may try on each instance.
var guessLimit = ratelimit.Limit{Count: 10, Period: 10 * time.Minute}

var errUnauthorized = wire.NewProblem(fiber.StatusUnauthorized, "unauthorized",
	"send the value of TALLY_ADMIN_TOKEN in the header Authorization: Bearer TOKEN")

// Seal sets the headers that keep an answer from other sites and from caches.
func Seal(c *fiber.Ctx) {
	c.Set(fiber.HeaderContentSecurityPolicy, "default-src 'none'; frame-ancestors 'none'")
	c.Set(fiber.HeaderXContentTypeOptions, "nosniff")
	c.Set(fiber.HeaderCacheControl, "no-store")
	c.Set(fiber.HeaderReferrerPolicy, "no-referrer")
}

// guard refuses anyone but the owner. It needs only the request's headers.
func (r *Routes) guard(c *fiber.Ctx) error {
	// This comes first, or another site could use up the guesses of the owner's address.
	if isFromAnotherSite(c) {
		return refusal.New(refusal.ForeignOrigin, "other sites may not call the admin API: open /admin on this host")
	}
	caller := r.callers.Of(c)
	right := r.isToken(caller.Bearer)
	if caller.Bearer != "" {
		if wait, ok := r.guesses.Guess(caller.Addr, right); !ok {
			return refusal.Wait(wait, "this address has sent too many wrong tokens")
		}
	}
	if !right {
		c.Set(fiber.HeaderWWWAuthenticate, "Bearer")
		return errUnauthorized
	}
	return c.Next()
}

// isToken compares hashes, so that its time tells nothing of the token, not even its length.
func (r *Routes) isToken(bearer string) bool {
	hash := sha256.Sum256([]byte(bearer))
	return subtle.ConstantTimeCompare(hash[:], r.tokenHash[:]) == 1
}

// isFromAnotherSite follows the rule of http.CrossOriginProtection, but for reads too.
func isFromAnotherSite(c *fiber.Ctx) bool {
	switch c.Get("Sec-Fetch-Site") {
	case "same-origin": // the browser's word holds even behind a proxy that rewrites Host
		return false
	case "", "none":
		origin := c.Get(fiber.HeaderOrigin)
		page, err := url.Parse(origin)
		return origin != "" && (err != nil || !strings.EqualFold(page.Host, string(c.Request().Host())))
	}
	return true
}
