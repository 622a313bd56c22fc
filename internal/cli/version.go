package cli

import (
	"context"
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// release is set by the linker, for builds in which Go cannot see the tag.
var release string

func newVersion() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version.",
		Args:  takes(0),
		RunE:  runs(runVersion),
	}
}

func runVersion(context.Context) error {
	_, err := fmt.Println("tally", version())
	return err
}

// version is the release, or else the tag or commit that Go recorded in the binary.
func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main.Version
	}
	return "(unknown)"
}
