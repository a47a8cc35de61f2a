package cli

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

var verdicts = map[diff.Verdict]string{
	diff.Identical:   "The files are identical.",
	diff.SameContent: "Same content, different bytes.",
	diff.SameRules:   "Same rules, different dex.",
	diff.SameIndexes: "Same indexes, different dex.",
	diff.Misfit:      "No change in content was found, but a profile that does not fit has no effect.",
	diff.Different:   "The content differs",
}

func printDiff(out *cmdline.Printer, r *diff.Result, all bool) {
	for _, line := range misfits(r) {
		out.Printf("%s\n", cmdline.Bad(line))
	}
	for i, f := range []diff.File{r.A, r.B} {
		what := f.Kind.Noun()
		if f.Format != "" {
			what += ", format " + string(f.Format)
		}
		out.Printf("%s\n", cmdline.Heading(fmt.Sprintf("%c: %s (%s)", 'A'+i, f.Name, what)))
	}
	byIndex := slices.ContainsFunc(r.Changes, func(c *diff.Change) bool { return c.ByIndex })
	if byIndex && slices.ContainsFunc(r.Differences, func(d diff.Difference) bool { return d.Kind == diff.Checksum }) {
		out.Printf("Different dex, and different indexes%s.\n", spellTally(r.Totals))
	} else if r.Verdict == diff.Different {
		out.Printf("%s%s.\n", verdicts[r.Verdict], spellTally(r.Totals))
	} else {
		out.Printf("%s\n", verdicts[r.Verdict])
	}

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
	notes := r.Notes
	if byIndex || r.Verdict == diff.SameIndexes {
		notes = append(slices.Clip(notes), "--apk, or --apk-a and --apk-b for two builds, gives indexes their names")
	}
	for i, note := range notes {
		if i == 0 {
			out.Printf("\n")
		}
		out.Printf("%s %s\n", cmdline.Caution("Note:"), note)
	}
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

func printChanges(out *cmdline.Printer, changes []*diff.Change) {
	for i, c := range changes {
		if i == 0 {
			out.Printf("\n")
		}
		// A rule reads as it would in a rule file.
		line := c.A + c.B + c.Name
		if annotation, rest, ok := strings.Cut(c.Name, "}"); ok && !c.ByIndex {
			line = annotation + "}" + c.A + c.B + rest
		} else if c.ByIndex {
			line = strings.TrimSpace(c.Name + " " + c.A + c.B)
		}
		if c.Renumbered {
			line += "  (renumbered)"
		}
		switch c.Kind {
		case diff.Added:
			out.Printf("%s\n", cmdline.Good("+ "+line))
		case diff.Removed:
			out.Printf("%s\n", cmdline.Bad("- "+line))
		case diff.Flags:
			out.Printf("%s\n", cmdline.Caution(fmt.Sprintf("~ %s  %s -> %s", c.Name, c.A, c.B)))
		case diff.Caches:
			out.Printf("%s\n    A: %s\n    B: %s\n", cmdline.Caution("~ "+c.Name+"  inline caches"), cmp.Or(c.A, "none"), cmp.Or(c.B, "none"))
		}
	}
}

// printDiffSummary folds the noise of a regeneration, and lists the rest if
// little is left.
func printDiffSummary(out *cmdline.Printer, r *diff.Result) {
	rows := [][]any{{"Package", "+methods", "-methods", "+classes", "-classes", "caches", "flips", "renumbered"}}
	var rest diff.Tally
	for i, p := range r.Packages {
		if i < mostPackages {
			rows = append(rows, tallyRow(cmp.Or(p.Name, "(unnamed)"), p.Tally))
		} else {
			rest = rest.Plus(p.Tally)
		}
	}
	if more := len(r.Packages) - mostPackages; more > 0 {
		rows = append(rows, tallyRow("and "+cmdline.Count(more).String()+" more", rest))
	}
	if r.Totals.Caches == 0 {
		const cachesColumn = 5
		for i := range rows {
			rows[i] = slices.Delete(rows[i], cachesColumn, cachesColumn+1)
		}
	}
	out.Printf("\n")
	out.Table("  ", rows)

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
		printChanges(out, slices.DeleteFunc(slices.Clone(r.Changes), func(c *diff.Change) bool { return c.Renumbered || c.Kind == diff.Flags }))
	}
	out.Printf("\n--all lists all %s.\n", cmdline.Plural(len(r.Changes), "change"))
}

func tallyRow(name string, t diff.Tally) []any {
	row := []any{name}
	for _, n := range []int{t.MethodsAdded, t.MethodsRemoved, t.ClassesAdded, t.ClassesRemoved, t.Caches, t.Flags, t.Renumbered} {
		row = append(row, cmdline.Count(n))
	}
	return row
}
