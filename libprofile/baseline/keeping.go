package baseline

import (
	"slices"

	"github.com/artprof/artprof/libprofile/classfile"
	"github.com/artprof/artprof/libprofile/rules"
)

// ExpandKeeping is [Expand] as a build needs it before D8 or R8 runs: exact
// rules stay even if no class file has what they name, since the compiler may
// yet make it. Rules for one name are joined, and inline caches dropped.
func ExpandKeeping(classes []*classfile.Class, files []*rules.File) []rules.Rule {
	all, _ := Expand(classes, files)
	for _, file := range files {
		for _, r := range file.Rules {
			if !r.HasWildcard() && r.Kind != rules.AllMethodsRule {
				all = append(all, rules.Rule{Kind: r.Kind, Flags: r.Flags, Class: r.Class, Name: r.Name, Params: r.Params, Return: r.Return})
			}
		}
	}
	slices.SortFunc(all, compareNames)
	joined := all[:0]
	for _, r := range all {
		if last := len(joined) - 1; last >= 0 && compareNames(joined[last], r) == 0 {
			joined[last].Flags |= r.Flags
		} else {
			joined = append(joined, r)
		}
	}
	return joined
}
