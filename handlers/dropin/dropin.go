// Package dropin speaks the protocols of the counters that blog themes already use: Busuanzi, LeanCloud,
// Waline and OpenHeart. Each adapter only translates. Package counting decides what counts, as for Tally's own routes.
package dropin

import (
	"slices"
	"strings"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/wire"
	"github.com/tally/tally/internal/counting"
	"github.com/tally/tally/internal/reaction"
	"github.com/tally/tally/static"
	"github.com/tally/tally/store/record"
)

// maxPages is the most in one read. A blog's list of all its posts asks for them at once, and shows 0 for any left out.
const maxPages = 1000

// Routes are the adapters.
type Routes struct {
	Counter *counting.Service
	Kinds   reaction.Kinds
	Callers *wire.Callers

	heartOrigins *readOrigins
}

// Mount adds the routes. Those that use the counter go through needsStore.
func (r Routes) Mount(app fiber.Router, needsStore func(fiber.Handler) fiber.Handler) {
	r.heartOrigins = newReadOrigins()
	app.Get("/busuanzi.pure.mini.js", wire.Asset(fiber.MIMETextJavaScriptCharsetUTF8, static.Busuanzi))
	app.Add(fiber.MethodGet, "/busuanzi", needsStore(r.busuanzi)) // app.Get would count a HEAD too

	app.Get(counterClass, needsStore(r.leanFind))
	app.Post("/1.1/batch", needsStore(r.leanBatch))
	app.Post(counterClass, needsStore(r.leanWrite))
	app.Put(counterClass+"/:id", needsStore(r.leanWrite))
	app.Delete(counterClass+"/:id?", func(*fiber.Ctx) error { return errOnlyIncrements })

	app.Get(waline3Route, needsStore(waline3(r.walineRead)))
	app.Post(waline3Route, needsStore(waline3(r.walineWrite)))
	app.Get(waline2Route, needsStore(waline2(r.walineRead)))
	app.Post(waline2Route, needsStore(waline2(r.walineWrite)))

	app.Get(openHeartRoot+"/*", needsStore(r.heartsRead))
	app.Post(openHeartRoot+"/*", needsStore(r.heartsWrite))
}

// ErrorShape returns how the protocol at a path words an error, or nil if there is none.
func ErrorShape(path string) func(*fiber.Ctx, *wire.Problem) error {
	switch root, _, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/"); root {
	case "busuanzi":
		return busuanziError
	case "1.1":
		return leanError
	case "api":
		return waline3Error
	case "article", "openheart":
		return plainError
	}
	return nil
}

// plainError is for clients that would take any JSON for counts.
func plainError(c *fiber.Ctx, p *wire.Problem) error {
	wire.SetHeader(c, fiber.HeaderXContentTypeOptions, "nosniff")
	c.Response().Header.SetContentType(fiber.MIMETextPlainCharsetUTF8)
	return c.SendString(p.Message + "\n")
}

var errOnlyIncrements = &wire.Problem{
	Message: "a count can only be increased here: the owner can change it with tally set or tally delete",
	Code:    "forbidden",
	Status:  fiber.StatusForbidden,
}

// read returns each page's numbers, in order.
func (r Routes) read(c *fiber.Ctx, pages []counting.PageRef) (records []record.Record, err error) {
	if len(pages) > maxPages {
		return nil, wire.BadRequest("a read takes at most %d pages", maxPages)
	}
	caller := r.Callers.Of(c)
	for pages := range slices.Chunk(pages, counting.MaxPagesPerRead) {
		counts, err := r.Counter.Counts(c.UserContext(), caller, pages)
		if err != nil {
			return nil, err
		}
		records = append(records, counts.Pages...)
	}
	return records, nil
}
