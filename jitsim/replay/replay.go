// Package replay drives the JIT model with a method trace.
//
// A trace leaves out loops, resolution misses and, if it is sampled, most calls,
// all of which make methods hot. It is therefore played under two opposite
// assumptions, or a guess from the bytecode. They give an estimate, not a guarantee:
// a trace also hides deoptimization, and tracing changes the speed of the run.
package replay

import (
	"time"

	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/jitsim/trace"
	"github.com/artprof/artprof/libprofile/inline"
	"github.com/artprof/artprof/libprofile/recording/methodtrace"
)

// Bound is an assumption about what the trace does not show.
type Bound uint8

const (
	// Least counts only the entries in the trace.
	Least Bound = iota
	// Most has every call miss the resolution cache, and every method that may
	// have a loop spend all its own time in it. It is meant for a runtime that
	// compiles in no time.
	Most
	// Likely lies between the two, and needs [Target.Bytecode]. It matches each call
	// to an instruction of its caller, which shows the rounds of loops that make calls
	// and the misses in the resolution cache. It estimates the rounds of other loops
	// from a method's own time. In a sampled trace, all that time counts as a slow
	// loop. One target at most may have it.
	Likely
)

// What Most takes one count of hotness to cost. Tracing runs in the slow
// interpreter, where a loop needs longer than this to go round. A sampled run
// is at full speed, and hides calls and their misses too.
const (
	tracedIteration  = 20 * time.Nanosecond
	sampledIteration = time.Nanosecond
)

const (
	// A long stay in an interpreted frame is played in steps, so that it can
	// move to OSR code on the way.
	loopStep     = 50 * time.Microsecond
	maxLoopSteps = 256
)

// Target is a fresh runtime and the assumption to play it under.
type Target struct {
	Runtime *jit.Runtime
	Bound   Bound
	// Bytecode, if not nil, is the app's code, from which the runtime works out what
	// compiled code inlines. Targets may share one.
	Bytecode *inline.Program
}

// App says what is known about the code that a trace names.
type App interface {
	// Class describes the class with a descriptor.
	Class(descriptor string) instrumentation.Class
	// Describe adds flags and sizes to a method of a class that is not the platform's.
	Describe(class string, m *instrumentation.Method)
}

// Play plays t once into all the targets and finishes them. Only the first
// gets an account of platform code. Progress, if not nil, is told
// of each further number of records played.
func Play(t *trace.Trace, app App, targets []Target, progress func(records int)) error {
	if len(targets) == 0 {
		return nil
	}
	p := newPlayer(t, app, targets)
	err := t.Events(func(events []trace.Event) error {
		if p.play(events); progress != nil {
			progress(len(events))
		}
		return methodtrace.CheckOpenCalls(p.open)
	})
	if err != nil {
		return err
	}
	for _, target := range targets {
		target.Runtime.Tick(t.Duration)
		target.Runtime.Finish()
	}
	return nil
}

// UnnamedClass is the class of the methods that a trace uses but never names.
// They count as platform code.
const UnnamedClass = "L(unnamed);"
