package device

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/artprof/artprof/internal/term"
)

// ADB is the only way from this package to a device.
type ADB interface {
	// Run runs adb with args until it ends or ctx does. An exit code other
	// than 0 is an answer, and not an error.
	Run(ctx context.Context, args ...string) (Answer, error)
}

// Answer is what one run of adb printed, with LF for each line ending.
type Answer struct {
	Stdout, Stderr string
	ExitCode       int
}

func (a Answer) text() string { return strings.TrimSpace(a.Stdout + a.Stderr) }

// Program is an adb executable.
type Program struct {
	Path string
	Env  []string // nil for this process's environment
}

// FindADB returns the program that the variable ADB names, or else the adb on
// PATH, or else the one in the Android SDK.
func FindADB() (Program, error) {
	if named := os.Getenv("ADB"); named != "" {
		path, err := exec.LookPath(named)
		if err != nil {
			return Program{}, fail(NoADB, "the variable ADB names %s, which is not a program", named)
		}
		return Program{Path: path}, nil
	}
	places := []string{"adb"}
	for _, sdk := range sdkFolders() {
		places = append(places, filepath.Join(sdk, "platform-tools", "adb"))
	}
	for _, place := range places {
		if path, err := exec.LookPath(place); err == nil {
			return Program{Path: path}, nil
		}
	}
	return Program{}, fail(NoADB, "adb is neither on PATH nor in an Android SDK")
}

// sdkFolders returns the SDKs that the environment names, and then the places
// where Android Studio puts one on Linux, macOS and Windows.
func sdkFolders() (folders []string) {
	for _, place := range [][2]string{
		{"ANDROID_HOME", ""}, {"ANDROID_SDK_ROOT", ""},
		{"HOME", "Android/Sdk"}, {"HOME", "Library/Android/sdk"}, {"LOCALAPPDATA", "Android/Sdk"},
	} {
		if top := os.Getenv(place[0]); top != "" {
			folders = append(folders, filepath.Join(top, place[1]))
		}
	}
	return folders
}

// Run implements [ADB].
func (p Program) Run(ctx context.Context, args ...string) (Answer, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, p.Path, args...)
	cmd.Env, cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = p.Env, &stdout, &stderr, ownProcessGroup()
	cmd.WaitDelay = 5 * time.Second // a server that adb starts may keep the pipes open
	err := cmd.Run()
	if ctx.Err() != nil {
		return Answer{}, ctx.Err()
	}
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited && !errors.Is(err, exec.ErrWaitDelay) {
		return Answer{}, err
	}
	lf := strings.NewReplacer("\r\n", "\n")
	return Answer{lf.Replace(stdout.String()), lf.Replace(stderr.String()), cmd.ProcessState.ExitCode()}, nil
}

// Logged returns an ADB that writes each command and its answer to w. Of a
// long answer it writes both ends.
func Logged(adb ADB, w io.Writer) ADB { return logged{adb, w} }

type logged struct {
	adb ADB
	w   io.Writer
}

func (l logged) Run(ctx context.Context, args ...string) (Answer, error) {
	fmt.Fprintf(l.w, "$ adb %s\n", term.Safe(commandLine(args...)))
	answer, err := l.adb.Run(ctx, args...)
	const kept = 40
	var lines []string
	if text := answer.text(); text != "" {
		lines = strings.Split(text, "\n")
	}
	if cut := len(lines) - 2*kept; cut > 1 {
		lines = append(append(lines[:kept:kept], fmt.Sprintf("(%d more lines)", cut)), lines[kept+cut:]...)
	}
	if err != nil {
		lines = append(lines, "("+err.Error()+")")
	} else if answer.ExitCode != 0 {
		lines = append(lines, fmt.Sprintf("(exit code %d)", answer.ExitCode))
	}
	for _, line := range lines {
		fmt.Fprintf(l.w, "  %s\n", term.SafeLines(line))
	}
	return answer, err
}
