package cli

import (
	"fmt"
	"runtime/debug"
)

// release is set by the linker, for builds in which Go cannot see the tag.
var release string

type versionCommand struct{}

func (versionCommand) Run() error {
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
