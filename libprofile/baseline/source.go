package baseline

import (
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
)

// ClassName returns the original name of a class that DEX file number d defines.
func (x *Index) ClassName(d int, i dex.ClassIndex) string { return x.dexes[d].classes[i].name }

// A Definition is a method that the app defines, as its mapping describes it.
type Definition struct{ m *method }

// Definition returns a method that DEX file number d defines. It does not allocate.
func (x *Index) Definition(d int, i dex.MethodIndex) Definition {
	return Definition{x.dexes[d].methods[i]}
}

// Original is [r8map.Entry.Original], also for a method that the mapping leaves out.
func (d Definition) Original() r8map.Method { return d.m.original() }

// Synthesized is [r8map.Entry.Synthesized], likewise.
func (d Definition) Synthesized() bool { return d.m.synthesized() }

// Origins is [r8map.Entry.Origins], likewise.
func (d Definition) Origins(yield func(r8map.Method) bool) { d.m.origins(yield) }

// Inlined is [r8map.Entry.Inlined], likewise.
func (d Definition) Inlined(yield func(r8map.Method) bool) {
	if d.m.entry.Listed() {
		d.m.entry.Inlined(yield)
	}
}

// SelectSource is [Index.Select] for classes and methods that are known to be
// the source's: it picks them, and the code that R8 made out of them.
func (x *Index) SelectSource(classes []string, methods map[r8map.Method]profile.Flags) (*profile.Profile, error) {
	file := &rules.File{Rules: make([]rules.Rule, 0, len(classes)+len(methods))}
	for _, name := range classes {
		file.Rules = append(file.Rules, rules.Rule{Kind: rules.ClassRule, Class: name})
	}
	for m, flags := range methods {
		file.Rules = append(file.Rules, methodRule(m, flags))
	}
	picked, _, err := x.pickOriginal(newRuleSet([]*rules.File{file}).ruleTable)
	if err != nil {
		return nil, err
	}
	return x.profileOf(picked)
}
