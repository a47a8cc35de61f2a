package render

import (
	"path/filepath"
	"slices"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/libprofile/analysis/diff"
)

// DiffMarkdown is a comparison for a pull request, with the app's own code first.
func DiffMarkdown(r *diff.Result) *Markdown {
	m := new(Markdown)
	for _, line := range misfits(r) {
		m.Paragraph("**%s**", line)
	}
	m.Paragraph("**%s**", diffVerdict(r))
	m.List("%s: %s (%s)", [][]any{{"A", Code(filepath.Base(r.A.Name)), diffFileKind(r.A)}, {"B", Code(filepath.Base(r.B.Name)), diffFileKind(r.B)}})
	for _, note := range diffNotes(r) {
		m.Paragraph("Note: %s.", note)
	}

	own := map[string]bool{}
	for _, p := range r.Packages {
		own[p.Name] = p.Own
	}
	for _, part := range []struct {
		title string
		own   bool
	}{{"Own code", true}, {"Other code", false}} {
		packages := slices.DeleteFunc(slices.Clone(r.Packages), func(p diff.Package) bool { return p.Own != part.own })
		if len(packages) > 0 {
			m.Paragraph("#### %s", part.title)
			m.Table(packageRows(packages, r.Totals.Caches > 0, func(name string) any { return Code(name) }))
		}
	}

	var inOwn, inOthers, noise, differences []string
	for _, c := range r.Changes {
		switch {
		case isNoise(c):
			noise = append(noise, changeLine(c))
		case own[c.Package]:
			inOwn = append(inOwn, changeLine(c))
		default:
			inOthers = append(inOthers, changeLine(c))
		}
	}
	for _, d := range r.Differences {
		differences = append(differences, d.Text)
	}
	m.Folded(cmdline.Plural(len(inOwn), "change")+" in own code", inOwn)
	m.Folded(cmdline.Plural(len(differences), "difference")+" outside the classes and methods", differences)
	m.Folded(cmdline.Plural(len(inOthers), "change")+" in other code", inOthers)
	m.Folded(cmdline.Plural(len(noise), "line")+" of flag flips and renumberings", noise)
	return m
}
