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
	if cfg.RedisURL == "" {
		log.Warn("no Redis is set, so every count answers 503: set REDIS_URL, or try `tally local`")
		return listen(ctx, cfg, nil, log)
	}
	connect, err := store.ToURL(cfg.RedisURL)
	if err != nil {
		return err
	}
	return serve(ctx, cfg, connect, log)
}

func serve(ctx context.Context, cfg *config.Config, connect store.Connector, log *slog.Logger) error {
	st := openStore(cfg, connect, log)
	defer st.Close()
	return listen(ctx, cfg, counting.New(cfg, st, time.Now), log)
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

func listen(ctx context.Context, cfg *config.Config, counter *counting.Service, log *slog.Logger) error {
	listener, err := net.Listen("tcp", net.JoinHostPort(cfg.Bind, strconv.Itoa(cfg.Port)))
	if err != nil {
		return fmt.Errorf("%w: choose another PORT or TALLY_BIND", err)
	}
	log.Info("listening", "url", "http://"+listener.Addr().String(), "version", version())
	return handlers.Serve(ctx, listener.(*net.TCPListener), cfg, counter, log)
}
