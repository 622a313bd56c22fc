package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

// A failure is an error from a command's work. Any other is a mistake in how it was typed.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// runs makes work a command's RunE.
func runs(work func(context.Context) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, _ []string) error {
		if err := work(cmd.Context()); err != nil {
			return failure{err}
		}
		return nil
	}
}

// takes fills in a command's arguments, of which the first few are required.
func takes(required int, into ...*string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < required {
			return missingArguments(cmd)
		}
		if len(args) > len(into) {
			return fmt.Errorf("unexpected argument %q", args[len(into)])
		}
		for i, arg := range args {
			*into[i] = arg
		}
		return nil
	}
}

func missingArguments(cmd *cobra.Command) error {
	_, names, _ := strings.Cut(cmd.Use, " ")
	return fmt.Errorf("expected %s", names)
}
