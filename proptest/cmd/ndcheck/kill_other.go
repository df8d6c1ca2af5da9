//go:build !unix

package main

import "os/exec"

// killWithChildren leaves the default: without process groups, only the command itself is killed.
func killWithChildren(*exec.Cmd) {}
