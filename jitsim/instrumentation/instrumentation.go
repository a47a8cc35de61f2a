// Package instrumentation models ART's instrumentation: listeners for nine
// events, the level that each client asks for, and deoptimization of one method
// or of everything. It also names the classes and methods of a run, which is
// all that the JIT model knows about the source of its events.
//
// Nothing in the package is safe for concurrent use.
package instrumentation

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

// Level says how far a client needs execution to be slowed down.
type Level uint8

// The levels, in order.
const (
	Nothing     Level = iota // compiled code runs as it is
	Stubs                    // compiled code reports entries and exits
	Interpreter              // all bytecode is interpreted
)

var levelNames = []string{"nothing", "stubs", "interpreter"}

func (l Level) String() string { return levelNames[l] }

// ParseLevel reads a level as [Level.String] writes it.
func ParseLevel(name string) (Level, error) {
	i := slices.Index(levelNames, name)
	if i < 0 {
		return 0, fmt.Errorf("unknown instrumentation level %q (want nothing, stubs or interpreter)", name)
	}
	return Level(i), nil
}

// Variant picks one release's rules for levels and deoptimization. Every variant
// offers the nine events and the handler table of Android 7.
type Variant uint8

// The variants.
const (
	Android7 Variant = iota
	// Android11 promotes every request for Stubs to Interpreter, for good, once
	// a client has asked for Interpreter.
	Android11
	// Android16 needs no EnableDeoptimization.
	Android16
)

var errNotEnabled = errors.New("deoptimization is not enabled")

// Instrumentation is the state that ART's clients (debugger, tracer, agents)
// share. Where ART would abort, a method returns an error and changes nothing.
type Instrumentation struct {
	listened Events
	level    Level

	variant   Variant
	program   *Program
	listeners [len(eventNames)][]*Listener
	requests  map[string]Level
	tracers   map[string]bool
	observers []func()

	deoptimized         map[MethodID]bool
	deoptEnabled        bool
	exitStubs           bool
	forcedInterpretOnly bool
	stubsPromoted       bool
}

// New returns the instrumentation of a run whose methods are in program.
func New(variant Variant, program *Program) *Instrumentation {
	return &Instrumentation{
		variant:     variant,
		program:     program,
		requests:    map[string]Level{},
		tracers:     map[string]bool{},
		deoptimized: map[MethodID]bool{},
	}
}

// Observe calls f after each change to the listeners, the level or the set of
// deoptimized methods, so that a caller can cache what follows from them.
func (in *Instrumentation) Observe(f func()) { in.observers = append(in.observers, f) }

func (in *Instrumentation) changed() {
	for _, f := range in.observers {
		f()
	}
}

// Level returns the highest level that a client has asked for.
func (in *Instrumentation) Level() Level { return in.level }

// Users returns the number of clients with a request.
func (in *Instrumentation) Users() int { return len(in.requests) }

// AreAllMethodsDeoptimized reports whether the level is Interpreter.
func (in *Instrumentation) AreAllMethodsDeoptimized() bool { return in.level == Interpreter }

// InterpretOnly reports whether all bytecode is interpreted.
func (in *Instrumentation) InterpretOnly() bool {
	return in.level == Interpreter || in.forcedInterpretOnly
}

// ForceInterpretOnly has all bytecode interpreted from now on, like -Xint.
func (in *Instrumentation) ForceInterpretOnly() {
	in.forcedInterpretOnly = true
	in.changed()
}

// AreExitStubsInstalled reports whether returns from compiled frames are hooked.
func (in *Instrumentation) AreExitStubsInstalled() bool { return in.exitStubs }

// IsDeoptimized reports whether m itself was deoptimized, whatever the level.
func (in *Instrumentation) IsDeoptimized(m MethodID) bool { return in.deoptimized[m] }

// MustInterpret reports whether m has to run interpreted, whatever code it has.
func (in *Instrumentation) MustInterpret(m MethodID) bool {
	return in.program.Methods[m].HasBytecode() && (in.InterpretOnly() || in.deoptimized[m])
}

// ShouldNotifyMethodEnterExitEvents reports whether installing stubs has to
// report entries for the frames that are already on the stack.
func (in *Instrumentation) ShouldNotifyMethodEnterExitEvents() bool {
	return in.listened&(MethodEntered|MethodExited) != 0 && !in.deoptEnabled && in.level != Interpreter
}

