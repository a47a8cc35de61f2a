package render

import (
	"fmt"
	"slices"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/libprofile/analysis/migrate"
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/convert"
)

// Migrated is what migrate says. docs/migrate.md has its JSON.
type Migrated struct {
	Written
	*migrate.Result
	LeftOut []convert.Loss `json:"left_out"`
}

var lossReasons = []struct {
	migrate.Reason
	text string
}{
	{migrate.NotForOld, "entries that are not for the old build"},
	{migrate.Removed, "not in the new build"},
	{migrate.Inlined, "inlined into their callers in the new build"},
	{migrate.Changed, "with a generated name, and code that the new build does not have"},
	{migrate.Ambiguous, "with a generated name, and code that other code shares"},
	{migrate.SiteMoved, "inline caches whose call is gone, or cannot be told from another"},
	{migrate.TypeLost, "inline caches with a receiver class that was lost"},
}

// Print writes the result for a person. all lists every loss.
func (r Migrated) Print(out *cmdline.Printer, all bool) error {
	out.Printf("Carried over %s of %s, %s of %s", cmdline.Count(r.Methods.Kept), cmdline.Plural(r.Methods.Total, "method"),
		cmdline.Count(r.Classes.Kept), cmdline.Plural(r.Classes.Total, "class", "classes"))
	if r.Caches.Total > 0 {
		out.Printf(", %s of %s", cmdline.Count(r.Caches.Kept), cmdline.Plural(r.Caches.Total, "inline cache"))
	}
	if r.NoPreload.Total > 0 {
		out.Printf(", %s of %s not to preload", cmdline.Count(r.NoPreload.Kept), cmdline.Plural(r.NoPreload.Total, "class", "classes"))
	}
	if r.Renamed > 0 {
		out.Printf("; %s found by their code under another name", cmdline.Count(r.Renamed))
	}
	out.Printf("\n")
	if r.Approximate > 0 {
		out.Printf("Edited or rearranged, and given to all the code that may have taken their place: %s\n", cmdline.Count(r.Approximate))
	}
	for _, reason := range lossReasons {
		lost := slices.DeleteFunc(slices.Clone(r.Lost), func(l migrate.Loss) bool { return l.Reason != reason.Reason })
		if len(lost) == 0 {
			continue
		}
		out.Printf("%s\n", cmdline.Caution(fmt.Sprintf("Lost, %s: %s", reason.text, cmdline.Count(len(lost)))))
		const most = 10
		for i, loss := range lost {
			if i == most && !all {
				out.Printf("  and %s more (--all lists them)\n", cmdline.Count(len(lost)-most))
				break
			}
			if out.Printf("  %s", loss.Name); loss.PC != nil {
				out.Printf(" at dex pc %d", *loss.PC)
			} else if loss.Kind == migrate.LostNoPreload {
				out.Printf(" (not to preload)")
			}
			out.Printf("\n")
		}
	}
	if r.NeedsMappings {
		out.Printf("%s the builds are obfuscated differently, so only unchanged code was placed; give both --from-mapping and --to-mapping\n", cmdline.Caution("Note:"))
	}
	r.Written.Print(out, "for "+android.Readers(r.Format))
	Losses(out, r.Format, r.LeftOut, true)
	return out.Flush()
}
