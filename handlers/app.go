// Package handlers is Tally's HTTP face: it decodes a request, calls the counting rules and answers.
package handlers

import (
	_ "embed"
	"net"

	"github.com/gofiber/fiber/v2"
	"github.com/gofiber/fiber/v2/middleware/recover"
	"github.com/valyala/fasthttp"

	"github.com/tally/tally/handlers/admin"
	"github.com/tally/tally/handlers/dropin"
	"github.com/tally/tally/handlers/status"
	"github.com/tally/tally/handlers/wire"
	"github.com/tally/tally/internal/clientaddr"
	"github.com/tally/tally/internal/reaction"
	"github.com/tally/tally/static"
)

//go:embed openapi.yaml
var openAPI []byte

var errMistaken = wire.ErrNoStore.Saying("a setting has a mistake: the page at / names it")

// api serves the public routes.
type api struct {
	HTTPServer
	kinds   reaction.Kinds
	callers *wire.Callers
	admin   *admin.Routes // nil without an admin token

	largeBodies chan struct{} // holds one item for each that is in memory
}

// newApp returns the whole service. Without a counter, the routes that need one answer 503.
func newApp(service HTTPServer) *fiber.App {
	cfg := service.Config
	a := &api{
		HTTPServer: service,
		kinds:      cfg.Reactions,
		callers:    &wire.Callers{Addresses: clientaddr.Resolver{Header: cfg.ClientIPHeader, OnFly: cfg.OnFly, Trusted: cfg.TrustedProxies}, Log: service.Log},

		largeBodies: make(chan struct{}, maxLargeBodies),
	}
	a.admin = admin.New(cfg, a.Store, a.Counter, a.callers, a.Log)
	app := fiber.New(fiber.Config{
		ErrorHandler:                 a.answerError,
		WriteTimeout:                 bodyTimeout,
		ReadBufferSize:               wire.MaxHeader,
		WriteBufferSize:              16 << 10, // so that the script leaves in one piece
		StreamRequestBody:            true,     // readBody decides whether to read a body, and how much
		BodyLimit:                    1,        // with streaming, this is only how much is read before the handlers run
		ReduceMemoryUsage:            true,     // a connection holds no buffer before its first byte
		DisableStartupMessage:        true,
		DisablePreParseMultipartForm: true,
	})
	app.Server().ConnState = func(conn net.Conn, state fasthttp.ConnState) {
		setReadDeadline(conn, state)
		dropin.NoteState(conn, state)
	}
	app.Server().HeaderReceived = a.expectBody
	app.Server().ErrorHandler = forUnreadHeaders(app.Server().ErrorHandler)
	if a.Metrics != nil {
		app.Use(a.measure)
	}
	app.Use(recover.New(), a.readBody, a.setAudience)
	if a.AfterOwnersWrite != nil {
		app.Use(a.finishOwnersWrite)
	}

	if cfg.Sample != nil {
		app.Get("/", sample)
		app.Get("/sample/*", sample)
	} else {
		app.Get("/", status.Page{Config: cfg, Counter: a.Counter, Mistaken: a.Mistaken}.Serve)
	}
	if len(a.Mistaken) > 0 {
		app.Use(func(*fiber.Ctx) error { return errMistaken })
		return app
	}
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
	app.Get("/solver.js", wire.Asset(fiber.MIMETextJavaScriptCharsetUTF8, static.Solver))
	app.Get("/openapi.yaml", wire.Asset("application/yaml", openAPI))
	dropin.Routes{Counter: a.Counter, Kinds: a.kinds, Callers: a.callers}.Mount(app, a.needsStore)
	if a.admin != nil {
		a.admin.Mount(app, a.needsStore)
	}
	return app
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
