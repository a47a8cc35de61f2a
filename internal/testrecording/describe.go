package testrecording

import (
	"fmt"
	"strings"

	"github.com/artprof/artprof/libprofile/recording"
)

// Describe spells out the processes of a recording, a fact to a line.
func Describe(r *recording.Recording) string {
	var b strings.Builder
	tiers := func(work recording.ByTier) (text string) {
		for tier, w := range work {
			if w.Events > 0 {
				text += fmt.Sprintf(" %v=%d", recording.Tier(tier), w.Events)
			}
		}
		return text
	}
	when := func(holds bool, text string) string { return map[bool]string{true: text}[holds] }
	for _, p := range r.Processes {
		fmt.Fprintf(&b, "%d %s%s%s\n", p.PID, p.Name, when(p.Other.Events > 0, fmt.Sprint(" other=", p.Other.Events)), tiers(p.Unnamed))
		for _, f := range p.Compiled {
			fmt.Fprintf(&b, "  %s %s %s\n", f.Location, f.Filter, f.Reason)
		}
		for _, c := range p.Classes {
			fmt.Fprintf(&b, "  %s\n", c.Descriptor)
		}
		for _, m := range p.Methods {
			fmt.Fprintf(&b, "  %s%s->%s%s%s%s%s%s\n", m.Flags, m.Class, m.Name, m.Proto,
				when(m.CodeOffset > 0, fmt.Sprintf(" at %#x", m.CodeOffset)), when(m.OffsetIsHint, "?"), when(m.Platform, " platform"), tiers(m.Work))
		}
	}
	return b.String()
}
