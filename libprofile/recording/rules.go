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
// was recorded with no signature gets a pattern for all its overloads. Omitted is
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
	add := func(residual rules.Rule, anyOverload bool) {
		for _, rule := range r.code.OriginalRules(residual) {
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
			return nil, nil, &NeedsAppError{"a method that was recorded without a signature", "cannot be found in a mapping alone"}
		}
		add(rule, m.Residual.Proto == "")
	}
	for _, c := range r.Classes() {
		add(rules.Rule{Kind: rules.ClassRule, Class: c.Residual}, false)
	}
	if len(list) == 0 {
		return nil, nil, ErrNothingRan
	}
	return rules.GradleSet(list), omitted, nil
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
