// Package handlers is Tally's HTTP face: it decodes a request, calls the counting rules and answers.
package handlers

import (
	"bytes"
	_ "embed"

	"github.com/gofiber/fiber/v2"
	"github.com/gofiber/fiber/v2/middleware/recover"
	"github.com/valyala/fasthttp"

	"github.com/tally/tally/handlers/admin"
	"github.com/tally/tally/handlers/dropin"
	"github.com/tally/tally/handlers/wire"
	"github.com/tally/tally/internal/clientaddr"
	"github.com/tally/tally/internal/reaction"
	"github.com/tally/tally/static"
)

//go:embed openapi.yaml
var openAPI []byte

// api serves the public routes.
type api struct {
	HTTPServer
	kinds   reaction.Kinds
	callers *wire.Callers
	admin   *admin.Routes // nil without an admin token
}

// newApp returns the whole service. Without a counter, the routes that need one answer 503.
func newApp(service HTTPServer) *fiber.App {
	cfg := service.Config
	a := &api{
		HTTPServer: service,
		kinds:      cfg.Reactions,
		callers:    &wire.Callers{Addresses: clientaddr.Resolver{OnFly: cfg.OnFly, Trusted: cfg.TrustedProxies}, Log: service.Log},
	}
	a.admin = admin.New(cfg, a.Store, a.Counter, a.callers, a.Log)
	// The timeouts are conn's.
	app := fiber.New(fiber.Config{
		ErrorHandler:                 a.answerError,
		ReadBufferSize:               wire.MaxHeader,
		WriteBufferSize:              16 << 10, // so that the script leaves in one piece
		BodyLimit:                    wire.MaxBody,
		ReduceMemoryUsage:            true, // an idle connection holds no buffer
		DisableStartupMessage:        true,
		DisablePreParseMultipartForm: true,
	})
	app.Server().HeaderReceived = a.bodyLimit
	if a.Metrics != nil {
		app.Use(a.measure)
	}
	app.Use(recover.New(), a.setAudience)

	app.Post("/view", a.needsStore(a.view))
	app.Get("/views", a.needsStore(a.viewsByQuery))
	app.Post("/views", a.needsStore(a.viewsByBody))
	app.Post("/react", a.needsStore(a.react))
	app.Get("/reactions", a.needsStore(a.reactions))
	app.Get("/top", a.needsStore(a.top))
	app.Post("/heartbeat", a.needsStore(a.heartbeat))
	app.Get("/badge.svg", a.needsStore(a.badge))
	app.Get("/readyz", a.needsStore(a.ready))
	app.Get("/healthz", healthy)
	app.Get("/widget.js", wire.Asset(fiber.MIMETextJavaScriptCharsetUTF8, static.Widget))
	app.Get("/openapi.yaml", wire.Asset("application/yaml", openAPI))
	dropin.Routes{Counter: a.Counter, Kinds: a.kinds, Callers: a.callers}.Mount(app, a.needsStore)
	if a.admin != nil {
		a.admin.Mount(app, a.needsStore)
		app.Server().ExpectHandler = func(request *fasthttp.RequestCtx) int { return a.admitUpload(app, request) }
	}
	if cfg.Sample != nil {
		app.Get("/", sample)
		app.Get("/sample/*", sample)
	}
	return app
}

// bodyLimit runs before a body is read, so a large one is refused unread.
func (a *api) bodyLimit(header *fasthttp.RequestHeader) fasthttp.RequestConfig {
	if a.admin.IsUpload(header) {
		holdUpload(header)
		return a.admin.UploadLimits(header)
	}
	if bytes.HasPrefix(header.RequestURI(), []byte("/views")) {
		return fasthttp.RequestConfig{MaxRequestBodySize: wire.MaxBatchBody}
	}
	return fasthttp.RequestConfig{MaxRequestBodySize: wire.MaxBody}
}

func (a *api) needsStore(handler fiber.Handler) fiber.Handler {
	if a.Counter == nil {
		return func(*fiber.Ctx) error { return wire.ErrNoStore }
	}
	return handler
}

func healthy(c *fiber.Ctx) error { return c.JSON(fiber.Map{"status": "ok"}) }

func (a *api) ready(c *fiber.Ctx) error {
	if err := a.Counter.Ready(c.UserContext()); err != nil {
		return err
	}
	return healthy(c)
}
