package cli

import (
	"context"
	"errors"
	"log/slog"

	"github.com/tally/tally/store"
	"github.com/tally/tally/store/embedded"
)

type localCommand struct{}

func (localCommand) Run(ctx context.Context, log *slog.Logger) error {
	cfg, err := loadConfig("REDIS_URL", "KV_URL")
	if err != nil {
		return err
	}
	cfg.Bind, cfg.CountLocalhost = "127.0.0.1", true
	engine, err := embedded.Open(cfg.DataDir)
	if err != nil {
		return err
	}
	log.Info("keeping data on this machine", "folder", cfg.DataDir)
	err = serve(ctx, cfg, store.ToDialer(engine.Dial), log)
	return errors.Join(err, engine.Close())
}
