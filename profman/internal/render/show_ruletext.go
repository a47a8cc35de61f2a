package render

import (
	"fmt"
	"strings"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/listing"
)

// RuleText is the summary of a rule file.
type RuleText struct {
	File string     `json:"file"`
	Kind input.Kind `json:"kind"`
	*listing.RuleSummary
}

// Print writes the summary for a person.
func (s RuleText) Print(out *cmdline.Printer) error {
	out.Printf("%s\n", cmdline.Heading(s.File))
	out.Printf("  Rules for %s and %s\n", cmdline.Plural(s.Methods, "method"), cmdline.Plural(s.Classes, "class", "classes"))
	if s.Wildcards > 0 {
		out.Printf("  %s with wildcards, each counted as one\n", cmdline.Plural(s.Wildcards, "rule"))
	}
	if s.Repeats > 0 {
		out.Printf("  %s for the same as an earlier one\n", cmdline.Plural(s.Repeats, "more rule"))
	}
	if s.NotForGradle > 0 {
		out.Printf("  %s that Gradle refuses or drops; \"profman tidy -w\" mends that\n", cmdline.Caution(cmdline.Plural(s.NotForGradle, "line")))
	}
	if s.Methods > 0 {
		s.printFlags(out)
	}
	largestPackages(out, s.Packages)
	return out.Flush()
}

func (s RuleText) printFlags(out *cmdline.Printer) {
	out.Printf("\n%s\n", cmdline.Heading("Flags (H is hot, S ran during start-up, P ran after it)"))
	rows := [][]any{{"Methods", "Flags"}}
	for _, f := range s.Flags {
		rows = append(rows, []any{cmdline.Count(f.Methods), f.Flags})
	}
	out.Table("  ", rows)

	out.Printf("\n%s\n", cmdline.Heading("Methods whose flags get them compiled"))
	rows = [][]any{{"Methods", "Share", "Needs", "On"}}
	for _, c := range s.Compiled {
		rows = append(rows, []any{cmdline.Count(c.Methods), fmt.Sprintf("%d%%", 100*c.Methods/s.Methods),
			strings.Join(strings.Split(c.Flags, ""), " or "), android.Span(c.FirstAPI, c.LastAPI)})
	}
	out.Table("  ", rows)
	if s.StartupOnly > 0 {
		out.Printf("  Low-RAM phones, and those whose ART has not been updated, also need H.\n")
		out.Printf("  \"profman tidy -w --hot\" adds it to %s.\n", cmdline.Plural(s.StartupOnly, "start-up method"))
	}
}
