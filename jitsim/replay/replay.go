// Package replay drives the JIT model with a method trace.
//
// A trace leaves out loops, resolution misses and, if it is sampled, most calls,
// all of which make methods hot. It is therefore played under two opposite
// assumptions. They give an estimate, not a guarantee: a trace also hides
// deoptimization, and tracing changes the speed of the run.
package replay

import (
	"fmt"
	"time"

	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/jitsim/trace"
)

// MaxOpenFrames is the most calls that may be in progress, over all threads.
const MaxOpenFrames = 1 << 20

// Bound is an assumption about what the trace does not show.
type Bound uint8

const (
	// Least counts only the entries in the trace.
	Least Bound = iota
	// Most has every call miss the resolution cache, and every method that may
	// have a loop spend all its own time in it. It is meant for a runtime that
	// compiles in no time.
	Most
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
	// How far down the stack an exit looks for its entry, if exits were lost.
	maxLostExits = 256
)

// Target is a fresh runtime and the assumption to play it under.
type Target struct {
	Runtime *jit.Runtime
	Bound   Bound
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
		if p.play(events); p.open > MaxOpenFrames {
			return fmt.Errorf("more than %d calls are in progress at once, so the trace has lost its returns", MaxOpenFrames)
		}
		if progress != nil {
			progress(len(events))
		}
		return nil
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
