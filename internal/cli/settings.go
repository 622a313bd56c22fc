package cli

import (
	"log/slog"
	"os"

	"github.com/tally/tally/internal/config"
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
