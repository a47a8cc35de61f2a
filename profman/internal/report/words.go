package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/analysis/check"
	"github.com/artprof/artprof/libprofile/analysis/coverage"
)

// Verdict returns the one thing to know about an app, and what to do about it.
func Verdict(result *check.Result, c *coverage.Coverage) (headline, advice string) {
	switch {
	case c.Verdict == coverage.Nothing && inDoubt(result):
		return "Nothing is compiled ahead of time", "The app has no profile that a device would use, so all its code starts out interpreted. The findings say why."
	case c.Verdict == coverage.Nothing && len(result.Devices) == 0:
		return "Nothing is compiled ahead of time", "A dex file by itself holds no profile. Give the APK or the app bundle to see what its profile does."
	case c.Verdict == coverage.Nothing:
		return "Nothing is compiled ahead of time", "On the latest version in the table, all code starts out interpreted. The table says why."
	case c.Verdict == coverage.LibrariesOnly:
		amount := "Next to none"
		if c.Own.CompiledBytes == 0 {
			amount = "None"
		}
		return "The profile covers only libraries", amount + " of the app's own code is compiled ahead of time, so it runs interpreted until the JIT gets to it. " +
			"Libraries bring rules for themselves; record a baseline profile to cover the rest."
	case inDoubt(result):
		return "The profile may not take effect",
			strings.TrimSpace("The findings say why. These figures are for the part of it that fits this build, on a device that accepts it. " + Hint(c))
	case Hint(c) != "":
		return fmt.Sprintf("The profile compiles %s of the code", Percent(c.Total)), Hint(c)
	}
	return fmt.Sprintf("The profile compiles %s of the app's own code", Percent(c.Own)),
		"A profile needs only what runs at startup and in common use. Look below for such code that is not compiled."
}

// Hint says how to tell the app's own code from its libraries, or is "" if that is known.
func Hint(c *coverage.Coverage) string {
	switch c.Verdict {
	case coverage.NeedsMapping:
		return "The app is obfuscated, so its own code cannot be told from its libraries. Pass this build's mapping.txt with --mapping to see which is covered."
	case coverage.NoOwnCode:
		return "No package was recognised as the app's own. Name them with --own."
	}
	return ""
}

// inDoubt reports whether any finding is about the profile, and not the rules or a goal.
func inDoubt(result *check.Result) bool {
	return slices.ContainsFunc(result.Findings, func(f check.Finding) bool { return f.Code.AboutProfile() })
}

func ownRule(c *coverage.Coverage) string {
	if len(c.OwnPackages) == 0 {
		return "Own code is whatever is not a well-known library; --own changes that."
	}
	return "Own code is " + strings.Join(c.OwnPackages, ", ") + " and below; --own changes that."
}

// Percent spells the compiled share of some code. It never rounds to none or to all.
func Percent(a coverage.Amount) string {
	switch {
	case a.CompiledBytes == 0:
		return "0%"
	case a.CompiledBytes == a.Bytes:
		return "100%"
	case a.Share() < 0.01:
		return "<1%"
	}
	return fmt.Sprintf("%.0f%%", min(math.Round(100*a.Share()), 99))
}

// Size spells a number of bytes.
func Size(bytes int) string {
	switch {
	case bytes < 1000:
		return fmt.Sprintf("%d B", bytes)
	case bytes < 999_950:
		return fmt.Sprintf("%.1f kB", math.Round(float64(bytes)/1e2)/10)
	}
	return fmt.Sprintf("%.1f MB", math.Round(float64(bytes)/1e5)/10)
}
