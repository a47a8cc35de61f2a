package build_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/artprof/artprof/internal/testapk"
	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
)

const (
	fixtures = "../../conformance/obfuscated/"
	apk      = fixtures + "app.apk"
	mapping  = fixtures + "mapping.txt"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t *testing.T, mapping string, code ...string) *build.Build {
	b := must(build.Open(code, mapping))
	t.Cleanup(func() { b.Close() })
	return b
}

func parse(text string) []*rules.File {
	return []*rules.File{rules.Parse("rules.txt", text, rules.Standard)}
}

func TestLacksMapping(t *testing.T) {
	for b, want := range map[*build.Build]bool{
		open(t, "", apk):                             true,
		open(t, mapping, apk):                        false,
		open(t, mapping, apk).Unmapped():             true,
		open(t, "", fixtures+"app.aab"):              false,
		open(t, "", "../../conformance/app/app.apk"): false,
	} {
		if got := must(b.LacksMapping()); got != want {
			t.Errorf("%s (with a mapping: %t): got %t", b.Name, b.HasMapping(), got)
		}
	}
}

func TestNoMethodUsesAWrongMapping(t *testing.T) {
	b := open(t, fixtures+"mapping-v2.txt", apk)
	second := func(_ any, err error) error { return err }
	for i, err := range []error{
		b.Check(), second(b.Mapping()), second(b.Index()), second(b.Names()), second(b.Owners()), second(b.Select(parse("Ltea/Main;"))),
	} {
		if !errors.Is(err, baseline.ErrWrongMapping) || !strings.Contains(err.Error(), "mapping-v2.txt") {
			t.Errorf("call %d gave the error %v", i, err)
		}
	}
}

func TestBundlesMappingIsReadOnlyIfNeeded(t *testing.T) {
	code := testapk.Unzip(t, must(os.ReadFile(apk)), "classes.dex")
	bundle := must(input.FromBytes("app.aab", testapk.Zip(t,
		testapk.Entry{Name: "base/dex/classes.dex", Data: code.Data},
		testapk.Entry{Name: "BUNDLE-METADATA/com.android.tools.build.obfuscation/proguard.map", Data: []byte("not a mapping\n")})))
	b := build.New(nil, bundle)
	if _, err := b.Select(parse("Ltea/Main;")); err != nil || b.Check() != nil {
		t.Errorf("a kept name gave the error %v", err)
	}
	if _, err := b.Select(parse("Ltea/Kettle;")); !errors.As(err, new(*r8map.SyntaxError)) {
		t.Errorf("a renamed class gave the error %v", err)
	}
}

func TestOriginalRules(t *testing.T) {
	withApp, alone := must(open(t, mapping, apk).Names()), must(open(t, mapping).Names())
	for _, test := range []struct {
		names      *build.Names
		rule, want string
	}{
		{withApp, "HLo/c;->c()V+]Lo/e;Lo/b;", "HLtea/Kettle;->whistle()V+]Ltea/Leaf;Ltea/Green;"},
		{withApp, "Lo/b;", "Ltea/Green; Ltea/Black;"},
		{withApp, "SLo/b;->a(I)I", "SLtea/Green;->steep(I)I SLtea/Black;->steep(I)I"},
		{withApp, "[Lo/c;", "[Ltea/Kettle;"},
		{withApp, "HLjava/util/List;->add(Lo/c;)Z", "HLjava/util/List;->add(Ltea/Kettle;)Z"},
		{alone, "HLo/c;->c()V", "HLtea/Kettle;->whistle()V"},
		{alone, "Lo/b;", "Ltea/Green;"},
	} {
		var got []string
		for _, r := range test.names.OriginalRules(parse(test.rule)[0].Rules[0]) {
			got = append(got, r.String())
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s: got %s, want %s", test.rule, got, test.want)
		}
	}
}

func TestSynthetic(t *testing.T) {
	names := must(open(t, mapping, apk).Names())
	for residual, want := range map[r8map.Method]bool{{Class: "Lo/f;", Name: "run", Proto: "()V"}: true, {Class: "Lo/c;", Name: "c", Proto: "()V"}: false} {
		if d, def, ok := names.FindMethod(residual); !ok || names.Synthetic(d, def.Index) != want {
			t.Errorf("%s: found is %t, and synthetic should be %t", residual, ok, want)
		}
	}
}

func TestMappingAlone(t *testing.T) {
	b := open(t, mapping)
	if err := b.CheckNames([]r8map.Method{{Class: "Lo/c;", Name: "c", Proto: "()V"}, {Class: "Lo/h;"}}); err != nil {
		t.Error(err)
	}
	if err := b.CheckNames([]r8map.Method{{Class: "Lo/h;", Name: "c", Proto: "()V"}, {Class: "Lq/a;"}}); !errors.Is(err, baseline.ErrWrongMapping) {
		t.Errorf("another build's names gave the error %v", err)
	}
	altered := filepath.Join(t.TempDir(), "mapping.txt")
	if err := os.WriteFile(altered, []byte("# pg_map_hash: SHA-256 "+strings.Repeat("0", 64)+"\ntea.Kettle -> o.c:\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	if err := open(t, altered).Check(); !errors.Is(err, baseline.ErrWrongMapping) {
		t.Errorf("a mapping that fails its hash gave the error %v", err)
	}
}

func TestLibrariesAreOneBody(t *testing.T) {
	jar, both := open(t, "", fixtures+"original.jar"), open(t, "", fixtures+"original.jar", fixtures+"original.aar")
	if one, two := len(must(jar.Classes())), len(must(both.Classes())); one == 0 || two != 2*one {
		t.Errorf("got %d classes from one library, and %d from two", one, two)
	}
	if got := must(both.Owners()).Packages; !slices.Equal(got, []string{"tea"}) {
		t.Errorf("the own packages are %q", got)
	}
	if _, err := both.Index(); !errors.Is(err, build.ErrNoApp) {
		t.Errorf("an index of libraries gave the error %v", err)
	}
	if _, err := build.Open([]string{apk, fixtures + "original.jar"}, ""); !errors.As(err, new(*input.KindError)) {
		t.Errorf("an app and a library gave the error %v", err)
	}
}
