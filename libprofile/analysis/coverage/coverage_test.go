package coverage

import (
	"slices"
	"strings"
	"testing"

	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
)

const examples = "../../../conformance/"

func openExample(t *testing.T, path string) []*app.Dex {
	t.Helper()
	a, err := app.Open(examples+path, "base.apk")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { a.Close() })
	return a.Dex
}

// measure gives every method the same flags.
func measure(t *testing.T, dexes []*app.Dex, flags profile.Flags, o Options) *Coverage {
	t.Helper()
	var entries []*profile.Entry
	for _, d := range dexes {
		e := &profile.Entry{DexID: d.DexID}
		for m := range d.NumMethods {
			e.AddMethod(dex.MethodIndex(m), flags)
		}
		entries = append(entries, e)
	}
	c, err := Measure(dexes, entries, o)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestWhatIsCompiled(t *testing.T) {
	dexes := openExample(t, "app/app.apk")
	for _, test := range []struct {
		api   int
		flags profile.Flags
		want  State
	}{
		{0, profile.Hot, Compiled}, {0, profile.Startup, Compiled}, {0, profile.PostStartup, Interpreted},
		{36, profile.Startup, Compiled}, {30, profile.Startup, Interpreted}, {34, profile.Hot, Compiled},
		{26, profile.PostStartup, Compiled},
	} {
		initializers := 0
		for _, p := range measure(t, dexes, test.flags, Options{API: test.api}).Packages {
			for _, class := range p.Classes {
				for _, m := range class.Methods {
					want := test.want
					if m.Name == "<clinit>" {
						want, initializers = Initializer, initializers+1
					}
					if m.State != want {
						t.Fatalf("API %d, %s: %s%s has state %d, want %d", test.api, test.flags, class.Descriptor, m.Name, m.State, want)
					}
				}
			}
		}
		if initializers == 0 {
			t.Fatal("the example has no static initializer")
		}
	}
}

func TestSizesAndHiddenClasses(t *testing.T) {
	dexes := openExample(t, "app/app.apk")
	// A second copy of a class is never loaded.
	c := measure(t, append(dexes, openExample(t, "app/app.apk")[2]), profile.Hot, Options{})
	table := c.Packages[slices.IndexFunc(c.Packages, func(p Package) bool { return p.Name == "tide.table" })]
	// 120 classes of 4 methods, each a const/16 and a return.
	if want := (Amount{480 * 6, 480 * 6, 480, 480}); table.Amount != want {
		t.Errorf("got %+v, want %+v", table.Amount, want)
	}
}

func TestMethodsGoToTheirSourceClass(t *testing.T) {
	mapping, err := r8map.ReadFile(examples + "obfuscated/mapping.txt")
	if err != nil {
		t.Fatal(err)
	}
	c := measure(t, openExample(t, "obfuscated/app.apk"), profile.Hot, Options{Mapping: mapping})
	var got []string
	for _, class := range c.Packages[0].Classes {
		for _, m := range class.Methods {
			got = append(got, class.Descriptor+m.Name+m.Proto)
		}
	}
	for _, want := range []string{
		"Ltea/Kettle;boil(ILjava/lang/String;)I",    // lost a parameter
		"Ltea/Labels;describe(I)Ljava/lang/String;", // moved into Kettle
		"Ltea/Main;lambda$main$0(Ltea/Kettle;)V",    // inlined into its lambda class
		"Ltea/Main$$ExternalSyntheticLambda1;<init>()V", "Ltea/Thé;goût(I)I",
	} {
		if !slices.Contains(got, want) {
			t.Errorf("no %s in\n%s", want, strings.Join(got, "\n"))
		}
	}
	if len(c.Packages) != 1 || c.Packages[0].Name != "tea" {
		t.Errorf("got %d packages, want only tea", len(c.Packages))
	}
}

func TestTotalsAgreeWithPackages(t *testing.T) {
	b, err := build.Open([]string{examples + "obfuscated/app.aab"}, "")
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close()
	owners, _ := b.Owners("tea")
	code, err := List(b, owners, false)
	if err != nil {
		t.Fatal(err)
	}
	entries := []*profile.Entry{{DexID: b.App.Dex[0].DexID}, nil}
	for m := range b.App.Dex[0].NumMethods {
		entries[0].AddMethod(dex.MethodIndex(m), profile.Hot)
	}
	want, got := code.Apply(entries, android.Compiler{}), code.Totals(entries, android.Compiler{})
	if got.Own != want.Own || got.Total != want.Total || got.Own.CompiledBytes == 0 {
		t.Errorf("got %+v, want %+v", got.Own, want.Own)
	}
}

func TestMergedLambdasGoToTheMajority(t *testing.T) {
	got := representative([]r8map.Method{{Class: "Lapp/A;"}, {Class: "Llib/B;"}, {Class: "Llib/C;"}})
	if dex.Package(got.Class) != "lib" {
		t.Errorf("got %s", got)
	}
}

func TestVerdict(t *testing.T) {
	code := func(owner build.Owner, bytes, compiled int) Package {
		return Package{Owner: owner, Amount: Amount{bytes, compiled, bytes, compiled}}
	}
	for _, test := range []struct {
		want     Verdict
		packages []Package
	}{
		{Nothing, []Package{code(build.Own, 100, 0), code(build.Library, 100, 0)}},
		{LibrariesOnly, []Package{code(build.Own, 100, 0), code(build.Library, 1000, 1)}},
		{LibrariesOnly, []Package{code(build.Own, 100, 4), code(build.Library, 100, 40)}},
		{CoversOwn, []Package{code(build.Own, 100, 4), code(build.Library, 100, 4)}},
		{CoversOwn, []Package{code(build.Own, 100, 5), code(build.Library, 100, 90)}},
		{CoversOwn, []Package{code(build.Own, 100, 1)}},
		{NeedsMapping, []Package{code(build.Own, 100, 0), code(build.Library, 100, 40), code(build.Obfuscated, 100, 0)}},
		{NoOwnCode, []Package{code(build.Library, 100, 40)}},
	} {
		if got := Of(test.packages).Verdict; got != test.want {
			t.Errorf("%+v: got %s, want %s", test.packages, got, test.want)
		}
	}
}
