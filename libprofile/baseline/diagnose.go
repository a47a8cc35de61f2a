package baseline

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
)

const (
	giveMapping  = "the app seems to be obfuscated, but the rules hold original names; give its mapping.txt"
	anotherBuild = "the rules seem to hold the obfuscated names of another build; use rules in original names, with this build's mapping"
)

// ErrBlindWildcards is the [Selection.Err] for [Selection.BlindWildcards].
var ErrBlindWildcards = errors.New("the app seems to be obfuscated, so wildcards find only the names that R8 kept; give its mapping.txt")

// enoughToJudge is how many rules must match nothing before their names are
// taken for the cause, although other rules do match.
const enoughToJudge = 20

// Err returns why the selection is of no use as a profile, with the likely
// cause, or nil: either no rule matched, or see [Selection.WrongNames] and
// [Selection.BlindWildcards].
func (s *Selection) Err() error {
	switch matched := s.Outcomes.Count(Matched); {
	case matched == 0:
		return fmt.Errorf("no rule matches anything: %s", s.Diagnosis)
	case s.WrongNames != "":
		return fmt.Errorf("only %d of %d rules match: %s", matched, s.Outcomes.Total(), s.WrongNames)
	case s.BlindWildcards:
		return ErrBlindWildcards
	}
	return nil
}

// wrongNames returns a [Selection.WrongNames]. mapped says which files were read
// as original names.
func (s *Selection) wrongNames(files []*rules.File, mapped []bool) string {
	if s.Diagnosis == giveMapping && s.Outcomes.Count(Unmatched) >= enoughToJudge {
		return giveMapping
	}
	// Obfuscated names are taken from a build, so that build has all of them. Any
	// other reuses them, and some then match by chance.
	for f, file := range files {
		obfuscated, dead := 0, 0
		for i := range file.Rules {
			if r8map.IsObfuscatedClass(file.Rules[i].Class) {
				if obfuscated++; s.Outcomes[f][i] == Unmatched {
					dead++
				}
			}
		}
		if !mapped[f] && 4*obfuscated >= len(file.Rules) && dead >= enoughToJudge && 10*dead >= obfuscated {
			return anotherBuild
		}
	}
	return ""
}

// diagnose returns a [Selection.Diagnosis].
func (x *Index) diagnose(files []*rules.File, outcomes Outcomes) string {
	matched := outcomes.Count(Matched)
	if 2*matched > outcomes.Total() {
		return ""
	}
	var ruleClasses []string
	for _, file := range files {
		for _, r := range file.Rules {
			ruleClasses = append(ruleClasses, r.Class)
		}
	}
	rulesObfuscated, appObfuscated := NamesLookObfuscated(ruleClasses), x.looksObfuscated()
	lacksMapping := appObfuscated && !rulesObfuscated && len(x.mapping.Classes()) == 0
	switch {
	case matched > 0 && lacksMapping:
		return giveMapping
	case matched > 0:
		return ""
	case len(ruleClasses) == 0:
		return "there are no rules"
	case len(x.classes) == 0:
		return "the app defines no classes"
	case outcomes.Count(Inlined) > 0 && outcomes.Count(Unmatched) == 0:
		return "R8 inlined the code that the rules name; add rules for its callers"
	case outcomes.Count(Synthetic) == len(ruleClasses):
		return "the rules name only lambdas and other generated code, which each build names afresh; add rules for the methods that hold them"
	case rulesObfuscated && appObfuscated:
		return anotherBuild
	case rulesObfuscated:
		return "the rules seem to hold obfuscated names, but the app is not obfuscated; use rules in original names"
	case lacksMapping:
		return giveMapping
	}
	return "the app has none of the code that the rules name; they may be for another app or version, or R8 may have removed it as unused"
}

// hasPackageWildcard reports whether a rule has a wildcard, and starts with a
// package that is too long for R8 to have named it.
func hasPackageWildcard(file *rules.File) bool {
	return slices.ContainsFunc(file.Rules, func(r rules.Rule) bool {
		return r.HasWildcard() && strings.IndexAny(r.Class, "/*?") > len("Lab")
	})
}

func (x *Index) looksObfuscated() bool { return LooksObfuscated(x.files) }

// LooksObfuscated reports whether many of the classes that files define have
// names such as "a" or "b2".
func LooksObfuscated(files []*dex.File) bool {
	var classes []string
	for _, file := range files {
		for i := range file.NumClasses() {
			classes = append(classes, file.Type(file.Class(dex.ClassIndex(i)).Type))
		}
	}
	return NamesLookObfuscated(classes)
}

// NamesLookObfuscated reports whether at least a quarter of the classes are. Keep
// rules spare many classes of an obfuscated app.
func NamesLookObfuscated(descriptors []string) bool {
	short := 0
	for _, descriptor := range descriptors {
		if r8map.IsObfuscatedClass(descriptor) {
			short++
		}
	}
	return short > 0 && 4*short >= len(descriptors)
}
