// Package status serves the page at /, which tells a new owner whether Tally is ready, what it lacks and the tag to paste.
// Anyone can read it, so it shows no setting's value.
package status

import (
	"slices"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/wire"
	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/internal/counting"
	"github.com/tally/tally/internal/phrase"
)

// Page is the status of one deployment.
type Page struct {
	Config   *config.Config
	Counter  *counting.Service // nil if no Redis is set
	Mistaken []string          // the settings that kept Tally from starting, by name
}

// Serve answers 200 even when Tally is not ready. Monitors have /readyz.
func (p Page) Serve(c *fiber.Ctx) error {
	d := document{language: wire.LanguageOf(c), hasDashboard: p.Config.AdminToken != ""}
	if len(p.Mistaken) > 0 {
		d.checks = p.mistakes()
	} else {
		d.checks = []check{p.redis(c.UserContext()), p.hosts(), p.adminToken()}
		d.origin, d.onVercel = p.origin(c), p.Config.OnVercel
	}
	d.title, d.summary = verdict(d.checks)

	c.Set(fiber.HeaderContentSecurityPolicy, policy())
	c.Set(fiber.HeaderXContentTypeOptions, "nosniff")
	c.Set(fiber.HeaderXRobotsTag, "noindex")
	c.Set(fiber.HeaderCacheControl, "no-store")
	return c.Type("html", "utf-8").SendString(d.html())
}

func verdict(checks []check) (title, summary phrase.Phrase) {
	if slices.ContainsFunc(checks, func(c check) bool { return c.level == fault }) {
		return phrase.Fixed("Tally is not ready"), phrase.Fixed("If it is yours, follow the steps below and reload this page.")
	}
	return phrase.Fixed("Tally is ready"), phrase.Fixed("It counts a blog's views and reactions.")
}

// origin is the address that the browser asked for. The headers that tell it can be forged,
// but the page is never cached, so that misleads only the forger.
func (p Page) origin(c *fiber.Ctx) string {
	if c.Secure() || p.Config.OnVercel { // Vercel serves only HTTPS
		return "https://" + c.Hostname()
	}
	return "http://" + c.Hostname()
}
