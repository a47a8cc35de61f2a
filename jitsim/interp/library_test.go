package interp

import (
	"cmp"
	"os"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/libprofile/dex"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func newRuntime() *jit.Runtime { return must(jit.New(must(jit.Preset(jit.ART16)))) }

// No program reaches every instruction of the library, so this links them all.
func TestWholeLibraryLinks(t *testing.T) {
	vm := must(newVM(newRuntime(), Config{}))
	f, bound := vm.files[0], map[string]bool{}
	for i := range f.NumClasses() {
		c := must(vm.load(f.Type(f.Class(dex.ClassIndex(i)).Type)))
		for _, m := range c.methods {
			if m.is(dex.Abstract) || m.name == "metafactory" {
				continue
			}
			if m.frameSize == 0 {
				if err := vm.prepare(m); err != nil {
					t.Fatal(err)
				}
			}
			bound[c.descriptor+m.name], bound[c.descriptor+m.name+m.signature] = true, true
			for i := range m.ops {
				if op := &m.ops[i]; op.code == opLink {
					if err := vm.link(&frame{method: m}, op); err != nil {
						t.Errorf("%s, dex pc %#x: %v", m, op.dexPC, err)
					}
				}
			}
		}
	}
	for class, table := range nativeClasses {
		for name := range table {
			if !bound[class+name] {
				t.Errorf("%s does not declare the native method %s", class, name)
			}
		}
	}
}

// libraryRun runs a program that must print what the JDK did, and adds the library's
// methods that it calls to ran.
func libraryRun(t *testing.T, config Config, jdkOutput string, ran map[string]bool) {
	t.Helper()
	var out strings.Builder
	config.Stdout = &out
	vm := must(newVM(newRuntime(), config))
	if code, err := vm.finish(vm.runMain()); code != 0 || cmp.Or(err, vm.stdout.Flush()) != nil {
		t.Fatalf("%s: exit code %d, %v", config.MainClass, code, err)
	}
	want := strings.ReplaceAll(string(must(os.ReadFile("../../conformance/testdata/run/"+jdkOutput))), "\r\n", "\n")
	if diff := gocmp.Diff(strings.Split(want, "\n"), strings.Split(out.String(), "\n")); diff != "" {
		t.Errorf("%s (-JDK +interpreter):\n%s\ndocs/interpreter.md says how to find the call that differs.", config.MainClass, diff)
	}
	for _, m := range vm.methods {
		ran[cmp.Or(m.original, m).ruleName()] = true
	}
}

// notOnTheJDK gives the reason for each method that no program compared with the JDK can run.
var notOnTheJDK = map[string]string{
	"java.lang.System.unsupported":       stopsTheRun,
	"java.lang.Thread.start":             stopsTheRun,
	"java.util.regex.Parser.stop":        stopsTheRun,
	"java.util.regex.Parser.unsupported": stopsTheRun,

	"java.util.ArrayDeque.clone": cloneBridge,
	"java.util.EnumMap.clone":    cloneBridge,
	"java.util.EnumSet.clone":    cloneBridge,
	"java.util.EnumSet$1.clone":  cloneBridge,

	"java.lang.Math.<init>":                          "only the private constructor of StrictMath names it",
	"java.lang.Record.<init>":                        "it is empty, and dx cannot read a record",
	"java.lang.invoke.LambdaMetafactory.metafactory": "javac needs the declaration, and the interpreter links lambdas itself",
}

const (
	stopsTheRun = "it stops the run, which endings.txtar checks"
	cloneBridge = "javac adds a bridge for Object.clone, which is protected"
)

func TestEveryLibraryMethodIsComparedWithTheJDK(t *testing.T) {
	ran := map[string]bool{}
	libraryRun(t, program("library/Library", "probe/Library"), "library/Library.out", ran)
	libraryRun(t, program("smali/rare", "Rare"), "programs/Twin.out", ran)

	vm := must(newVM(newRuntime(), Config{}))
	var total, compared, barriers int
	excused := map[string]int{}
	for f, i := vm.files[0], 0; i < f.NumClasses(); i++ {
		for _, m := range must(vm.load(f.Type(f.Class(dex.ClassIndex(i)).Type))).methods {
			if m.is(dex.Abstract) {
				continue
			}
			total++
			switch name := m.class.String() + "." + m.name; {
			case ran[m.ruleName()]:
				compared++
			case m.is(dex.Private) && m.member == member{"<init>", "()V"}:
				barriers++ // it is there so that nothing can call it
			case notOnTheJDK[name] != "":
				excused[name]++
			default:
				t.Errorf("no program runs %s", m)
			}
		}
	}
	for name := range notOnTheJDK {
		if excused[name] != 1 {
			t.Errorf("the reason given for %s must cover one method, and covers %d", name, excused[name])
		}
	}
	t.Logf("%d of %d methods ran; %d of the others are private constructors", compared, total, barriers)
}
