package baseline

import (
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/artprof/artprof/internal/classfile"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
)

func exampleRules(t *testing.T) []*rules.File {
	return []*rules.File{must(rules.ReadFile(example+"rules.txt", rules.Standard))(t)}
}

// editedIndex indexes the example app with a mapping changed by old, new pairs.
func editedIndex(t *testing.T, edits ...string) *Index {
	text := strings.NewReplacer(edits...).Replace(string(must(os.ReadFile(example + "mapping.txt"))(t)))
	return must(NewIndex(openDexes(t, example+"app.apk"), must(r8map.Parse("mapping.txt", text))(t)))(t)
}

func TestWithoutMapping(t *testing.T) {
	x, _ := exampleIndexes(t)
	s := must(x.Select(parse(t, `
		Lo/g;
		Ljava/lang/Object;
		HLjava/lang/Object;-><init>()V
		SLo/c;->b(I)I
		PLo/c;->b(I)I
		HLo/?;->a(*)I
		SLo/a;->*
		HLo/c;->b(J)I`)))(t)
	checkText(t, ruleText(t, x, s.Profile), `
		HLo/b;->a(I)I  HLo/c;->a()I  HLo/e;->a(I)I  HLo/h;->a(I)I  HSLo/a;->a()I
		Lo/a;  Lo/g;  SLo/a;-><init>()V  SPLo/c;->b(I)I`)
	checkText(t, fmt.Sprint(s.Outcomes), "[[matched unmatched unmatched matched matched matched matched unmatched]]")
	if s.UsedMapping || s.Diagnosis != "" {
		t.Errorf("mapping used: %v, diagnosis: %q", s.UsedMapping, s.Diagnosis)
	}
}

func TestEntries(t *testing.T) {
	x, _ := exampleIndexes(t)
	// classes.dex refers to this method, and classes2.dex defines it.
	entries := must(x.Select(parse(t, "HLo/f;->run()V\nLo/f;")))(t).Profile.Entries()
	if len(entries) != 1 || entries[0].Key != "classes2.dex" || entries[0].Checksum != x.dexes[1].Checksum || entries[0].ClassDefs.Len() != 1 {
		t.Errorf("got %+v, want classes2.dex alone", entries)
	}
}

func TestThroughMapping(t *testing.T) {
	residual, x := exampleIndexes(t)
	s := must(x.Select(exampleRules(t)))(t)
	checkText(t, ruleText(t, residual, s.Profile), `
		HLo/b;->a(I)I
		HPLo/f;->run()V
		HSLo/c;->b(I)I
		HSPLo/c;-><init>()V
		HSPLo/f;-><init>(Lo/c;)V
		HSPLtea/Main;->main([Ljava/lang/String;)V
		Lo/a; Lo/b; Lo/c; Lo/d; Lo/e; Lo/f; Ltea/Main;
		PLo/c;->c()V
		SLo/c;->d(I)Ljava/lang/String;
		SPLo/d;->a(Ljava/lang/String;I)Ljava/lang/String;`)
	checkText(t, fmt.Sprint(s.Outcomes), "[["+strings.Repeat("matched ", 9)+"inlined inlined synthetic unmatched unmatched]]")
	if !s.UsedMapping || s.Diagnosis != "" {
		t.Errorf("mapping used: %v, diagnosis: %q", s.UsedMapping, s.Diagnosis)
	}
}

