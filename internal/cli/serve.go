package cli

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"strconv"
	"time"

	"github.com/tally/tally/handlers"
	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/internal/counting"
	"github.com/tally/tally/store"
)

type serveCommand struct{}

func (serveCommand) Run(ctx context.Context, log *slog.Logger) error {
	cfg, err := loadConfig()
	if err != nil {
		return err
	}
	var connect store.Connector
	if cfg.RedisURL != "" {
		if connect, err = store.ToURL(cfg.RedisURL); err != nil {
			return err
		}
	}
	socket, err := listen(cfg)
	if err != nil {
		return err
	}
	return serve(ctx, socket, cfg, connect, log)
}

// serve runs until ctx ends. Without a connector it has no numbers to give.
func serve(ctx context.Context, socket *net.TCPListener, cfg *config.Config, connect store.Connector, log *slog.Logger) error {
	var counter *counting.Service
	if connect == nil {
		log.Warn("no Redis is set, so every count answers 503: set REDIS_URL, or try `tally local`")
	} else {
		st := openStore(cfg, connect, log)
		defer st.Close()
		counter = counting.New(cfg, st, time.Now)
	}
	log.Info("listening", "url", "http://"+socket.Addr().String(), "version", version())
	return handlers.Serve(ctx, socket, cfg, counter, log)
}

func openStore(cfg *config.Config, connect store.Connector, log *slog.Logger) *store.Store {
	return store.New(connect, store.Options{
		Prefix:       cfg.Prefix,
		MaxPages:     cfg.MaxPages,
		RepeatWindow: cfg.RepeatWindow,
		Timezone:     cfg.Timezone,
		Now:          time.Now,
		Log:          log,
	})
}

func listen(cfg *config.Config) (*net.TCPListener, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort(cfg.Bind, strconv.Itoa(cfg.Port)))
	if err != nil {
		return nil, fmt.Errorf("%w: choose another PORT or TALLY_BIND", err)
	}
	return listener.(*net.TCPListener), nil
}
