package jit

import (
	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/libprofile/inline"
)

// failGuard handles a call for which optimized code has nothing to run.
func (t *Thread) failGuard(f *Frame, c *call, dexPC uint32, receiver instrumentation.ClassID) {
	rt := t.rt
	// Android 11 leaves the cache to the interpreter, which makes the call again.
	if c.guard != inline.ByHierarchy && !rt.countsUp {
		rt.note(&rt.sites[c.cache], receiver)
	}
	rt.discard(f.scope.code, Deoptimization{Cause: NewReceiver, DexPC: dexPC, Receiver: receiver})
	t.leaveCode(f)
}

// FailAccess reports that the array access at dexPC is about to throw. If JIT code
// checked for that ahead of a loop, it is discarded.
func (t *Thread) FailAccess(f *Frame, dexPC uint32) {
	if (f.Tier == Baseline || f.Tier == Optimized) && f.scope != nil && f.scope.source.HoistsChecks(int(dexPC)) {
		t.rt.discard(f.scope.code, Deoptimization{Cause: FailedCheck, DexPC: dexPC})
		t.leaveCode(f)
	}
}

// leaveCode moves the top frame to the interpreter, with those that it is inlined into.
func (t *Thread) leaveCode(f *Frame) {
	for n := 1; n <= f.scope.depth && t.Outer != nil; n++ {
		t.Outer(n).deoptimize()
	}
	f.deoptimize()
}

func (f *Frame) deoptimize() { *f = Frame{Method: f.Method, Tier: Interpreted, deoptimized: true} }

// countDeoptimizedCall charges a frame for a call that it makes from the slow interpreter.
func (t *Thread) countDeoptimizedCall(f *Frame) {
	if f.deoptimized && !t.rt.countsTransitions {
		h := &t.rt.hot[f.Method]
		h.counter -= min(h.counter, 1)
	}
}

// discard sends a method back to the interpreter, unless it has other code by now.
// Its profiling record stays, with the caches and the baseline counter.
func (rt *Runtime) discard(code *body, why Deoptimization) {
	s := &rt.methods[code.method]
	if s.code != code {
		return
	}
	rt.stats.Deoptimizations++
	if log := rt.config.Log; log != nil {
		why.Time, why.Method = rt.now, code.method
		log.Deoptimizations = append(log.Deoptimizations, why)
	}
	if rt.countsUp {
		rt.hot[code.method].counter = 1
		s.wasWarm = s.wasWarm || s.record != nil
	}
	rt.replaceCode(code.method, nil)
}
