package sqltest

import (
	"os"
	"os/exec"
	"syscall"
)

// confine takes root's rights from a server, and ends it with the tests even if they panic.
func confine(process *exec.Cmd) {
	process.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	if os.Geteuid() == 0 {
		process.SysProcAttr.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
	}
}