func TestModelOfR8(t *testing.T) {
	residual, _ := exampleIndexes(t)
	old := []string{"8.9.32", "8.5.35"}
	for name, test := range map[string]struct {
		edits       []string
		rules, want string
	}{
		"R8 8.5 adds no classes":                            {old, "HLtea/Kettle;->watt?()I", "HLo/c;->a()I"},
		"R8 8.9 adds the class and above":                   {nil, "HLtea/Kettle;->watt?()I", "HLo/c;->a()I Lo/a; Lo/c;"},
		"a caller does not follow a callee inlined into it": {nil, "HLtea/Kettle;->clamp(I)I", ""},
		"a class follows one merged into it":                {old, "Ltea/Black;\nLtea/Labels;", "Lo/b; Lo/c;"},
		"merged methods join their flags":                   {old, "HLtea/Green;->steep(I)I\nSLtea/Black;->steep(I)I", "HSLo/b;->a(I)I"},
		"names from this very build are taken at their word": {
			nil, "HLtea/Main;->descale()V\nSLtea/Main$$ExternalSyntheticLambda0;->run()V", "HLtea/Main;->descale()V SLo/f;->run()V",
		},
		"wildcards do not see generated names": {nil, "HLtea/Main$**->**(**)**\nLtea/Main$*;", ""},
		"a lambda's body does not follow its creator": {
			old, "HLtea/Main;->descal?()V", "HLo/g;-><init>()V HLtea/Main;->descale()V Lo/g;",
		},
		"a method reference follows its creator": {
			append(old, "lambda$descale$1", "collect"),
			"HLtea/Main;->descal?()V", "HLo/g;-><init>()V HLo/g;->run()V HLtea/Main;->descale()V Lo/g;",
		},
		"a lambda follows a body that is not inlined": {
			append(old, "    1:1:void tea.Main.lambda$main$0(tea.Kettle):8:8 -> run\n", "", "whistle", "lambda$new$0"),
			"PLtea/Kettle;->lambda*()V", "Lo/d; PLo/c;->c()V PLo/d;->a(Ljava/lang/String;I)Ljava/lang/String; PLo/f;->run()V",
		},
		"merged methods without line numbers": {
			append(old, "1:1:int steep(int):59:59 -> a\n    2:2:int tea.Black.steep(int):68:68 -> a",
				"int o.Green.steep(int) -> a\n# {\"id\":\"com.android.tools.r8.synthesized\"}"),
			"HLtea/Black;->steep(I)I", "HLo/b;->a(I)I",
		},
		"a method that the mapping leaves out": {
			append(old, "    1:1:void <init>():24:24 -> <init>\n", ""), "HLtea/Kettle;-><ini?>()V", "HLo/c;-><init>()V",
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := must(editedIndex(t, test.edits...).Select(parse(t, test.rules)))(t)
			checkText(t, ruleText(t, residual, s.Profile), test.want)
		})
	}
}

func TestEachFileInItsOwnNames(t *testing.T) {
	residual, x := exampleIndexes(t)
	afterR8 := "HLtea/Main;->descale()V\nHLo/c;->a()I\nHLo/z;->gone()V"
	s := must(x.Select(parse(t, afterR8)))(t)
	checkText(t, ruleText(t, residual, s.Profile), "HLo/c;->a()I HLtea/Main;->descale()V")
	if s.UsedMapping {
		t.Error("rules in residual names used the mapping")
	}
	s = must(x.Select(parse(t, afterR8, "SLtea/Kettle;->watts()I")))(t)
	checkText(t, ruleText(t, residual, s.Profile), "HLtea/Main;->descale()V HSLo/c;->a()I")
	checkText(t, fmt.Sprint(s.Outcomes), "[[matched matched unmatched] [matched]]")
}

func TestCompileReadsMappingOnlyIfNeeded(t *testing.T) {
	unreadable := errors.New("unreadable")
	for text, want := range map[string]error{"Lo/c;\nLtea/Main;": nil, "Ltea/Kettle;\nLtea/Main;": unreadable, "Ltea/*;": unreadable} {
		_, err := Compile(openDexes(t, example+"app.apk"), parse(t, text), func() (*r8map.Mapping, error) { return nil, unreadable })
		if err != want {
			t.Errorf("%q: got %v, want %v", text, err, want)
		}
	}
	s := must(Compile(openDexes(t, example+"app.apk"), exampleRules(t), func() (*r8map.Mapping, error) {
		return r8map.ReadFile(example + "mapping.txt")
	}))(t)
	if got := s.Outcomes.Count(Matched); got != 9 {
		t.Errorf("%d rules matched, want 9", got)
	}
}

func TestAnotherBuildsMapping(t *testing.T) {
	_, err := NewIndex(openDexes(t, example+"app-v2.apk"), must(r8map.ReadFile(example+"mapping.txt"))(t))
	if got, ok := errors.AsType[*MismatchError](err); !ok || *got != (MismatchError{AppID: "7ea0002", MappingID: "7ea0001"}) {
		t.Errorf("got %v, want a mismatch", err)
	}
}

func TestDiagnosis(t *testing.T) {
	residual, original := exampleIndexes(t)
	plain := must(NewIndex(openDexes(t, "../../conformance/app/app.apk"), nil))(t)
	for _, test := range []struct {
		x           *Index
		rules, want string
	}{
		{residual, "# nothing", "no rules"},
		{residual, "Ltea/Kettle;", "give its mapping.txt"},
		{residual, "Ltea/Main;\nLtea/Kettle;\nLtea/Leaf;", "give its mapping.txt"},
		{residual, "Lp/a;", "another build"},
		{plain, "Lo/a;\nLo/b0;", "the app is not obfuscated"},
		{plain, "Ltea/Kettle;", "none of the code"},
		{original, "HLtea/Kettle;->clamp(I)I", "R8 inlined"},
		{original, "HLtea/Main;->lambda$main$9()V", "only lambdas"},
	} {
		if got := must(test.x.Select(parse(t, test.rules)))(t).Diagnosis; !strings.Contains(got, test.want) {
			t.Errorf("%q: got %q, want %q", test.rules, got, test.want)
		}
	}
}

