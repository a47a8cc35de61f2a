package recording

import (
	"slices"

	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
)

// Rules returns the app's methods that ran, and its classes that were loaded, as
// rules in the source's names that Gradle takes. Without the app, a method that
// was recorded with no signature stands for all its overloads. Omitted is
// the lines that Gradle would reject or misread, as it would a name with a "*".
//
// It fails as [Run.Reliable] does, with an [*ObfuscatedError] if the names are not
// the source's, and with [ErrNothingRan] if there would be no rule.
func (r *Run) Rules() (set *rules.Set, omitted []string, err error) {
	if err := r.Reliable(); err != nil {
		return nil, nil, err
	}
	if err := r.checkOriginalNames(); err != nil {
		return nil, nil, err
	}
	var list []rules.Rule
	add := func(original []rules.Rule, anyOverload bool) {
		for _, rule := range original {
			if !meansItself(rule) {
				omitted = append(omitted, dex.ToUTF8(rule.String()))
				continue
			}
			if anyOverload {
				rule.Params, rule.Return = "**", "**"
			}
			list = append(list, rule)
		}
	}
	for _, m := range r.Methods() {
		if m.Platform || m.Flags == 0 {
			continue
		}
		rule := rules.Rule{Kind: rules.MethodRule, Flags: m.Flags, Class: m.Residual.Class, Name: m.Residual.Name, Return: "V"}
		if m.Residual.Proto != "" {
			rule.Params, rule.Return = dex.CutSignature(m.Residual.Proto)
		} else if r.code.Mapped() {
			overloads, err := r.listedOverloads(rule)
			if err != nil {
				return nil, nil, err
			}
			if add(overloads, false); len(overloads) > 0 {
				continue
			}
		}
		add(r.code.OriginalRules(rule), m.Residual.Proto == "")
	}
	for _, c := range r.Classes() {
		add(r.code.OriginalRules(rules.Rule{Kind: rules.ClassRule, Class: c.Residual}), false)
	}
	if len(list) == 0 {
		return nil, nil, ErrNothingRan
	}
	return rules.GradleSet(list), omitted, nil
}

// LacksSignatures reports whether any of the app's methods is known only by its
// name, so that [Run.Rules] takes all its overloads.
func (r *Run) LacksSignatures() bool {
	return slices.ContainsFunc(r.Methods(), func(m *RanMethod) bool { return !m.Platform && m.Residual.Proto == "" })
}

// listedOverloads returns a rule for each method to which the mapping gives the
// class and the name in residual. A method that it does not list kept its name.
func (r *Run) listedOverloads(residual rules.Rule) (list []rules.Rule, _ error) {
	mapping, err := r.build.Mapping()
	if err != nil {
		return nil, err
	}
	class := mapping.Class(residual.Class)
	if class == nil {
		return nil, nil
	}
	for entry := range class.Entries() {
		if entry.Name() == residual.Name {
			original := entry.Original()
			params, result := dex.CutSignature(original.Proto)
			list = append(list, rules.Rule{Kind: rules.MethodRule, Flags: residual.Flags, Class: original.Class, Name: original.Name, Params: params, Return: result})
		}
	}
	if list == nil && r8map.IsObfuscatedName(residual.Name) {
		return nil, &ObfuscatedError{dex.ToUTF8(residual.Class + "->" + residual.Name), true}
	}
	return list, nil
}

// checkOriginalNames refuses an obfuscated build that comes without its mapping.
func (r *Run) checkOriginalNames() error {
	if r.code.Mapped() {
		return nil
	}
	var classes []string
	for _, m := range r.Methods() {
		if !m.Platform {
			classes = append(classes, m.Residual.Class)
		}
	}
	for _, c := range r.Classes() {
		classes = append(classes, c.Residual)
	}
	slices.Sort(classes)
	classes = slices.Compact(classes)
	obfuscated := baseline.NamesLookObfuscated(classes)
	if r.build.App != nil {
		// The whole app tells better: a class that kept its name has members that did
		// not, and a library that comes obfuscated keeps its names from build to build.
		var err error
		if obfuscated, err = r.build.Obfuscated(); err != nil {
			return err
		}
	}
	if !obfuscated {
		return nil
	}
	if i := slices.IndexFunc(classes, r8map.IsObfuscatedClass); i >= 0 {
		return &ObfuscatedError{Example: dex.ToUTF8(classes[i])}
	}
	return &ObfuscatedError{}
}

// meansItself reports whether a rule reads back as itself, and as no pattern.
func meansItself(r rules.Rule) bool {
	line := dex.ToUTF8(r.String())
	file := rules.Parse("", line, rules.Standard)
	return len(file.Rules) == 1 && !file.Rules[0].HasWildcard() && dex.ToUTF8(file.Rules[0].String()) == line && len(file.GradleFaults()) == 0
}
