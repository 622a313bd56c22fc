package handlers

import (
	"context"
	"log/slog"
	"net"
	"time"

	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/internal/counting"
)

// drainTimeout is within the five seconds that Fly waits by default before it kills.
const drainTimeout = 3 * time.Second

// Serve answers on socket until ctx ends, and then finishes the requests in flight.
// The counter is nil if no Redis is set.
func Serve(ctx context.Context, socket *net.TCPListener, cfg *config.Config, counter *counting.Service, log *slog.Logger) error {
	app := newApp(cfg, counter, log)
	failed := make(chan error, 1)
	go func() { failed <- app.Listener(listener{socket}) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	if err := app.ShutdownWithTimeout(drainTimeout); err != nil {
		log.Warn("stopped without waiting for the slowest clients", "error", err)
	}
	return nil
}
