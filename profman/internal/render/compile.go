package render

import (
	"slices"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/libprofile/analysis/stale"
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/convert"
)

// Compiled is what compile says. docs/commands.md has its JSON.
type Compiled struct {
	Written
	Meta        string         `json:"meta,omitempty"`
	Rules       stale.Counts   `json:"rules"`
	UsedMapping bool           `json:"used_mapping"`
	Losses      []convert.Loss `json:"lost"`
	// ForDevice is set if the format is one Android version's, and not what apps ship.
	ForDevice bool `json:"-"`
}

func printRuleCounts(out *cmdline.Printer, counts stale.Counts, usedMapping bool) {
	how := ""
	if usedMapping {
		how = ", through the mapping"
	}
	out.Printf("Matched %s of %s%s\n", cmdline.Count(counts.Matched), cmdline.Plural(counts.Total, "rule"), how)
	rows := [][]any{
		{cmdline.Count(counts.Inlined), "for code that R8 inlined"},
		{cmdline.Count(counts.Synthetic), "for lambdas and other generated code, which each build names afresh"},
		{cmdline.Count(counts.Arrays), "for arrays and primitive types, which Gradle skips too"},
		{cmdline.Count(counts.Unmatched - counts.Arrays), `for code that the app lacks ("profman check --rules" lists them)`},
	}
	out.Table("  ", slices.DeleteFunc(rows, func(row []any) bool { return row[0] == cmdline.Count(0) }))
}

// Print writes the result for a person.
func (c *Compiled) Print(out *cmdline.Printer) error {
	printRuleCounts(out, c.Rules, c.UsedMapping)
	if c.ForDevice {
		c.Written.Print(out, "for "+android.Readers(c.Format))
	} else {
		c.Written.Print(out, "as apps ship it")
	}
	if c.Meta != "" {
		out.Printf("Wrote %s\n", c.Meta)
	}
	Losses(out, c.Format, c.Losses, true)
	return out.Flush()
}
