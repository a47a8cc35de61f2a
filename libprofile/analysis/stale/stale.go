// Package stale says what has become of each rule in a build: whether it still
// matches, and if not, whether that shows the rules to be out of date.
package stale

import (
	"strings"

	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
)

// Kind is what has become of a rule.
type Kind string

// The kinds. Only Dead and Renamed rules are out of date.
const (
	Matched Kind = "matched"
	// Dead is a rule for code that is gone: deleted, renamed, or removed by R8 as unused.
	Dead Kind = "dead"
	// Renamed is a rule for a Kotlin member that has another build variant's suffix.
	Renamed Kind = "renamed"
	// Inlined is a rule for code that R8 copied into its callers.
	Inlined Kind = "inlined"
	// Synthetic is a rule for code that D8 or R8 names afresh in each build, in
	// a class that still exists.
	Synthetic Kind = "synthetic"
	// Array is a rule for an array or a primitive type. Devices list those, and Gradle skips them.
	Array Kind = "array"
	// Resource is a library's rule for an R class, which only an app's build makes.
	Resource Kind = "resource"
)

// Fate is what has become of one rule.
type Fate struct {
	Kind Kind
	Now  *rules.Rule // what a Renamed rule would have to say
}

// Stale reports whether the rule is out of date.
func (f Fate) Stale() bool { return f.Kind == Dead || f.Kind == Renamed }

// Judgement is the fate of each rule: Fates[f][i] is that of files[f].Rules[i].
type Judgement struct {
	Fates [][]Fate
	// Selection is what the rules select in an app, and nil for libraries.
	Selection *baseline.Selection
	// WrongNames gives the cause if many rules look dead only because they and
	// the app name code differently. The fates then say little.
	WrongNames string
}

// Judge matches rules against an app, or against AARs and JARs.
func Judge(b *build.Build, files []*rules.File) (*Judgement, error) {
	j := new(Judgement)
	outcomes, err := j.match(b, files)
	if err != nil {
		return nil, err
	}
	var code *inventory
	if outcomes.Count(baseline.Matched) < outcomes.Total() {
		if code, err = takeInventory(b); err != nil {
			return nil, err
		}
	}
	for f, file := range files {
		fates := make([]Fate, len(file.Rules))
		for i := range fates {
			fates[i] = code.fate(&file.Rules[i], outcomes[f][i])
		}
		j.Fates = append(j.Fates, fates)
	}
	return j, nil
}

// Counts is how many rules a selection used, and why it did not use the others.
type Counts struct {
	Total     int `json:"total"`
	Matched   int `json:"matched"`
	Inlined   int `json:"inlined"`
	Synthetic int `json:"synthetic"`
	Unmatched int `json:"unmatched"`
	Arrays    int `json:"arrays"` // of the unmatched; the rest are out of date
}

// Count adds up what [Judge] would say of rules that have been matched against an app.
func Count(b *build.Build, files []*rules.File, s *baseline.Selection) (n Counts, err error) {
	code := new(inventory) // only a made-up name needs the real one, which takes time
	if s.Outcomes.Count(baseline.Synthetic) > 0 {
		if code, err = takeInventory(b); err != nil {
			return n, err
		}
	}
	for f, file := range files {
		for i := range file.Rules {
			switch n.Total++; code.fate(&file.Rules[i], s.Outcomes[f][i]).Kind {
			case Matched:
				n.Matched++
			case Inlined:
				n.Inlined++
			case Synthetic:
				n.Synthetic++
			case Array:
				n.Arrays++
				fallthrough
			default:
				n.Unmatched++
			}
		}
	}
	return n, nil
}

func (code *inventory) fate(r *rules.Rule, outcome baseline.Outcome) Fate {
	switch outcome {
	case baseline.Matched:
		return Fate{Kind: Matched}
	case baseline.Inlined:
		return Fate{Kind: Inlined}
	}
	return code.explain(r, outcome == baseline.Synthetic)
}

func (j *Judgement) match(b *build.Build, files []*rules.File) (_ baseline.Outcomes, err error) {
	if b.App == nil {
		classes, err := b.Classes()
		_, outcomes := baseline.Expand(classes, files)
		return outcomes, err
	}
	if j.Selection, err = b.Select(files); err != nil {
		return nil, err
	}
	if j.WrongNames = j.Selection.WrongNames; j.WrongNames == "" && j.Selection.Outcomes.Count(baseline.Matched) > 0 {
		j.WrongNames = j.Selection.Diagnosis
	}
	if j.WrongNames == "" && j.Selection.BlindWildcards {
		j.WrongNames = baseline.ErrBlindWildcards.Error()
	}
	return j.Selection.Outcomes, nil
}

// explain says why a rule matched nothing. madeUp is whether any compiler made
// up one of its names.
func (code *inventory) explain(r *rules.Rule, madeUp bool) Fate {
	if r.Class[0] != 'L' && !r.HasWildcard() || r.Class[0] == '[' {
		return Fate{Kind: Array}
	}
	host := outermost(r.Class)
	if code.library && (strings.HasSuffix(host, "/R") || host == "LR") {
		return Fate{Kind: Resource}
	}
	if name := code.otherVariant(r); name != "" {
		now := *r
		now.Name = name
		return Fate{Renamed, &now}
	}
	// What javac and kotlinc make up is in the class files, and stays unless R8 runs.
	if madeUp && code.hosts[host] && (code.shrunk || code.madeWhenDexing(r)) {
		return Fate{Kind: Synthetic}
	}
	return Fate{Kind: Dead}
}

// madeWhenDexing reports whether a rule holds a name that D8 gives or changes.
func (code *inventory) madeWhenDexing(r *rules.Rule) bool {
	if r8map.IsSynthetic(r.Class, r.Name) || r8map.IsSynthetic(r.Params, "") ||
		strings.HasSuffix(r.Class, "$-CC;") || strings.HasSuffix(r.Params, "-IA;") {
		return true
	}
	// D8 appends the class to the name of a Java lambda that uses "this".
	return strings.HasPrefix(r.Name, "lambda$") && code.has(r.Class, func(m r8map.Method) bool {
		return strings.HasPrefix(m.Name, r.Name+"$") || strings.HasPrefix(r.Name, m.Name+"$")
	})
}

// outermost returns a descriptor up to the end of its top-level class's name.
func outermost(descriptor string) string {
	start := max(strings.LastIndexByte(descriptor, '/')+1, min(1, len(descriptor)))
	folder, name := descriptor[:start], strings.TrimPrefix(descriptor[start:], "-$$Lambda$")
	if end := strings.IndexAny(name, "$;"); end >= 0 {
		name = name[:end]
	}
	return folder + strings.TrimSuffix(name, "-")
}
