package render

import (
	"maps"
	"slices"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/libprofile/rules"
	"github.com/artprof/artprof/libprofile/tidy"
)

// Tidy says what changed in each file or, for a dry run, what would.
func Tidy(out *cmdline.Printer, results []*tidy.Result, dryRun bool) error {
	for _, r := range results {
		size := cmdline.Plural(r.Rules, "rule")
		switch {
		case !r.Changed:
			out.Printf("%s is tidy: %s.\n", r.Name, size)
		case dryRun:
			out.Printf("%s is not tidy. \"profman tidy -w\" would leave %s, with these changes:\n", r.Name, size)
		default:
			out.Printf("Tidied %s to %s:\n", r.Name, size)
		}
		tidyChanges(out, r)
		if r.Spared > 0 {
			out.Printf("  %s kept for code that R8 or D8 inlined or named afresh, which the next build may need\n", cmdline.Plural(r.Spared, "rule"))
		}
		for _, name := range r.Unused {
			out.Printf("  %s no rule is in %s\n", cmdline.Caution("Note:"), name)
		}
		if r.Recoded != "" && dryRun {
			out.Printf("  %s Gradle cannot read %s; \"profman tidy -w\" saves the file as plain UTF-8\n", cmdline.Caution("Note:"), r.Recoded)
		} else if r.Recoded != "" {
			out.Printf("  written as plain UTF-8, since Gradle cannot read %s\n", r.Recoded)
		}
	}
	return out.Flush()
}

func tidyChanges(out *cmdline.Printer, r *tidy.Result) {
	for _, fault := range slices.Sorted(maps.Keys(r.Mended)) {
		verb := "mended"
		if fault == rules.NotAClass {
			verb = "dropped"
		}
		out.Printf("  %s %s that had %s\n", cmdline.Plural(r.Mended[fault], "line"), verb, fault.Noun())
	}
	for _, change := range []struct {
		rules int
		what  string
	}{
		{r.Renamed, "given original names"},
		{r.Filtered, "dropped by package"},
		{r.Pruned, "dropped as dead"},
		{r.Respelled, "given this build's Kotlin variant suffix"},
		{r.Heated, "given H"},
		{r.Joined, "joined with an earlier one"},
		{r.Moved, "moved into the Gradle plugin's order"},
	} {
		if change.rules > 0 {
			out.Printf("  %s %s\n", cmdline.Plural(change.rules, "rule"), change.what)
		}
	}
}
