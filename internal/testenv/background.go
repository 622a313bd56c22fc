package testenv

import (
	"os/exec"
	"testing"
)

// Background starts a process that lives no longer than its test.
func Background(t testing.TB, process *exec.Cmd) {
	t.Helper()
	endWithTests(process)
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = process.Process.Kill() // it may have exited already
		_ = process.Wait()
	})
}
