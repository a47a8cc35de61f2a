package fuzz

import (
	"os"
	"reflect"
	"testing"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
)

// obfuscatedExample returns the example app's DEX files, mapping and rules.
func obfuscatedExample(f *testing.F) (dexes []*app.Dex, mapping, ruleText string) {
	read := func(name string) []byte {
		data, err := os.ReadFile("../conformance/obfuscated/" + name)
		if err != nil {
			f.Fatal(err)
		}
		return data
	}
	a, err := app.FromBytes("app.apk", read("app.apk"), "base.apk")
	if err != nil {
		f.Fatal(err)
	}
	return a.Dex, string(read("mapping.txt")), string(read("rules.txt"))
}

// FuzzBaselineRules checks that whatever rules select, listing it in original
// names and selecting by that list gives the same again.
func FuzzBaselineRules(f *testing.F) {
	dexes, mappingText, ruleText := obfuscatedExample(f)
	mapping, err := r8map.Parse("mapping.txt", mappingText)
	if err != nil {
		f.Fatal(err)
	}
	x, err := baseline.NewIndex(dexes, mapping)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(ruleText)
	f.Add("HLo/?;->*(**)**\nSLo/f;->*\nL**;")
	f.Fuzz(func(t *testing.T, text string) {
		list := func(file *rules.File) []rules.Rule {
			s, err := x.Select([]*rules.File{file})
			if err != nil {
				t.Fatal(err)
			}
			if matched := s.Outcomes.Count(baseline.Matched) > 0; matched != s.Profile.HasData() {
				t.Fatalf("a rule matched: %v, but the profile has data: %v", matched, !matched)
			}
			listed, err := x.Rules(s.Profile)
			if err != nil {
				t.Fatal(err)
			}
			return listed
		}
		first := list(rules.Parse("rules.txt", text, rules.Standard))
		if second := list(&rules.File{Rules: first}); !reflect.DeepEqual(first, second) {
			t.Fatalf("%v became %v", first, second)
		}
	})
}

// FuzzBaselineMapping checks that under any mapping each method keeps a name of
// its own, and the selection is a valid profile.
func FuzzBaselineMapping(f *testing.F) {
	dexes, mappingText, ruleText := obfuscatedExample(f)
	files := []*rules.File{rules.Parse("rules.txt", ruleText, rules.Standard)}
	f.Add(mappingText)
	f.Add("x -> o.b:\n int x.f(int) -> a\nx -> o.e:\n int f(int) -> a\nx -> o.h:\n int f(int) -> a")
	f.Fuzz(func(t *testing.T, text string) {
		mapping, err := r8map.Parse("mapping.txt", text)
		if err != nil {
			return
		}
		x, err := baseline.NewIndex(dexes, mapping)
		if err != nil {
			return // another map id
		}
		named := make(map[r8map.Method]bool)
		for d, source := range dexes {
			file, _ := source.Load()
			for i := range dex.MethodIndex(file.NumMethods()) {
				if _, defined, _ := file.FindMethodDef(i); defined {
					name := x.MethodName(d, i)
					if named[name] {
						t.Fatalf("two methods are called %q", name)
					}
					named[name] = true
				}
			}
		}
		s, err := x.Select(files)
		if err == nil {
			err = s.Profile.Validate()
		}
		if err != nil {
			t.Fatal(err)
		}
	})
}
