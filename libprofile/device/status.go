package device

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/artprof/artprof/internal/textfile"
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

// ParseStatus reads the output of "pm art dump", "dumpsys package dexopt" or
// "dumpsys package PACKAGE". pkg may be "" if the text is about one app.
func ParseStatus(text, pkg string) (*Status, error) { return parseStatus(text, pkg, false) }

// parseStatus is told whether the device is known to report an empty profile as "verify".
func parseStatus(text, pkg string, honest bool) (*Status, error) {
	if strings.Contains(text, "\x1b") {
		return nil, errors.New("it holds a terminal's colour codes; save it without them")
	}
	apps := parseDexopt(text)
	names := slices.Sorted(maps.Keys(apps))
	switch {
	case len(names) == 0:
		return nil, errors.New(`no compiler state in it: want lines such as "[com.example.app]", "path: ..." and "arm64: [status=verify] [reason=install]"`)
	case pkg == "" && len(names) > 1:
		return nil, fmt.Errorf("it describes %d apps, such as %s and %s; name one", len(names), names[0], names[1])
	case pkg == "":
		pkg = names[0]
	case apps[pkg] == nil:
		return nil, fmt.Errorf("it has no compiler state for %s", pkg)
	}
	s := &Status{Package: pkg, Code: apps[pkg], Bans: []string{}}
	// Before Android 14, nothing marks the primary instruction set.
	marked := slices.ContainsFunc(s.Code, func(c Code) bool { return c.Primary })
	for i, c := range s.Code {
		s.Code[i].Primary = c.Primary || !marked && c.ISA == s.Code[0].ISA
		s.Code[i].Verdict = verdictOf(c, honest || marked)
	}
	s.Verdict = s.Main().Verdict
	for _, c := range s.Code {
		if c.Primary && c.Verdict.Compiled() != s.Main().Verdict.Compiled() && !strings.HasPrefix(path.Base(c.APK), "split_config.") {
			s.Verdict = Partly
		}
	}
	return s, nil
}

// parseDexopt returns the states in text by package. It goes by neither
// indentation nor the kind of space, which pasting changes.
func parseDexopt(text string) map[string][]Code {
	apps := map[string][]Code{}
	var pkg, apk string
	for _, line := range textfile.Lines(text) {
		line = strings.Join(strings.Fields(line), " ")
		isa, fields, _ := strings.Cut(line, ":")
		switch name := strings.Trim(line, "[]"); {
		case line == "["+name+"]" && CheckPackage(name) == nil:
			pkg, apk = name, ""
		case isa == "path":
			apk = strings.TrimSpace(fields)
		case strings.HasPrefix(line, "known secondary dex files"):
			pkg = ""
		case pkg == "" || apk == "":
		case strings.HasPrefix(strings.TrimSpace(fields), "[status="):
			c := Code{APK: apk, ISA: isa, Filter: bracketed(fields, "status"), Reason: bracketed(fields, "reason"), Primary: strings.Contains(fields, "[primary-abi]")}
			apps[pkg] = append(apps[pkg], c)
		}
	}
	return apps
}

// bracketed returns the value in "[key=value]".
func bracketed(fields, key string) string {
	_, rest, _ := strings.Cut(fields, "["+key+"=")
	value, _, _ := strings.Cut(rest, "]")
	return value
}

func verdictOf(c Code, honest bool) Verdict {
	switch c.Filter {
	case filterProfile, "space-profile", "everything-profile":
		if c.Reason == "install" && !honest {
			return Unproven
		}
		return WithProfile
	case "speed", "space", "everything":
		return Whole
	case filterVerify, "quicken", "extract", "assume-verified", "run-from-apk", "run-from-apk-fallback", "run-from-vdex-fallback":
		return Uncompiled
	}
	return Unknown
}

// compile has the device compile an app afresh with a filter.
func (d *Device) compile(ctx context.Context, pkg, filter string) error {
	return d.expect(ctx, "Success", "cmd", "package", "compile", "-f", "-m", filter, pkg)
}
