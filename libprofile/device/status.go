package device

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/android"
)

// The compiler filters that jobs ask for.
const (
	filterVerify  = "verify"
	filterProfile = "speed-profile"
)

// Verdict says whether an app runs compiled code.
type Verdict string

// The verdicts.
const (
	// WithProfile means that the methods in a profile are compiled.
	WithProfile Verdict = "profile"
	// Whole means that all methods are, so that a profile plays no part.
	Whole Verdict = "whole"
	// Uncompiled means that the app starts in the interpreter.
	Uncompiled Verdict = "uncompiled"
	// Partly means that some of the app's APKs are compiled and others are not.
	Partly Verdict = "partly"
	// Unproven is "speed-profile" from an install without a .dm, on an Android
	// that reports so even for an empty profile.
	Unproven Verdict = "unproven"
	// Unknown is a filter that this package does not know, or ART's "error".
	Unknown Verdict = "unknown"
)

// Compiled reports whether the app is known to run compiled code throughout.
func (v Verdict) Compiled() bool { return v == WithProfile || v == Whole }

// Code is the state of one APK for one instruction set.
type Code struct {
	APK     string  `json:"apk"` // its path on the device
	ISA     string  `json:"isa"`
	Filter  string  `json:"filter"`
	Reason  string  `json:"reason"`
	Verdict Verdict `json:"verdict"`
	// Primary is false for an instruction set that the app does not run in.
	Primary bool `json:"primary"`
}

// Status is the compiler's state for one app.
type Status struct {
	// Device is nil for a saved dump.
	Device  *Info   `json:"device,omitempty"`
	Package string  `json:"package"`
	Verdict Verdict `json:"verdict"`
	// Bans lists the manifest's attributes that keep ART from compiling the
	// app, as far as the device tells.
	Bans []string `json:"never_compiled"`
	// Code is never empty.
	Code []Code `json:"code"`
}

// Main returns the state of the base APK, in the instruction set that runs.
func (s *Status) Main() Code {
	return s.Code[max(0, slices.IndexFunc(s.Code, func(c Code) bool { return c.Primary }))]
}

// Status asks the device whether an app runs compiled code. It changes nothing.
func (d *Device) Status(ctx context.Context, pkg string) (*Status, error) {
	if _, err := d.paths(ctx, pkg); err != nil {
		return nil, err
	}
	status, err := d.compilerState(ctx, pkg)
	if err != nil {
		return nil, err
	}
	text, err := d.shell(ctx, "dumpsys", "package", pkg)
	flags := strings.Fields(valueOf(text, "flags=["))
	for _, ban := range [][2]string{{"DEBUGGABLE", "debuggable"}, {"VM_SAFE_MODE", "vmSafeMode"}} {
		if slices.Contains(flags, ban[0]) {
			status.Bans = append(status.Bans, ban[1])
		}
	}
	return status, err
}

func (d *Device) compilerState(ctx context.Context, pkg string) (*Status, error) {
	command := []string{"pm", "art", "dump", pkg}
	if d.API < android.FirstARTServiceAPI {
		// This ends with the app's part of "dumpsys package dexopt".
		command = []string{"dumpsys", "package", pkg}
	}
	text, err := d.shell(ctx, command...)
	if err != nil {
		return nil, err
	}
	status, err := parseStatus(text, pkg, d.API >= android.FirstHonestStatusAPI)
	if err != nil {
		return nil, unexpected(commandLine(command...), text)
	}
	status.Device = &d.Info
	return status, nil
}

// paths returns where an app's APKs are on the device.
func (d *Device) paths(ctx context.Context, pkg string) ([]string, error) {
	if err := CheckPackage(pkg); err != nil {
		return nil, err
	}
	text, err := d.shell(ctx, "pm", "path", pkg)
	switch paths := valuesOf(text, "package:"); {
	case err != nil || len(paths) > 0:
		return paths, err
	case text == "":
		return nil, fail(NotInstalled, "%s is not installed on %s", pkg, d.Serial)
	}
	return nil, unexpected("pm path", text)
}

// CheckPackage returns an error unless name can be an app's package.
func CheckPackage(name string) error {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	for part := range strings.SplitSeq(name, ".") {
		if part == "" || !strings.Contains(letters, part[:1]) || strings.Trim(part, letters+"0123456789_") != "" {
			return fmt.Errorf("%.100q is not a package name, such as com.example.app", name)
		}
	}
	return nil
}

// compile has the device compile an app afresh with a filter.
func (d *Device) compile(ctx context.Context, pkg, filter string) error {
	return d.expect(ctx, "Success", "cmd", "package", "compile", "-f", "-m", filter, pkg)
}
