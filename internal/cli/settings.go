package cli

import (
	"log/slog"
	"os"
	"time"

	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/conn"
	"github.com/tally/tally/store/upstash"
)

// loadConfig reads the settings, as if those named were not set.
func loadConfig(ignored ...string) (*config.Config, error) {
	env, err := config.Environment(".env")
	if err != nil {
		return nil, err
	}
	for _, name := range ignored {
		delete(env, name)
	}
	return config.Parse(env)
}

func newLog(cfg *config.Config) *slog.Logger {
	var handler slog.Handler = slog.NewTextHandler(os.Stderr, nil)
	if cfg.LogFormat == "json" {
		handler = slog.NewJSONHandler(os.Stderr, nil)
	}
	slog.SetDefault(slog.New(handler))
	return slog.Default()
}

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
		TwinsApart:   cfg.TwinsApart,
		Timezone:     cfg.Timezone,
		Now:          time.Now,
		Log:          log,
	}
}
