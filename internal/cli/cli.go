// Package cli is Tally's command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/tally/tally/store/conn"
	"github.com/tally/tally/store/embedded"
)

// Main runs the command that args name and returns the exit status.
func Main(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once

	root := newRoot()
	root.SetArgs(args)
	cmd, err := root.ExecuteContextC(conn.ForOwner(ctx))
	if err == nil {
		return 0
	}
	fmt.Fprintln(os.Stderr, "tally:", strings.TrimSpace(err.Error()))
	if !errors.As(err, new(failure)) {
		fmt.Fprintf(os.Stderr, "See %s --help.\n", cmd.CommandPath())
		return 2
	}
	if errors.Is(err, conn.ErrUnavailable) || errors.Is(err, embedded.ErrCannotSave) {
		_, fix := conn.Explain(err)
		fmt.Fprintln(os.Stderr, "fix:", fix)
	}
	return 1
}

// newRoot sets none of cobra's templates, which would link text/template: see TestLinkerDropsUnusedMethods.
func newRoot() *cobra.Command {
	cobra.EnableCommandSorting = false
	cobra.MousetrapHelpText = "" // a double click on Windows serves too
	root := &cobra.Command{
		Use:               "tally",
		Long:              "View counts, reactions and popular posts for blogs. Settings come from the environment or .env.",
		RunE:              runs(runServe),
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	root.AddCommand(
		newServe(), newLocal(), newImport(), newExport(), newRestore(), newDoctor(),
		newTop(), newSet(), newMerge(), newHide(), newDelete(), newPrune(), newVersion(),
	)
	for _, cmd := range root.Commands() {
		cmd.Flags().SortFlags = false
	}
	return root
}
