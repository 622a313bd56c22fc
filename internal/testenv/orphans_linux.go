package testenv

import (
	"os/exec"
	"syscall"
)

// endWithTests leaves no server behind when a test panics or times out, and so skips the cleanups.
func endWithTests(process *exec.Cmd) {
	process.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
