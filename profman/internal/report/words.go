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
	case c.Verdict == coverage.Nothing:
		return "Nothing is compiled ahead of time", "The profile holds no method that this version of Android compiles, so all code starts out interpreted."
	case c.Verdict == coverage.LibrariesOnly:
		amount := "Next to none"
		if c.Own.CompiledBytes == 0 {
			amount = "None"
		}
		return "The profile covers only libraries", amount + " of the app's own code is compiled ahead of time, so it runs interpreted until the JIT gets to it. " +
			"Libraries bring rules for themselves; record a baseline profile of the app's startup and main screens to cover the rest."
	case inDoubt(result):
		return "The profile may not take effect", "The findings say why. These figures are for the part of it that fits this build, on a device that accepts it."
	case c.Verdict == coverage.NeedsMapping:
		return fmt.Sprintf("The profile compiles %s of the code", Percent(c.Total)),
			"The app is obfuscated, so its own code cannot be told from its libraries. Pass this build's mapping.txt with --mapping to see which is covered."
	case c.Verdict == coverage.NoOwnCode:
		return fmt.Sprintf("The profile compiles %s of the code", Percent(c.Total)),
			"No package was recognised as the app's own. Name them with --own."
	}
	return fmt.Sprintf("The profile compiles %s of the app's own code", Percent(c.Own)),
		"A profile needs only what runs at startup and in common use. Look below for such code that is not compiled."
}

// inDoubt reports whether any finding is about the profile, and not the rules.
func inDoubt(result *check.Result) bool {
	return slices.ContainsFunc(result.Findings, func(f check.Finding) bool { return f.Code != check.FewRulesMatch })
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
		return fmt.Sprintf("%.1f kB", float64(bytes)/1e3)
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
}
