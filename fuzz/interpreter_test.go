package fuzz

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/jitsim/interp"
	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/libprofile/dex"
)

// interpret runs a program within small limits and describes all that came of it.
// Under watch it has a listener, for which each call must end as often as it begins.
func interpret(t *testing.T, files []*dex.File, class, arg string, version jit.Version, watch bool) string {
	config, err := jit.Preset(version)
	if err != nil {
		t.Fatal(err)
	}
	config.Warmup, config.Optimize = 512, 1024
	rt, err := jit.New(config)
	if err != nil {
		t.Fatal(err)
	}
	var open []instrumentation.MethodID
	if watch {
		rt.Instrumentation().ConfigureStubs("fuzz", instrumentation.Interpreter)
		rt.Instrumentation().AddListener(&instrumentation.Listener{Handle: func(e *instrumentation.Event) {
			switch last := len(open) - 1; {
			case e.Kind == instrumentation.MethodEntered:
				open = append(open, e.Method)
			case last < 0 || open[last] != e.Method:
				t.Fatalf("%v in %s, which is not the running method", e.Kind, rt.Program().MethodName(e.Method))
			case e.Kind == instrumentation.MethodExited || e.Kind == instrumentation.MethodUnwind:
				open = open[:last]
			}
		}}, instrumentation.AllEvents)
	}
	var out strings.Builder
	result, err := interp.Run(rt, interp.Config{
		Dexes: files, MainClass: class, Args: []string{arg}, Stdout: &out, Stderr: &out,
		Limits: interp.Limits{Steps: 200_000, Heap: 1 << 20, Depth: 64},
	})
	if errors.Is(err, interp.ErrInternal) {
		t.Fatal(err)
	}
	rt.Finish()
	return fmt.Sprint(out.String(), result, err)
}

// FuzzInterpreter checks that no DEX file faults the interpreter, and that what a
// program does depends on neither the model nor a listener.
func FuzzInterpreter(f *testing.F) {
	for _, seed := range [][3]string{
		{"programs/Arithmetic", "Arithmetic"}, {"programs/Classes", "Classes"}, {"programs/Control", "Control"},
		{"programs/Containers", "Containers"}, {"programs/Instructions", "Instructions"}, {"programs/Lambdas", "Lambdas"},
		{"programs/Text", "Text"}, {"programs/Events", "Events"}, {"programs/Endings", "Endings", "hoard"},
		{"programs/Endings", "Endings", "collect"}, {"smali/rare", "Rare"}, {"smali/malformed", "Malformed", "catchesForever"},
	} {
		data, err := os.ReadFile("../conformance/testdata/run/" + seed[0] + ".dex")
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data, "L"+seed[1]+";", seed[2])
	}
	f.Fuzz(func(t *testing.T, data []byte, class, arg string) {
		files, err := dex.Parse(data)
		if err != nil {
			return
		}
		plain, watched := interpret(t, files, class, arg, jit.ART16, false), interpret(t, files, class, arg, jit.ART11, true)
		if plain != watched {
			t.Errorf("without a listener:\n%s\nwith one:\n%s", plain, watched)
		}
	})
}
