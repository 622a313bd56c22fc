package testenv

import (
	"flag"
	"os"
	"testing"
)

func isCI() bool { return os.Getenv("CI") == "true" }

// OnlyInCI keeps a plain `go test ./...` quick and offline. It skips a test that
// drives a browser, installs from npm or is slow, unless CI=true or -run has asked for it.
func OnlyInCI(t testing.TB) {
	t.Helper()
	if !isCI() && flag.Lookup("test.run").Value.String() == "" {
		t.Skip("runs with CI=true, or when -run names it")
	}
}
