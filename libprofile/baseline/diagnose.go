package baseline

import (
	"strings"

	"github.com/artprof/artprof/libprofile/rules"
)

// diagnose returns a [Selection.Diagnosis].
func (x *Index) diagnose(files []*rules.File, outcomes Outcomes) string {
	matched := outcomes.Count(Matched)
	if 2*matched > outcomes.Total() {
		return ""
	}
	var ruleClasses, appClasses []string
	for _, file := range files {
		for _, r := range file.Rules {
			ruleClasses = append(ruleClasses, r.Class)
		}
	}
	for _, c := range x.classes {
		appClasses = append(appClasses, c.residual)
	}
	rulesObfuscated, appObfuscated := looksObfuscated(ruleClasses), looksObfuscated(appClasses)
	lacksMapping := appObfuscated && !rulesObfuscated && len(x.mapping.Classes()) == 0
	const giveMapping = "the app seems to be obfuscated, but the rules hold original names; give its mapping.txt"
	switch {
	case matched > 0 && lacksMapping:
		return giveMapping
	case matched > 0:
		return ""
	case len(ruleClasses) == 0:
		return "there are no rules"
	case len(appClasses) == 0:
		return "the app defines no classes"
	case outcomes.Count(Inlined) > 0 && outcomes.Count(Unmatched) == 0:
		return "R8 inlined the code that the rules name; add rules for its callers"
	case outcomes.Count(Synthetic) == len(ruleClasses):
		return "the rules name only lambdas and other generated code, which each build names afresh; add rules for the methods that hold them"
	case rulesObfuscated && appObfuscated:
		return "the rules seem to hold the obfuscated names of another build; use rules in original names, with this build's mapping"
	case rulesObfuscated:
		return "the rules seem to hold obfuscated names, but the app is not obfuscated; use rules in original names"
	case lacksMapping:
		return giveMapping
	}
	return "the app has none of the code that the rules name; they may be for another app or version, or R8 may have removed it as unused"
}

// looksObfuscated reports whether at least a quarter of the classes have names
// such as "a" or "b2". Keep rules spare many classes of an obfuscated app.
func looksObfuscated(descriptors []string) bool {
	short := 0
	for _, descriptor := range descriptors {
		name := strings.TrimSuffix(strings.TrimPrefix(descriptor, "L"), ";")
		name = name[strings.LastIndexByte(name, '/')+1:]
		name, _, _ = strings.Cut(name, "$")
		if name == "" || name == "R" || strings.ContainsAny(name, "*?") {
			continue
		}
		if len(name) <= 2 || len(name) == 3 && (name[0] >= 'a' || name[2] <= '9') {
			short++
		}
	}
	return short > 0 && 4*short >= len(descriptors)
}
