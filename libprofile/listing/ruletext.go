package listing

import (
	"cmp"
	"maps"
	"slices"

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

// SummarizeRules counts the rules of files by flags and by package.
func SummarizeRules(files ...*rules.File) *RuleSummary {
	s := &RuleSummary{Flags: []FlagCount{}}
	var set rules.Set
	for _, file := range files {
		for _, r := range file.Rules {
			set.Add(r)
		}
		s.Repeats += len(file.Rules)
		s.NotForGradle += len(file.GradleFaults())
	}
	s.Repeats -= set.Len()
	byFlags, methods, classes := map[profile.Flags]int{}, map[string]int{}, map[string]int{}
	for _, r := range set.All() {
		if r.HasWildcard() || r.Kind == rules.AllMethodsRule {
			s.Wildcards++
		}
		if r.Kind == rules.ClassRule {
			s.Classes++
			classes[r.Class]++
		} else {
			s.Methods++
			methods[r.Class]++
			byFlags[r.Flags]++
		}
	}
	for _, flags := range slices.Sorted(maps.Keys(byFlags)) {
		s.Flags = append(s.Flags, FlagCount{flags.String(), byFlags[flags]})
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
