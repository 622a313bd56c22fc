//go:build !linux

package testenv

import "os/exec"

func endWithTests(*exec.Cmd) {}
