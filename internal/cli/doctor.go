package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/internal/doctor"
	"github.com/tally/tally/store"
)

func newDoctor() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check the settings, Redis and your site, and say what to fix.",
		Args:  takes(0),
		RunE:  runs(runDoctor),
	}
}

func runDoctor(ctx context.Context) error {
	findings := examine(ctx)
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

// examine goes as far as the settings allow.
func examine(ctx context.Context) []doctor.Finding {
	env, err := config.Environment(".env")
	if err != nil {
		return doctor.Mistakes(err)
	}
	cfg, findings := doctor.Settings(env)
	if cfg == nil {
		return findings
	}
	connect, err := connector(cfg)
	if err != nil {
		return append(findings, doctor.Mistakes(err)...)
	}
	var st *store.Store
	if connect != nil {
		st = store.New(connect, storeOptions(cfg, slog.New(slog.DiscardHandler))) // the findings say what the log would
		defer st.Close()
	}
	return append(findings, doctor.Examine(ctx, cfg, st)...)
}