// ConfigureStubs sets the level that the client named key asks for. Nothing
// withdraws its request.
func (in *Instrumentation) ConfigureStubs(key string, level Level) {
	if level == Nothing {
		delete(in.requests, key)
	} else {
		in.requests[key] = level
	}
	in.stubsPromoted = in.stubsPromoted || in.variant == Android11 && level == Interpreter
	highest := Nothing
	for request := range maps.Values(in.requests) {
		if in.stubsPromoted {
			request = Interpreter
		}
		highest = max(highest, request)
	}
	if highest != in.level {
		in.level = highest
		in.exitStubs = highest > Nothing || len(in.deoptimized) > 0
		in.changed()
	}
}

// EnableDeoptimization allows DeoptimizeEverything. On Android16, where that is
// always allowed, it does nothing.
func (in *Instrumentation) EnableDeoptimization() error {
	switch {
	case in.variant == Android16:
		return nil
	case in.deoptEnabled:
		return errors.New("deoptimization is already enabled")
	case len(in.deoptimized) > 0:
		return errors.New("cannot enable deoptimization while methods are deoptimized")
	}
	in.deoptEnabled = true
	return nil
}

func (in *Instrumentation) mayDeoptimize() bool { return in.deoptEnabled || in.variant == Android16 }

// DisableDeoptimization undoes DeoptimizeEverything(key) and every Deoptimize.
func (in *Instrumentation) DisableDeoptimization(key string) error {
	if !in.mayDeoptimize() {
		return errNotEnabled
	}
	if in.level == Interpreter || in.variant == Android16 {
		in.ConfigureStubs(key, Nothing)
	}
	in.deoptEnabled = false
	if len(in.deoptimized) > 0 {
		clear(in.deoptimized)
		in.undeoptimized()
	}
	return nil
}

// Deoptimize makes m run interpreted and keeps the JIT from compiling it. The
// level does not change.
func (in *Instrumentation) Deoptimize(m MethodID) error {
	switch {
	case !in.program.Methods[m].HasBytecode():
		return fmt.Errorf("cannot deoptimize %s: it is native, abstract or a proxy", in.program.MethodName(m))
	case in.deoptimized[m]:
		return fmt.Errorf("%s is already deoptimized", in.program.MethodName(m))
	}
	in.deoptimized[m] = true
	in.exitStubs = true
	in.changed()
	return nil
}

// Undeoptimize undoes Deoptimize(m).
func (in *Instrumentation) Undeoptimize(m MethodID) error {
	if !in.deoptimized[m] {
		return fmt.Errorf("%s is not deoptimized", in.program.MethodName(m))
	}
	delete(in.deoptimized, m)
	in.undeoptimized()
	return nil
}

func (in *Instrumentation) undeoptimized() {
	// Android 7 drops the exit stubs even under a client that asked for Stubs.
	stubsNeeded := in.level == Interpreter || in.level == Stubs && in.variant != Android7
	if len(in.deoptimized) == 0 && !stubsNeeded {
		in.exitStubs = false
	}
	in.changed()
}

// DeoptimizeEverything asks for the Interpreter level on behalf of key.
func (in *Instrumentation) DeoptimizeEverything(key string) error {
	if !in.mayDeoptimize() {
		return errNotEnabled
	}
	in.ConfigureStubs(key, Interpreter)
	return nil
}

// UndeoptimizeEverything withdraws key's request. Methods that were deoptimized
// one by one stay so.
func (in *Instrumentation) UndeoptimizeEverything(key string) error {
	switch {
	case !in.mayDeoptimize():
		return errNotEnabled
	case in.level != Interpreter:
		return fmt.Errorf("cannot undeoptimize everything at level %s", in.level)
	}
	in.ConfigureStubs(key, Nothing)
	return nil
}

// EnableMethodTracing asks for the level that a tracer needs.
func (in *Instrumentation) EnableMethodTracing(key string, needsInterpreter bool) {
	level := Stubs
	if needsInterpreter {
		level = Interpreter
	}
	in.tracers[key] = true
	in.ConfigureStubs(key, level)
	in.changed()
}

// DisableMethodTracing withdraws the tracer's request.
func (in *Instrumentation) DisableMethodTracing(key string) {
	delete(in.tracers, key)
	in.ConfigureStubs(key, Nothing)
	in.changed()
}

// IsTracing reports whether some client has method tracing enabled.
func (in *Instrumentation) IsTracing() bool { return len(in.tracers) > 0 }
