//go:build unix

package main

import (
	"os/exec"
	"syscall"
)

// killWithChildren gives the command a process group of its own, so that a
// driver behind "go run" or a shell script does not outlive a kill.
func killWithChildren(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
