package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/libprofile/analysis/diff"
)

// What fits on a screen or two.
const (
	mostChanges  = 40
	mostPackages = 20
	mostFlips    = 6
)

// diffVerdict is the result in one sentence.
func diffVerdict(r *diff.Result) string {
	switch r.Verdict {
	case diff.Identical:
		return "The files are identical."
	case diff.SameContent:
		return "Same content, different bytes."
	case diff.SameRules:
		return "Same rules, different dex."
	case diff.SameIndexes:
		return "Same indexes, different dex."
	case diff.Misfit:
		return "No change in content was found, but a profile that does not fit has no effect."
	}
	if comparedByIndex(r) && slices.ContainsFunc(r.Differences, func(d diff.Difference) bool { return d.Kind == diff.Checksum }) {
		return "Different dex, and different indexes" + spellTally(r.Totals) + "."
	}
	return "The content differs" + spellTally(r.Totals) + "."
}

func comparedByIndex(r *diff.Result) bool {
	return slices.ContainsFunc(r.Changes, func(c *diff.Change) bool { return c.ByIndex })
}

func diffNotes(r *diff.Result) []string {
	if comparedByIndex(r) || r.Verdict == diff.SameIndexes {
		return append(slices.Clip(r.Notes), "--apk, or --apk-a and --apk-b for two builds, gives indexes their names")
	}
	return r.Notes
}

func diffFileKind(f diff.File) string {
	if f.Format != "" {
		return f.Kind.Noun() + ", format " + string(f.Format)
	}
	return f.Kind.Noun()
}

// Diff prints a comparison. Unless all is set, many changes are summed up by package.
func Diff(out *cmdline.Printer, r *diff.Result, all bool) error {
	for _, line := range misfits(r) {
		out.Printf("%s\n", cmdline.Bad(line))
	}
	for i, f := range []diff.File{r.A, r.B} {
		out.Printf("%s\n", cmdline.Heading(fmt.Sprintf("%c: %s (%s)", 'A'+i, f.Name, diffFileKind(f))))
	}
	out.Printf("%s\n", diffVerdict(r))
	if all || len(r.Changes) <= mostChanges {
		printChanges(out, r.Changes)
	} else {
		printDiffSummary(out, r)
	}
	if len(r.Differences) > 0 {
		heading := "What differs:"
		if len(r.Changes) > 0 {
			heading = "What else differs:"
		}
		out.Printf("\n%s\n", cmdline.Heading(heading))
		for _, d := range r.Differences {
			out.Printf("  %s\n", d.Text)
		}
	}
	for i, note := range diffNotes(r) {
		if i == 0 {
			out.Printf("\n")
		}
		out.Printf("%s %s\n", cmdline.Caution("Note:"), note)
	}
	return out.Flush()
}

// misfits says which profiles do not fit their apps.
func misfits(r *diff.Result) (lines []string) {
	for i, f := range []diff.File{r.A, r.B} {
		if f.Misfit != "" {
			lines = append(lines, fmt.Sprintf("%c's profile no longer fits its dex files: %s.", 'A'+i, f.Misfit))
		}
	}
	return lines
}

func spellTally(t diff.Tally) string {
	var parts []string
	add := func(n int, text string) {
		if n > 0 {
			parts = append(parts, text)
		}
	}
	add(t.MethodsAdded, cmdline.Plural(t.MethodsAdded, "method")+" added")
	add(t.MethodsRemoved, cmdline.Plural(t.MethodsRemoved, "method")+" removed")
	add(t.ClassesAdded, cmdline.Plural(t.ClassesAdded, "class", "classes")+" added")
	add(t.ClassesRemoved, cmdline.Plural(t.ClassesRemoved, "class", "classes")+" removed")
	add(t.Caches, cmdline.Plural(t.Caches, "method")+" with other inline caches")
	add(t.Flags, cmdline.Plural(t.Flags, "flag flip"))
	add(t.Renumbered, cmdline.Count(t.Renumbered).String()+" renumbered")
	if len(parts) == 0 {
		return ""
	}
	return ": " + strings.Join(parts, ", ")
}

