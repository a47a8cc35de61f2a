//go:build !linux

package testdevice

import "os/exec"

func endWithParent(*exec.Cmd) {}
