//go:build !linux

package sqltest

import "os/exec"

func confine(*exec.Cmd) {}
