package instrumentation

import (
	"fmt"
	"testing"
)

// The methods of the test program.
const (
	plain MethodID = iota
	other
	native
	abstract
	proxy
)

func newInstrumentation(v Variant) *Instrumentation {
	p := &Program{}
	c := p.AddClass(Class{Descriptor: "La/B;"})
	for i, flags := range []MethodFlags{0, Static, Native, Abstract, Proxy} {
		p.AddMethod(Method{Class: c, Name: fmt.Sprint("m", i), Signature: "()V", Flags: flags})
	}
	return New(v, p)
}

type state struct {
	level     Level
	users     int
	exitStubs bool
}

func check(t *testing.T, in *Instrumentation, want state) {
	t.Helper()
	if got := (state{in.Level(), in.Users(), in.AreExitStubsInstalled()}); got != want {
		t.Errorf("state = %+v, want %+v", got, want)
	}
	if all := want.level == Interpreter; in.AreAllMethodsDeoptimized() != all || in.InterpretOnly() != all {
		t.Errorf("at level %v: all deoptimized = %v, interpret only = %v", want.level, in.AreAllMethodsDeoptimized(), in.InterpretOnly())
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var levels = []Level{Nothing, Stubs, Interpreter}

func TestEveryTransitionOfOneClient(t *testing.T) {
	after := map[Level]state{Nothing: {Nothing, 0, false}, Stubs: {Stubs, 1, true}, Interpreter: {Interpreter, 1, true}}
	for _, from := range levels {
		for _, to := range levels {
			t.Run(fmt.Sprint(from, "-", to), func(t *testing.T) {
				in := newInstrumentation(Android7)
				in.ConfigureStubs("A", from)
				check(t, in, after[from])
				in.ConfigureStubs("A", to)
				check(t, in, after[to])
				if in.HandlerTable() != MainHandlerTable {
					t.Error("a level changed the handler table")
				}
			})
		}
	}
}

func TestEveryTransitionOfTwoClients(t *testing.T) {
	after := [3][3]state{ // by the requests of A and B
		{{Nothing, 0, false}, {Stubs, 1, true}, {Interpreter, 1, true}},
		{{Stubs, 1, true}, {Stubs, 2, true}, {Interpreter, 2, true}},
		{{Interpreter, 1, true}, {Interpreter, 2, true}, {Interpreter, 2, true}},
	}
	for _, variant := range []Variant{Android7, Android16} {
		for n := range 3 * 3 * 3 * 3 {
			a, b, nextA, nextB := levels[n%3], levels[n/3%3], levels[n/9%3], levels[n/27]
			in := newInstrumentation(variant)
			in.ConfigureStubs("A", a)
			in.ConfigureStubs("B", b)
			check(t, in, after[a][b])
			in.ConfigureStubs("A", nextA)
			check(t, in, after[nextA][b])
			in.ConfigureStubs("B", nextB)
			check(t, in, after[nextA][nextB])
		}
	}
}

func TestAndroid11PromotesStubsForGood(t *testing.T) {
	in := newInstrumentation(Android11)
	in.ConfigureStubs("A", Stubs)
	check(t, in, state{Stubs, 1, true})
	in.ConfigureStubs("B", Interpreter)
	in.ConfigureStubs("B", Nothing)
	check(t, in, state{Interpreter, 1, true})
	in.ConfigureStubs("A", Nothing)
	check(t, in, state{Nothing, 0, false})
	in.ConfigureStubs("C", Stubs)
	check(t, in, state{Interpreter, 1, true})
}

func TestMixedDeoptimization(t *testing.T) {
	in := newInstrumentation(Android7)
	must(t, in.EnableDeoptimization())
	must(t, in.Deoptimize(plain))
	check(t, in, state{Nothing, 0, true})
	if !in.MustInterpret(plain) || in.MustInterpret(other) {
		t.Error("only the deoptimized method must be interpreted")
	}
	must(t, in.DeoptimizeEverything("A"))
	check(t, in, state{Interpreter, 1, true})
	if !in.MustInterpret(other) || in.MustInterpret(native) || in.IsDeoptimized(other) {
		t.Error("all bytecode must be interpreted, without joining the set")
	}
	must(t, in.UndeoptimizeEverything("A"))
	check(t, in, state{Nothing, 0, true})
	if !in.IsDeoptimized(plain) {
		t.Error("UndeoptimizeEverything emptied the set")
	}
	must(t, in.Undeoptimize(plain))
	check(t, in, state{Nothing, 0, false})
}

func TestUndeoptimizeUnderStubs(t *testing.T) {
	for variant, keepsStubs := range map[Variant]bool{Android7: false, Android11: true, Android16: true} {
		in := newInstrumentation(variant)
		in.ConfigureStubs("A", Stubs)
		must(t, in.Deoptimize(plain))
		must(t, in.Undeoptimize(plain))
		check(t, in, state{Stubs, 1, keepsStubs})
	}
}

func TestDisableDeoptimization(t *testing.T) {
	in := newInstrumentation(Android7)
	must(t, in.EnableDeoptimization())
	must(t, in.Deoptimize(plain))
	must(t, in.DeoptimizeEverything("A"))
	must(t, in.DisableDeoptimization("A"))
	check(t, in, state{Nothing, 0, false})
	must(t, in.EnableDeoptimization()) // the set is empty and the flag clear again

	// Below Interpreter, only Android 16 withdraws the client's request.
	for variant, want := range map[Variant]state{Android7: {Stubs, 1, true}, Android16: {Nothing, 0, false}} {
		in := newInstrumentation(variant)
		must(t, in.EnableDeoptimization())
		in.ConfigureStubs("A", Stubs)
		must(t, in.DisableDeoptimization("A"))
		check(t, in, want)
	}
}

func TestRefusals(t *testing.T) {
	in := newInstrumentation(Android7)
	refused := func(what string, err error) {
		t.Helper()
		if err == nil {
			t.Errorf("%s was allowed", what)
		}
	}
	refused("DeoptimizeEverything while disabled", in.DeoptimizeEverything("A"))
	refused("UndeoptimizeEverything while disabled", in.UndeoptimizeEverything("A"))
	refused("disabling while disabled", in.DisableDeoptimization("A"))
	refused("Undeoptimize of a normal method", in.Undeoptimize(plain))
	for _, m := range []MethodID{native, abstract, proxy} {
		refused("Deoptimize without bytecode", in.Deoptimize(m))
	}
	check(t, in, state{Nothing, 0, false})
	must(t, in.Deoptimize(plain))
	refused("a second Deoptimize", in.Deoptimize(plain))
	refused("enabling with a method in the set", in.EnableDeoptimization())
	must(t, in.Undeoptimize(plain))
	must(t, in.EnableDeoptimization())
	refused("enabling twice", in.EnableDeoptimization())
	refused("UndeoptimizeEverything at level Nothing", in.UndeoptimizeEverything("A"))
	must(t, newInstrumentation(Android16).DeoptimizeEverything("A"))
}

func TestMethodTracing(t *testing.T) {
	for needsInterpreter, level := range map[bool]Level{true: Interpreter, false: Stubs} {
		in := newInstrumentation(Android7)
		in.AddListener(&Listener{}, MethodEntered)
		in.EnableMethodTracing("Tracer", needsInterpreter)
		check(t, in, state{level, 1, true})
		if !in.IsTracing() || in.ShouldNotifyMethodEnterExitEvents() == needsInterpreter {
			t.Errorf("at %v: tracing = %v, notify = %v", level, in.IsTracing(), in.ShouldNotifyMethodEnterExitEvents())
		}
		in.DisableMethodTracing("Tracer")
		check(t, in, state{Nothing, 0, false})
		must(t, in.EnableDeoptimization())
		if in.IsTracing() || in.ShouldNotifyMethodEnterExitEvents() {
			t.Error("still tracing, or notifying although deoptimization is enabled")
		}
	}
}

func TestForceInterpretOnly(t *testing.T) {
	in := newInstrumentation(Android7)
	in.ForceInterpretOnly()
	if !in.MustInterpret(plain) || in.AreAllMethodsDeoptimized() {
		t.Error("want methods interpreted at level Nothing")
	}
}
