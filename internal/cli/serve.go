package cli

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"os"
	"runtime/debug"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/tally/tally/handlers"
	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/internal/counting"
	"github.com/tally/tally/internal/doctor"
	"github.com/tally/tally/internal/metrics"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/conn"
)

// memoryLimit makes the garbage collector work harder before a flood of requests outgrows the smallest machines.
const memoryLimit = 60 << 20

func newServe() *cobra.Command {
	return &cobra.Command{
		Use:   "serve",
		Short: "Serve from the configured Redis (the default).",
		Args:  takes(0),
		RunE:  runs(runServe),
	}
}

func runServe(ctx context.Context) error {
	if err := serveAsConfigured(ctx); err != nil {
		return explainOnVercel(ctx, err)
	}
	return nil
}

func serveAsConfigured(ctx context.Context) error {
	cfg, err := loadConfig()
	if err != nil {
		return err
	}
	connect, err := connector(cfg)
	if err != nil {
		return err
	}
	socket, err := listen(cfg.Bind, cfg.Port, "PORT")
	if err != nil {
		return err
	}
	defer socket.Close()
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(memoryLimit)
	}
	return serve(ctx, socket, cfg, connect)
}

// serve runs until ctx ends. A nil connector means that no Redis is set, and routes that need one answer 503.
func serve(ctx context.Context, socket *net.TCPListener, cfg *config.Config, connect *conn.Connector) error {
	service := handlers.HTTPServer{Config: cfg, Log: newLog(cfg)}
	options := storeOptions(cfg, service.Log)
	options.OnAlarm = func(site string, alarm store.Alarm) {
		finding, level := doctor.OfAlarm(cfg, site, alarm), slog.LevelError
		if finding.Level == doctor.Warning {
			level = slog.LevelWarn
		}
		service.Log.Log(ctx, level, finding.Text, "fix", finding.Fix)
	}
	if cfg.MetricsPort != 0 {
		metricsSocket, err := listen(cfg.Bind, cfg.MetricsPort, "TALLY_METRICS_PORT")
		if err != nil {
			return err
		}
		defer metricsSocket.Close()
		service.Metrics = metrics.New()
		options.OnSend = service.Metrics.Command
		go service.Metrics.Serve(metricsSocket)
	}
	if connect == nil {
		service.Log.Warn("no Redis is set, so every count answers 503: set REDIS_URL, or try `tally local`")
	} else {
		st, stopArchive := openArchivedStore(&service, connect, options)
		defer st.Close()
		defer st.PayBill(context.WithoutCancel(ctx))
		defer stopArchive()
		service.Store, service.Counter = st, counting.New(cfg, st, time.Now)
		service.Counter.OnConcentrated(func() { service.Log.Warn(doctor.FewAddresses.Text, "fix", doctor.FewAddresses.Fix) })
		if service.Metrics != nil {
			service.Metrics.ShowUncounted(st, cfg.Sites.Names())
		}
	}
	return answer(ctx, socket, service)
}

func answer(ctx context.Context, socket *net.TCPListener, service handlers.HTTPServer) error {
	service.Log.Info("listening", "url", "http://"+socket.Addr().String(), "version", version())
	return service.Serve(ctx, socket)
}

func listen(host string, port int, setting string) (*net.TCPListener, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort(host, strconv.Itoa(port)))
	if err != nil {
		return nil, fmt.Errorf("%w: choose another %s or TALLY_BIND", err, setting)
	}
	return listener.(*net.TCPListener), nil
}
