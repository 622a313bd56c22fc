package cli

import (
	"log/slog"
	"time"

	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/conn"
	"github.com/tally/tally/store/upstash"
)

// connector returns the way to the configured Redis, which is nil if there is none.
func connector(cfg *config.Config) (connect *conn.Connector, err error) {
	switch {
	case cfg.RedisURL != "":
		connect, err = conn.ToURL(cfg.RedisURL)
	case cfg.RESTURL != "":
		connect = conn.ToDialer(upstash.Dialer(cfg.RESTURL, cfg.RESTToken))
	}
	return connect, err
}

func storeOptions(cfg *config.Config, log *slog.Logger) store.Options {
	return store.Options{
		Prefix:       cfg.Prefix,
		MaxPages:     cfg.MaxPages,
		RepeatWindow: cfg.RepeatWindow,
		Timezone:     cfg.Timezone,
		Now:          time.Now,
		Log:          log,
	}
}
