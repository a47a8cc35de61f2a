package fuzz

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
	"github.com/artprof/artprof/libprofile/tidy"
)

// FuzzTidy checks that plain tidying never changes what rules select, that Gradle
// takes the result, and that tidying it again changes nothing.
func FuzzTidy(f *testing.F) {
	dexes, mappingText, ruleText := obfuscatedExample(f)
	mapping, err := r8map.Parse("mapping.txt", mappingText)
	if err != nil {
		f.Fatal(err)
	}
	mapped := build.Of(&app.App{Dex: dexes}, mapping)
	f.Add(ruleText)
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		f.Add(untidyRules(random))
	}
	f.Fuzz(func(t *testing.T, text string) {
		source, err := input.FromBytes("rules.txt", []byte(text))
		if err != nil {
			return
		}
		once, err := tidy.File(source, tidy.Options{})
		if err != nil {
			return
		}
		before, _ := source.Rules(rules.Standard)
		after := rules.Parse("tidy.txt", string(once.Text), rules.Standard)
		if faults := after.GradleFaults(); len(faults)+len(after.Errors) > 0 {
			t.Fatalf("%q has the faults %v %v", once.Text, faults, after.Errors)
		}
		if again := rules.Rewrite(after, after.Rules); string(again.Text) != string(once.Text) || again.Joined+again.Moved > 0 {
			t.Fatalf("%q became %q", once.Text, again.Text)
		}
		for _, b := range []*build.Build{mapped, mapped.Unmapped()} {
			if want, got := selectedBy(t, b, before), selectedBy(t, b, after); !reflect.DeepEqual(want, got) {
				t.Fatalf("%q selects %v, and %q selects %v", text, want, once.Text, got)
			}
		}
	})
}

func selectedBy(t *testing.T, b *build.Build, file *rules.File) []rules.Rule {
	s, err := b.Select([]*rules.File{file})
	if err != nil {
		t.Fatal(err)
	}
	index, _ := b.Unmapped().Index()
	list, err := index.Rules(s.Profile)
	if err != nil {
		t.Fatal(err)
	}
	return list
}

// untidyRules writes rules for the example app in each way that tidy mends.
func untidyRules(random *rand.Rand) string {
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	var lines []string
	for range random.IntN(12) {
		class := pick("Ltea/Main;", "Ltea/Kettle;", "Ltea/Leaf;", "Ltea/Thé;", "Ltea/Gone;", "Ltea/**", "Lo/a;", "Lo/c;", "Lo/?;", "[Lo/c;")
		flags := pick("", "H", "S", "P", "PS", "HSP")
		method := pick("<init>()V", "whistle()V", "steep(I)I", "c()V", "b(I)I", "*(*)*", "**(**)**")
		rule := pick(class, class+"->", "tea.Kettle", "o.c", "I", "", flags+class+"->*", flags+class+"->"+method,
			flags+class+"->"+method, flags+class+"->"+method+"+Ltea/Green;")
		if rule != "" {
			rule = pick("", "", "", "{org.ferry}") + rule
		}
		lines = append(lines, pick("", "", "", " ")+rule+pick("", "", "", "", " # why"))
	}
	return strings.Join(lines, pick("\n", "\r\n"))
}
