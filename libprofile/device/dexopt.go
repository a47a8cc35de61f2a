package device

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/artprof/artprof/internal/textfile"
)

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
