package cli

import (
	"context"
	"errors"
	"net/url"

	"github.com/spf13/cobra"

	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/internal/site"
	"github.com/tally/tally/store/conn"
	"github.com/tally/tally/store/embedded"
)

func newLocal() *cobra.Command {
	return &cobra.Command{
		Use:   "local",
		Short: "Serve on this machine only, with no Redis to install.",
		Args:  takes(0),
		RunE:  runs(runLocal),
	}
}

func runLocal(ctx context.Context) error {
	cfg, err := loadConfig(config.StoreSettings...)
	if err != nil {
		return err
	}
	cfg.Bind = "127.0.0.1"
	socket, err := listen(cfg.Bind, cfg.Port, "PORT")
	if err != nil {
		return err
	}
	if cfg.Sample, err = site.New(site.DefaultName, nil, &url.URL{Scheme: "http", Host: socket.Addr().String()}); err != nil {
		return err
	}
	engine, err := embedded.Open(cfg.DataDir)
	if err != nil {
		return err
	}
	closeDoor, err := engine.OpenDoor() // for the commands that take --local
	if err != nil {
		return errors.Join(err, engine.Close())
	}
	newLog(cfg).Info("keeping data on this machine", "folder", cfg.DataDir)
	_ = engine.Save() // so that a bad folder refuses even the first view; the engine logs why
	err = serve(ctx, socket, cfg, conn.ToDialer(engine.Dial))
	return errors.Join(err, closeDoor(), engine.Close())
}
