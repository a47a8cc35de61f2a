package baseline

import (
	"cmp"
	"slices"

	"github.com/artprof/artprof/internal/classfile"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
)

// Expand matches rules against class files, as from a JAR or an AAR. It returns
// an exact rule for each class and method that they select: classes by name,
// each followed by its methods by name. Rules that match nothing are left out;
// the outcomes say which those are.
func Expand(classes []*classfile.Class, files []*rules.File) ([]rules.Rule, Outcomes) {
	set := newRuleSet(files)
	var exact []rules.Rule
	for _, c := range classes {
		if set.class(c.Descriptor, Matched) {
			exact = append(exact, rules.Rule{Kind: rules.ClassRule, Class: c.Descriptor})
		}
		for _, declared := range c.Methods {
			m := r8map.Method{Class: c.Descriptor, Name: declared.Name, Proto: declared.Proto}
			if flags := set.method(m, Matched); flags != 0 {
				exact = append(exact, methodRule(m, flags))
			}
		}
	}
	slices.SortStableFunc(exact, compareNames)
	// A class may be given twice, as in a multi-release JAR.
	return slices.CompactFunc(exact, func(a, b rules.Rule) bool { return compareNames(a, b) == 0 }), set.outcomes()
}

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

func compareNames(a, b rules.Rule) int {
	return cmp.Or(cmp.Compare(a.Class, b.Class), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Params, b.Params), cmp.Compare(a.Return, b.Return))
}
