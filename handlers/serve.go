package handlers

import (
	"context"
	"log/slog"
	"net"
	"time"

	"github.com/gofiber/fiber/v2"
	"github.com/valyala/fasthttp"
	"golang.org/x/net/netutil"

	"github.com/tally/tally/handlers/dropin"
	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/internal/counting"
	"github.com/tally/tally/internal/metrics"
	"github.com/tally/tally/store"
)

const (
	// maxConnections are served at once. Later ones wait in the kernel's queue.
	maxConnections = 3000
	// drainTimeout is within the five seconds that Fly waits by default before it kills.
	drainTimeout = 3 * time.Second
)

// How long a client may keep the server waiting.
const (
	idleTimeout   = 75 * time.Second // longer than a proxy's, so that the proxy hangs up first
	headerTimeout = time.Second      // from a request's first byte; a proxy sends them in one piece
	bodyTimeout   = 10 * time.Second // for a request's body to arrive, or an answer to leave
)

// setReadDeadline stands in for Fiber's ReadTimeout and IdleTimeout. Those give a new connection
// only a request's time, and would close one that a proxy has opened before it needs it.
func setReadDeadline(conn net.Conn, state fasthttp.ConnState) {
	switch state {
	case fasthttp.StateNew, fasthttp.StateIdle:
		_ = conn.SetReadDeadline(time.Now().Add(idleTimeout)) // it fails only on a closed connection
	case fasthttp.StateActive:
		_ = conn.SetReadDeadline(time.Now().Add(headerTimeout)) // expectBody extends it
	default:
	}
}

// keepIdleConnections leaves hanging up to a proxy that is the only client. After a freeze, the idle
// timeout could come due just as the proxy sends the next request, which would then get a 502.
func keepIdleConnections(server *fasthttp.Server) {
	onChange := server.ConnState
	server.ConnState = func(conn net.Conn, state fasthttp.ConnState) {
		onChange(conn, state)
		if state == fasthttp.StateNew || state == fasthttp.StateIdle {
			_ = conn.SetReadDeadline(time.Time{}) // it fails only on a closed connection
		}
	}
}

// HTTPServer is what the routes are made from.
type HTTPServer struct {
	Config  *config.Config
	Store   *store.Store      // nil if no Redis is set
	Counter *counting.Service // likewise
	Metrics *metrics.Metrics  // nil if they are off
	Log     *slog.Logger

	// Mistaken names the settings that are wrong. If there are any, / says so and every other route answers 503.
	Mistaken []string

	// AfterOwnersWrite may be nil. The answer to each POST of the admin API waits for it.
	AfterOwnersWrite func()
}

func (a *api) finishOwnersWrite(c *fiber.Ctx) error {
	if c.Method() == fiber.MethodPost && a.admin.Owns(c.Path()) {
		defer a.AfterOwnersWrite()
	}
	return c.Next()
}

// Serve answers on socket until ctx ends, and then finishes the requests in flight.
func (s HTTPServer) Serve(ctx context.Context, socket *net.TCPListener) error {
	app := newApp(s)
	if s.Config.OnVercel {
		keepIdleConnections(app.Server())
	}
	failed := make(chan error, 1)
	go func() { failed <- app.Listener(dropin.ShortenLists(netutil.LimitListener(socket, maxConnections))) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	if err := app.ShutdownWithTimeout(drainTimeout); err != nil {
		s.Log.Warn("stopped without waiting for the slowest clients", "error", err)
	}
	return nil
}
