package render

import (
	"fmt"
	"strings"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/libprofile/aggregate"
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/convert"
)

// Merged is what merge says. docs/diff-merge.md has its JSON.
type Merged struct {
	Written
	Inputs  map[codec.Version]int `json:"inputs"` // by format
	Empty   int                   `json:"empty"`
	Skipped aggregate.Sample      `json:"skipped"`
	Ignored aggregate.Sample      `json:"ignored"`
	Rare    aggregate.Rare        `json:"below_min_share"`
	Losses  []convert.Loss        `json:"lost"`

	minShare aggregate.Share
	haveApp  bool
}

// NewMerged describes the result of a merge with these options.
func NewMerged(r *aggregate.Result, o aggregate.Options) *Merged {
	return &Merged{Written{o.Output, r.Format, Counts(r.Counts)}, r.Inputs, r.Empty, r.Skipped, r.Ignored, r.Rare, r.Losses, o.MinShare, o.Target.App != nil}
}

// Print writes the result for a person.
func (m *Merged) Print(out *cmdline.Printer) error {
	total, formats := 0, []string{}
	for _, v := range append(codec.Versions(), aggregate.RuleText) {
		if n := m.Inputs[v]; n > 0 {
			total, formats = total+n, append(formats, fmt.Sprintf("%s in format %s", cmdline.Count(n), v))
		}
	}
	out.Printf("Merged %s", cmdline.Plural(total, "input"))
	if len(formats) > 1 {
		out.Printf(": %s", strings.Join(formats, ", "))
	}
	if m.Empty > 0 {
		out.Printf("; %s more held nothing", cmdline.Count(m.Empty))
	}
	out.Printf("\n")
	printSample(out, m.Ignored, "Ignored "+cmdline.Plural(m.Ignored.Count, "other file")+" in the folders:")
	printSample(out, m.Skipped, "Skipped "+cmdline.Plural(m.Skipped.Count, "bad input")+":")
	if m.minShare > 0 {
		out.Printf("Kept what at least %s of them saw: dropped %s, %s, and flags of %s\n", cmdline.Count(m.minShare.Of(total)),
			cmdline.Plural(m.Rare.Methods, "method"), cmdline.Plural(m.Rare.Classes, "class", "classes"), cmdline.Plural(m.Rare.Flags, "other method"))
	}
	if m.Format == aggregate.RuleText {
		out.Printf("Wrote %s: rules for %s\n", m.Output, m.Counts)
	} else {
		m.Written.Print(out, "for "+android.Readers(m.Format))
	}
	Losses(out, m.Format, m.Losses, m.haveApp)
	return out.Flush()
}

func printSample(out *cmdline.Printer, s aggregate.Sample, heading string) {
	const most = 5
	if s.Count == 0 {
		return
	}
	out.Printf("%s\n", cmdline.Caution(heading))
	for _, name := range s.First[:min(s.Count, most)] {
		out.Printf("  %s\n", name)
	}
	if s.Count > most {
		out.Printf("  and %s more\n", cmdline.Count(s.Count-most))
	}
}
