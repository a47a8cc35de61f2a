package listing

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/rules"
)

// RuleSummary is what rule text holds. Rules for one subject count once, and a
// wildcard counts as one class or method.
type RuleSummary struct {
	Methods   int `json:"methods"`
	Classes   int `json:"classes"`
	Wildcards int `json:"wildcards"`
	Repeats   int `json:"repeats"`
	// NotForGradle counts the lines that Gradle refuses or drops.
	NotForGradle int         `json:"not_for_gradle"`
	Flags        []FlagCount `json:"flags"`
	// StartupOnly counts the methods that have S without H.
	StartupOnly int `json:"startup_only"`
	// Compiled starts with the oldest devices.
	Compiled []CompiledCount `json:"compiled"`
	Packages []Package       `json:"packages"`
}

// FlagCount is the number of methods with just these flags.
type FlagCount struct {
	Flags   string `json:"flags"`
	Methods int    `json:"methods"`
}

// CompiledCount is the number of methods whose flags some devices compile.
type CompiledCount struct {
	FirstAPI int    `json:"first_api"`
	LastAPI  int    `json:"last_api"`
	Flags    string `json:"flags"` // any of which is enough
	Methods  int    `json:"methods"`
}

// SummarizeRules counts the rules of a file by flags and by package.
func SummarizeRules(file *rules.File) *RuleSummary {
	var set rules.Set
	for _, r := range file.Rules {
		set.Add(r)
	}
	s := &RuleSummary{Flags: []FlagCount{}, Repeats: len(file.Rules) - set.Len(), NotForGradle: len(file.GradleFaults())}
	byFlags, methods, classes := map[profile.Flags]int{}, map[string]int{}, map[string]int{}
	for _, r := range set.All() {
		if r.HasWildcard() || r.Kind == rules.AllMethodsRule {
			s.Wildcards++
		}
		class := strings.TrimSuffix(r.Class, ";") + ";" // a pattern may lack it
		if r.Kind == rules.ClassRule {
			s.Classes++
			classes[class]++
		} else {
			s.Methods++
			methods[class]++
			byFlags[r.Flags]++
		}
	}
	for _, flags := range slices.Sorted(maps.Keys(byFlags)) {
		s.Flags = append(s.Flags, FlagCount{flags.String(), byFlags[flags]})
		if rules.HotIfStartup(flags) != flags {
			s.StartupOnly += byFlags[flags]
		}
	}
	slices.SortStableFunc(s.Flags, func(a, b FlagCount) int { return cmp.Compare(b.Methods, a.Methods) })
	s.Compiled, s.Packages = compiledByAPI(byFlags), byPackage(methods, classes)
	return s
}

func compiledByAPI(byFlags map[profile.Flags]int) (spans []CompiledCount) {
	for api := android.MinAPI; api <= android.LatestAPI; api++ {
		enough := android.Compiler{API: api}.Flags()
		if len(spans) == 0 || spans[len(spans)-1].Flags != enough.String() {
			span := CompiledCount{FirstAPI: api, Flags: enough.String()}
			for flags, n := range byFlags {
				if flags&enough != 0 {
					span.Methods += n
				}
			}
			spans = append(spans, span)
		}
		spans[len(spans)-1].LastAPI = api
	}
	return spans
}
