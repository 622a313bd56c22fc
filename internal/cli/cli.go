// Package cli is Tally's command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/store"
)

type commands struct {
	Serve   serveCommand   `cmd:"" default:"1" help:"Serve from the configured Redis (the default)."`
	Local   localCommand   `cmd:"" help:"Serve on this machine only, with no Redis to install."`
	Import  importCommand  `cmd:"" help:"Take counts from another tool."`
	Export  exportCommand  `cmd:"" help:"Write a backup of every site to standard output."`
	Restore restoreCommand `cmd:"" help:"Bring a backup back."`
	Doctor  doctorCommand  `cmd:"" help:"Check the settings, Redis and your site, and say what to fix."`
	Top     topCommand     `cmd:"" help:"Print the most popular pages."`
	Set     setCommand     `cmd:"" help:"Set a page's or the site's figures."`
	Merge   mergeCommand   `cmd:"" help:"Move a renamed page, or a folder, into its new name."`
	Hide    hideCommand    `cmd:"" help:"Keep pages out of public rankings."`
	Delete  deleteCommand  `cmd:"" help:"Drop a page and its counts."`
	Version versionCommand `cmd:"" help:"Print the version."`
}

// Main runs the command that args name and returns the exit status.
func Main(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once

	parser := kong.Must(&commands{},
		kong.Name("tally"),
		kong.Description("View counts, reactions and popular posts for blogs. Settings come from the environment or .env."),
		kong.BindTo(store.ForOwner(ctx), (*context.Context)(nil)),
	)
	command, err := parser.Parse(args)
	if err != nil {
		fmt.Fprintf(os.Stderr, "tally: %v\nSee tally --help.\n", err)
		return 2
	}
	if err := command.Run(); err != nil {
		fmt.Fprintln(os.Stderr, "tally:", err)
		if errors.Is(err, store.ErrUnavailable) {
			_, fix := store.Explain(err)
			fmt.Fprintln(os.Stderr, "fix:", fix)
		}
		return 1
	}
	return 0
}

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
