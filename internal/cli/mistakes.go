package cli

import (
	"context"
	"errors"
	"net"
	"os"
	"slices"
	"strings"

	"github.com/tally/tally/handlers"
	"github.com/tally/tally/internal/config"
)

// mistakenSettings names the settings that an error from starting the server blames, if any.
func mistakenSettings(err error) []string {
	if socket, ok := errors.AsType[*net.OpError](err); ok && socket.Op == "listen" {
		return slices.DeleteFunc([]string{"TALLY_BIND", "TALLY_METRICS_PORT"}, func(name string) bool { return os.Getenv(name) == "" })
	}
	return slices.DeleteFunc(config.Names(), func(name string) bool { return !strings.Contains("\n"+err.Error(), "\n"+name+": ") })
}

// explainOnVercel stands in for a server that a mistake kept from starting. If Tally exited,
// Vercel would show only that a function has crashed. On any other host it returns the mistake.
func explainOnVercel(ctx context.Context, mistake error) error {
	mistaken := mistakenSettings(mistake)
	ignored := slices.DeleteFunc(config.Names(), func(name string) bool {
		return name == "PORT" || (name == "TALLY_BIND" && !slices.Contains(mistaken, name))
	})
	cfg, err := loadConfig(ignored...)
	if err != nil || !cfg.OnVercel || len(mistaken) == 0 {
		return mistake
	}
	socket, err := listen(cfg.Bind, cfg.Port, "PORT")
	if err != nil {
		return mistake
	}
	service := handlers.HTTPServer{Config: cfg, Log: newLog(cfg), Mistaken: mistaken}
	service.Log.Error("a setting has a mistake, so every route but / answers 503", "error", mistake)
	return answer(ctx, socket, service)
}
