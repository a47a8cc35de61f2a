package classlib

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/artprof/artprof/libprofile/dex"
)

var update = flag.Bool("update", false, "rewrite scope.txt")

const scopeHeader = `# The classes and members that a program can use. The list is frozen; see docs/interpreter.md.
`

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// visibleMembers lists what a class declares for programs, itself or through superclasses
// that they cannot name.
func visibleMembers(f *dex.File, class dex.Class) []string {
	const visible, synthetic = dex.Public | dex.Protected, dex.Access(0x1000)
	var lines []string
	for inherited := false; !inherited || class.Access&dex.Public == 0; inherited = true {
		members := must(f.Members(class))
		for _, def := range slices.Concat(members.StaticFields, members.InstanceFields) {
			if id := f.Field(def.Index); def.Access&visible != 0 {
				lines = append(lines, "  "+f.String(id.Name)+":"+f.Type(id.Type))
			}
		}
		for _, def := range members.Methods {
			if id := f.Method(def.Index); def.Access&visible != 0 && def.Access&synthetic == 0 {
				lines = append(lines, "  "+f.String(id.Name)+f.Signature(id.Proto))
			}
		}
		if !class.HasSuper {
			break
		}
		super, _ := f.FindClass(class.Super)
		class = f.Class(super)
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func TestScopeIsFrozen(t *testing.T) {
	f := must(Files())[0]
	var classes []string
	for i := range f.NumClasses() {
		if class := f.Class(dex.ClassIndex(i)); class.Access&dex.Public != 0 {
			lines := append([]string{dex.DotName(f.Type(class.Type))}, visibleMembers(f, class)...)
			classes = append(classes, strings.Join(lines, "\n")+"\n")
		}
	}
	slices.Sort(classes)
	got := scopeHeader + strings.Join(classes, "")
	if *update {
		if err := os.WriteFile("scope.txt", []byte(got), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	want := strings.ReplaceAll(string(must(os.ReadFile("scope.txt"))), "\r\n", "\n")
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the library's scope has changed (-scope.txt +classes.dex):\n%s\n"+
			"If that is meant, run this test with -update, and then scripts/build-dex probes.", diff)
	}
}