func TestRulesInOriginalNames(t *testing.T) {
	residual, x := exampleIndexes(t)
	s := must(residual.Select(parse(t, "Lo/b;\nHLo/b;->*\nSLo/f;->run()V\nPLo/h;->a(I)I")))(t)
	checkText(t, ruleText(t, x, s.Profile), `
		HLtea/Black;->steep(I)I  HLtea/Green;-><init>(I)V  HLtea/Green;->steep(I)I
		Ltea/Black;  Ltea/Green;
		PLtea/Thé;->goût(I)I
		SLtea/Main$$ExternalSyntheticLambda0;->run()V  SLtea/Main;->lambda$main$0(Ltea/Kettle;)V`)

	other := must(NewIndex(openDexes(t, example+"app-v2.apk"), nil))(t)
	if _, err := other.Rules(s.Profile); err == nil || !strings.Contains(err.Error(), "another build") {
		t.Errorf("another build's profile: %v", err)
	}
	s.Profile.Entries()[0].AddMethod(5000, profile.Hot)
	if _, err := x.Rules(s.Profile); err == nil || !strings.Contains(err.Error(), "out of range") {
		t.Errorf("a stray index: %v", err)
	}
}

func TestEveryItemRoundTrips(t *testing.T) {
	// In the second, both lambdas have one body and three methods one name.
	for _, x := range []*Index{editedIndex(t), editedIndex(t,
		"lambda$descale$1()", "lambda$main$0(tea.Kettle)", "void whistle():37:37 -> c", "void descale():1:1 -> c",
		"void <init>():24:24", "void descale():24:24", "void descale():15", "void tea.Kettle.descale():15",
	)} {
		for id := range len(x.methods) + len(x.classes) {
			p := x.newPicks()
			if id < len(x.methods) {
				p.flags[id] = profile.Startup
			} else {
				p.classes[id-len(x.methods)] = true
			}
			checkRoundTrip(t, x, must(x.profileOf(p))(t))
		}
	}
}

func TestNamesOfReferences(t *testing.T) {
	_, x := exampleIndexes(t)
	file := x.dexes[0].file
	lambda, _ := file.FindType("Lo/f;")
	constructor, _ := file.FindMethod(lambda, "<init>", "Lo/c;", "V")
	checkText(t, fmt.Sprint(x.ClassNames(0, lambda), x.MethodName(0, constructor)),
		"[Ltea/Main$$ExternalSyntheticLambda0;] Ltea/Main$$ExternalSyntheticLambda0;-><init>(Ltea/Kettle;)V")
}

func TestExpand(t *testing.T) {
	jar := must(zip.OpenReader(example + "original.jar"))(t)
	defer jar.Close()
	var classes []*classfile.Class
	for _, entry := range jar.File {
		c := must(classfile.Parse(must(fs.ReadFile(jar, entry.Name))(t)))(t)
		classes = append(classes, c, c)
	}
	exact, outcomes := Expand(classes, parse(t, `
		SLtea/Kettle;->w*(**)**
		HLtea/*;->watts()I
		Ltea/K*;
		Ltea/Gone;
		HLtea/Main;->lambda$main$1()V`))
	checkText(t, fmt.Sprint(exact, outcomes), `
		[HLtea/Appliance;->watts()I  Ltea/Kettle;  HSLtea/Kettle;->watts()I  SLtea/Kettle;->whistle()V]
		[[matched matched matched unmatched synthetic]]`)
}

func TestEditedListingKeepsReshapedMethods(t *testing.T) {
	_, x := exampleIndexes(t)
	const merged = "HLtea/Green;-><init>(I)V" // which only R8 has under this name
	s := must(x.Select(parse(t, merged+"\nLtea/Gone;")))(t)
	checkText(t, ruleText(t, x, s.Profile), merged+" Ltea/Black; Ltea/Green; Ltea/Leaf;")
}

func TestNumberedNamesAreSynthetic(t *testing.T) {
	residual, _ := exampleIndexes(t)
	s := must(residual.Select(parse(t, "Ltea/Main$onCreate$1;\nHLtea/Main;->run(Ltea/Main$2;)V\nLtea/Main$Inner;")))(t)
	if got, want := s.Outcomes[0], []Outcome{Synthetic, Synthetic, Unmatched}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
