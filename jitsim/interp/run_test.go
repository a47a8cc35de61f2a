package interp

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
)

// program returns the configuration for a committed test program, such as "programs/Text".
func program(path, class string, args ...string) Config {
	data := must(os.ReadFile("../../conformance/testdata/run/" + path + ".dex"))
	return Config{Dexes: must(dex.Parse(data)), MainClass: "L" + class + ";", Args: args}
}

func listen(rt *jit.Runtime, events instrumentation.Events, handle func(*instrumentation.Event)) {
	rt.Instrumentation().AddListener(&instrumentation.Listener{Handle: handle}, events)
}

func output(t *testing.T, rt *jit.Runtime, config Config) (string, Result) {
	t.Helper()
	var out strings.Builder
	config.Stdout, config.Stderr = &out, &out
	result, err := Run(rt, config)
	if err != nil || result.ExitCode != 0 {
		t.Fatalf("%s: exit code %d, %v\n%s", config.MainClass, result.ExitCode, err, &out)
	}
	return out.String(), result
}

// codeOf returns the bytecode of an app's method.
func codeOf(f *dex.File, p *instrumentation.Program, id instrumentation.MethodID) dex.Code {
	m := p.Methods[id]
	class, _ := f.FindType(p.Classes[m.Class].Descriptor)
	params, result, _ := strings.Cut(m.Signature[1:], ")")
	index, _ := f.FindMethod(class, m.Name, params, result)
	def, _, _ := f.FindMethodDef(index)
	return must(f.Code(def))
}

// The golden programs are compared with the JDK elsewhere. Here they must run every
// instruction, do the same under a listener, and report branches that are true.
func TestWatchedProgramsRunEveryInstruction(t *testing.T) {
	var executed [256]bool
	configs := []Config{program("smali/rare", "Rare")}
	for _, name := range []string{"Arithmetic", "Classes", "Containers", "Control", "Instructions", "Lambdas", "Text"} {
		configs = append(configs, program("programs/"+name, name))
	}
	for _, config := range configs {
		config.Limits.Depth = 6000
		want, wantResult := output(t, newRuntime(), config)

		rt, codes, promised := newRuntime(), map[instrumentation.MethodID]dex.Code{}, int64(-1)
		rt.Instrumentation().ConfigureStubs("test", instrumentation.Interpreter)
		listen(rt, instrumentation.AllEvents, func(e *instrumentation.Event) {
			switch e.Kind {
			case instrumentation.Branch:
				promised = int64(e.DexPC) + int64(e.Offset)
			case instrumentation.DexPcMoved:
				if promised >= 0 && promised != int64(e.DexPC) {
					t.Fatalf("%s: a branch to %#x went to %#x", rt.Program().MethodName(e.Method), promised, e.DexPC)
				}
				if _, known := codes[e.Method]; !known {
					codes[e.Method] = codeOf(config.Dexes[0], rt.Program(), e.Method)
				}
				promised, executed[codes[e.Method].Opcode(int(e.DexPC))] = -1, true
			}
		})
		if got, result := output(t, rt, config); got != want || result != wantResult {
			t.Errorf("%s: a listener changed the run from %+v to %+v, printing\n%s", config.MainClass, wantResult, result, got)
		}
	}
	for op, ran := range executed {
		if op := dex.Opcode(op); op.Valid() && !ran {
			t.Errorf("no program runs %v", op)
		}
	}
}

func TestEventsFollowTierAndLevel(t *testing.T) {
	const (
		calls       = instrumentation.MethodEntered | instrumentation.MethodExited | instrumentation.MethodUnwind
		alwaysHeard = instrumentation.ExceptionCaught
		notInStep   = instrumentation.FieldRead | instrumentation.InvokeVirtualOrInterface
		interpreted = instrumentation.AllEvents &^ notInStep
	)
	for _, test := range []struct {
		compiled bool
		level    instrumentation.Level
		want     instrumentation.Events
	}{
		{false, instrumentation.Nothing, interpreted},
		{true, instrumentation.Nothing, alwaysHeard},
		{true, instrumentation.Stubs, alwaysHeard | calls},
		{true, instrumentation.Interpreter, interpreted},
	} {
		config := must(jit.Preset(jit.ART16))
		if test.compiled {
			config.Profile = func(string, *instrumentation.Method) profile.Flags { return profile.Hot }
		}
		rt := must(jit.New(config))
		rt.Instrumentation().ConfigureStubs("test", test.level)
		var heard instrumentation.Events
		listen(rt, instrumentation.AllEvents, func(e *instrumentation.Event) {
			if rt.Program().Methods[e.Method].Name == "step" {
				heard |= e.Kind
			}
		})
		if output(t, rt, program("programs/Events", "Events")); heard != test.want {
			t.Errorf("compiled %v at level %v: heard %v, want %v", test.compiled, test.level, heard, test.want)
		}
	}
}

func TestCallsAndBackEdgesAreCountedExactly(t *testing.T) {
	rt := newRuntime()
	output(t, rt, program("programs/Sites", "Sites"))
	usage := func(name string) jit.Usage {
		i := slices.IndexFunc(rt.Program().Methods, func(m instrumentation.Method) bool { return m.Name == name })
		return rt.Usage(instrumentation.MethodID(i))
	}
	main, surprised := usage("main"), usage("surprised")
	if total := main.Total(); total.Calls != 1 || total.BackEdges < 250_000 || main[jit.OSR].BackEdges == 0 {
		t.Errorf("main: %+v", main)
	}
	if surprised.Total().Calls != 250_000 || surprised[jit.Baseline].Calls == 0 || surprised[jit.OSR].Calls == 0 {
		t.Errorf("surprised, which ends up inlined into main: %+v", surprised)
	}
}

type brokenPipe struct{}

var errBroken = errors.New("broken pipe")

func (brokenPipe) Write([]byte) (int, error) { return 0, errBroken }

func TestFailedOutputStopsTheProgram(t *testing.T) {
	config := program("programs/Endings", "Endings", "spin")
	config.Stdout = brokenPipe{}
	if _, err := Run(newRuntime(), config); !errors.Is(err, errBroken) {
		t.Errorf("error = %v", err)
	}
}

func BenchmarkWorkloads(b *testing.B) {
	for _, name := range []string{"calls", "allocation", "arrays", "library"} {
		b.Run(name, func(b *testing.B) {
			config := program("programs/Workloads", "Workloads", name, "100")
			var steps int64
			for b.Loop() {
				steps += must(Run(newRuntime(), config)).Steps
			}
			b.ReportMetric(float64(b.Elapsed())/float64(steps), "ns/step")
		})
	}
}
