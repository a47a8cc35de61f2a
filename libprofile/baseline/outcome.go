package baseline

import (
	"strings"

	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
)

// An Outcome is what became of one rule.
type Outcome uint8

// The outcomes. A rule with wildcards gets the last that applies to any name.
const (
	// Unmatched is a rule for code that the app lacks: it was renamed, deleted,
	// or removed by R8 as unused.
	Unmatched Outcome = iota
	// Synthetic is a rule that matched nothing and names a lambda or other code
	// that a compiler names, and that each build names afresh.
	Synthetic
	// Inlined is a rule for code that R8 copied into its callers and then removed.
	Inlined
	// Matched is a rule that selected a class or method.
	Matched
)

func (o Outcome) String() string {
	return [...]string{"unmatched", "synthetic", "inlined", "matched"}[o]
}

// Outcomes holds the outcome of each rule of each file: o[f][i] is that of
// files[f].Rules[i].
type Outcomes [][]Outcome

// Count returns the number of rules with an outcome.
func (o Outcomes) Count(outcome Outcome) int {
	n := 0
	for _, file := range o {
		for _, got := range file {
			if got == outcome {
				n++
			}
		}
	}
	return n
}

// Total returns the number of rules.
func (o Outcomes) Total() int {
	n := 0
	for _, file := range o {
		n += len(file)
	}
	return n
}

// namesSynthetic reports whether a rule holds a name that javac, kotlinc, D8 or
// R8 made up.
func namesSynthetic(r *rules.Rule) bool {
	numbered := func(name string) bool { return r8map.Unnumbered(name) != name }
	return numbered(r.Class) || numbered(r.Name) || numbered(r.Params) ||
		r8map.IsSynthetic(r.Class, r.Name) || r8map.IsSynthetic(r.Params, "") ||
		strings.HasSuffix(r.Class, "$-CC;") || strings.HasSuffix(r.Params, "-IA;") ||
		strings.HasPrefix(r.Name, "access$") || isLambdaName(r.Name)
}

// isLambdaName recognises the method that javac or kotlinc makes of a lambda's
// body, and the accessor through which R8 calls it.
func isLambdaName(name string) bool {
	return strings.HasPrefix(name, "lambda$") || strings.Contains(name, "$lambda$") || strings.Contains(name, "$lambda-")
}