// changeLine is a change as a line. A rule reads as it would in a rule file.
func changeLine(c *diff.Change) string {
	switch c.Kind {
	case diff.Flags:
		return fmt.Sprintf("~ %s  %s -> %s", c.Name, c.A, c.B)
	case diff.Caches:
		return "~ " + c.Name + "  inline caches"
	}
	line := c.A + c.B + c.Name
	if annotation, rest, ok := strings.Cut(c.Name, "}"); ok && !c.ByIndex {
		line = annotation + "}" + c.A + c.B + rest
	} else if c.ByIndex {
		line = strings.TrimSpace(c.Name + " " + c.A + c.B)
	}
	if c.Renumbered {
		line += "  (renumbered)"
	}
	if c.Kind == diff.Added {
		return "+ " + line
	}
	return "- " + line
}

func printChanges(out *cmdline.Printer, changes []*diff.Change) {
	for i, c := range changes {
		if i == 0 {
			out.Printf("\n")
		}
		switch line := changeLine(c); c.Kind {
		case diff.Added:
			out.Printf("%s\n", cmdline.Good(line))
		case diff.Removed:
			out.Printf("%s\n", cmdline.Bad(line))
		case diff.Flags:
			out.Printf("%s\n", cmdline.Caution(line))
		case diff.Caches:
			out.Printf("%s\n    A: %s\n    B: %s\n", cmdline.Caution(line), cmp.Or(c.A, "none"), cmp.Or(c.B, "none"))
		}
	}
}

// isNoise reports whether a change is of a kind that any regeneration brings.
func isNoise(c *diff.Change) bool { return c.Renumbered || c.Kind == diff.Flags }

// packageRows is a table of the first packages, and of the sum of the others.
func packageRows(packages []diff.Package, withCaches bool, cell func(name string) any) [][]any {
	rows := [][]any{{"Package", "+methods", "-methods", "+classes", "-classes", "caches", "flips", "renumbered"}}
	var rest diff.Tally
	for i, p := range packages {
		if i < mostPackages {
			rows = append(rows, tallyRow(cell(cmp.Or(p.Name, "(unnamed)")), p.Tally))
		} else {
			rest = rest.Plus(p.Tally)
		}
	}
	if more := len(packages) - mostPackages; more > 0 {
		rows = append(rows, tallyRow("and "+cmdline.Count(more).String()+" more", rest))
	}
	if !withCaches {
		const cachesColumn = 5
		for i := range rows {
			rows[i] = slices.Delete(rows[i], cachesColumn, cachesColumn+1)
		}
	}
	return rows
}

// printDiffSummary folds the noise of a regeneration, and lists the rest if
// little is left.
func printDiffSummary(out *cmdline.Printer, r *diff.Result) {
	out.Printf("\n")
	out.Table("  ", packageRows(r.Packages, r.Totals.Caches > 0, func(name string) any { return name }))

	if len(r.Flips) > 0 {
		var flips []string
		for _, f := range r.Flips[:min(len(r.Flips), mostFlips)] {
			flips = append(flips, fmt.Sprintf("%s -> %s (%s)", f.A, f.B, cmdline.Count(f.Count)))
		}
		if len(r.Flips) > mostFlips {
			flips = append(flips, "and others")
		}
		out.Printf("\nFlag flips: %s\n", strings.Join(flips, ", "))
	}
	if r.Totals.Substance() <= mostChanges {
		printChanges(out, slices.DeleteFunc(slices.Clone(r.Changes), isNoise))
	}
	out.Printf("\n--all lists all %s.\n", cmdline.Plural(len(r.Changes), "change"))
}

func tallyRow(name any, t diff.Tally) []any {
	row := []any{name}
	for _, n := range []int{t.MethodsAdded, t.MethodsRemoved, t.ClassesAdded, t.ClassesRemoved, t.Caches, t.Flags, t.Renumbered} {
		row = append(row, cmdline.Count(n))
	}
	return row
}
