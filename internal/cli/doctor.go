package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/internal/doctor"
	"github.com/tally/tally/internal/site"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/conn"
	"github.com/tally/tally/store/embedded"
)

type doctorCommand struct{ Local bool }

func newDoctor() *cobra.Command {
	var c doctorCommand
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check the settings, Redis and your site, and say what to fix.",
		Args:  takes(0),
		RunE:  runs(c.Run),
	}
	cmd.Flags().BoolVar(&c.Local, "local", false, localUsage)
	return cmd
}

func (c *doctorCommand) Run(ctx context.Context) error {
	findings := c.examine(ctx)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, f := range findings {
		fmt.Fprintf(table, "%s\t%s\t%s\n", f.Level, f.Subject, f.Text)
		if f.Fix != "" {
			fmt.Fprintf(table, "\t\tfix: %s\n", f.Fix)
		}
	}
	if err := table.Flush(); err != nil {
		return err
	}
	if slices.ContainsFunc(findings, func(f doctor.Finding) bool { return f.Level == doctor.Fault }) {
		return errors.New("fix each fault, then run tally doctor again")
	}
	return nil
}

// examine runs every check that the settings allow: if they cannot be read, only they are reported on.
func (c *doctorCommand) examine(ctx context.Context) []doctor.Finding {
	env, err := config.Environment(".env")
	if err != nil {
		return doctor.Mistakes(err)
	}
	if c.Local {
		maps.DeleteFunc(env, func(name, _ string) bool { return slices.Contains(config.StoreSettings, name) })
	}
	cfg, findings := doctor.Settings(env)
	if cfg == nil {
		return findings
	}
	if c.Local {
		return append(findings, examineLocal(ctx, cfg)...)
	}
	connect, err := connector(cfg)
	if err != nil {
		return append(findings, doctor.Mistakes(err)...)
	}
	return append(findings, examineStore(ctx, cfg, connect)...)
}

func examineLocal(ctx context.Context, cfg *config.Config) []doctor.Finding {
	fault := func(err error, fix string) []doctor.Finding {
		return []doctor.Finding{{Subject: "data", Level: doctor.Fault, Text: err.Error(), Fix: fix}}
	}
	engine, err := embedded.Reach(cfg.DataDir)
	if err != nil {
		return fault(err, "mend what the error names, or set TALLY_DATA_DIR to another folder")
	}
	defer engine.Close()
	if err := engine.Save(); errors.Is(err, embedded.ErrCannotSave) {
		return fault(err, embedded.SaveFix)
	} else if err != nil {
		return fault(err, "restart `tally local`")
	}
	saved := doctor.Finding{Subject: "data", Level: doctor.OK, Text: "the local data was saved in " + cfg.DataDir}
	cfg.Sample = new(site.Site) // as in `tally local`, so that the checks of a Redis server are skipped
	return append([]doctor.Finding{saved}, examineStore(ctx, cfg, conn.ToDialer(engine.Dial))...)
}

// examineStore takes a nil connector to mean that no Redis is set.
func examineStore(ctx context.Context, cfg *config.Config, connect *conn.Connector) []doctor.Finding {
	var st *store.Store
	if connect != nil {
		st = store.New(connect, storeOptions(cfg, slog.New(slog.DiscardHandler))) // the findings say what the log would
		defer st.Close()
	}
	return doctor.Examine(ctx, cfg, st)
}
