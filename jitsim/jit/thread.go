package jit

import (
	"iter"
	"time"

	"github.com/artprof/artprof/jitsim/instrumentation"
)

// Thread reports what one thread executes.
type Thread struct {
	// Stack, if set, yields the thread's frames in any order. The code cache
	// then spares the code that they run.
	Stack iter.Seq[Frame]
	// Outer, if set, returns the frame that is n below the top. When an inlined
	// method deoptimizes, the frames around it then move to the interpreter too.
	Outer func(n int) *Frame

	rt       *Runtime
	weight   int32
	resolved [256]uint32 // nterp's resolution cache; each slot is an address + 1
}

// NewThread adds a thread. Android 11 counts the work of the UI thread five times.
func (rt *Runtime) NewThread(ui bool) *Thread {
	t := &Thread{rt: rt, weight: 1}
	if ui && rt.countsUp {
		t.weight = int32(max(1, rt.config.Warmup/1000))
	}
	rt.threads = append(rt.threads, t)
	return t
}

// Enter reports a call of m and returns its frame.
func (t *Thread) Enter(m instrumentation.MethodID, caller Frame) Frame {
	if caller.scope != nil {
		return t.enterUnlocated(m, caller)
	}
	return t.enter(m, caller)
}

// enter is for a call that is not inlined.
func (t *Thread) enter(m instrumentation.MethodID, caller Frame) Frame {
	rt := t.rt
	h := &rt.hot[m]
	// Most calls on Android 16 only lower a counter. Which one is worked out without
	// a branch, since the processor cannot predict the tiers of a large app's methods.
	counted, baseline := oneIf(h.counted), oneIf(h.entry == Baseline)
	if rt.countsTransitions || rt.config.Optimize == 0 || counted&oneIf(h.counter == 0)|baseline&oneIf(h.baseline <= 1) != 0 {
		return t.enterSlowly(m, caller)
	}
	h.counter -= counted
	h.baseline -= baseline
	h.recent.Calls++
	return Frame{Method: m, Tier: h.entry, scope: h.scope}
}

func oneIf(condition bool) uint16 {
	if condition {
		return 1
	}
	return 0
}

// enterSlowly is enter for every case.
func (t *Thread) enterSlowly(m instrumentation.MethodID, caller Frame) Frame {
	rt := t.rt
	h := &rt.hot[m]
	if rt.config.Optimize == 0 && h.entry == Interpreted {
		rt.compileNow(m)
	}
	f := Frame{Method: m, Tier: h.entry, scope: h.scope}
	h.recent.Calls++
	if f.Tier != Interpreted {
		t.CallCompiled(caller)
		if f.Tier == Baseline {
			rt.countBaseline(m, 1)
		} else if h.counted {
			rt.countFast(m, 1)
		}
		return f
	}
	if rt.countsTransitions && caller.Tier > Interpreted {
		t.countTransition(m)
	}
	switch {
	case rt.countsUp:
		t.countUp(m, 1, false)
	case h.counter > 0:
		h.counter--
	default:
		rt.expire(m)
	}
	return f
}

// CallCompiled reports a call of compiled code by what it does to the caller alone.
// It can replace [Thread.Enter] for a platform method whose own calls need no count.
func (t *Thread) CallCompiled(caller Frame) {
	if t.rt.countsTransitions && caller.Tier == Interpreted {
		t.countTransition(caller.Method)
	}
}

// countTransition charges m for a call between interpreted and compiled code.
func (t *Thread) countTransition(m instrumentation.MethodID) {
	if rt := t.rt; rt.countsUp {
		t.countUp(m, rt.transitionWeight, false)
	} else if h := &rt.hot[m]; rt.slowInterpreter || h.forced {
		h.counter -= min(h.counter, 1)
	}
}

// BackEdge reports a taken branch whose offset is 0 or less. The frame may move
// to OSR code, or back to the interpreter if instrumentation demands it.
func (t *Thread) BackEdge(f *Frame) {
	t.BackEdges(f, 1)
}

// JumpBack is [Thread.BackEdge] for a branch that closes no loop, which only the
// interpreter and fast code count towards a method's hotness.
func (t *Thread) JumpBack(f *Frame) {
	if f.Tier == Baseline && !t.rt.hot[f.Method].forced {
		t.rt.work(*f).BackEdges++
	} else {
		t.BackEdge(f)
	}
}

// BackEdges reports n back edges that are taken with no time passing.
func (t *Thread) BackEdges(f *Frame, n uint64) {
	if f.Tier > Baseline && !t.rt.hot[f.Method].forced {
		t.rt.work(*f).BackEdges += n
	} else {
		t.countBackEdges(f, n)
	}
}

func (t *Thread) countBackEdges(f *Frame, n uint64) {
	rt := t.rt
	h := &rt.hot[f.Method]
	if h.forced {
		*f = Frame{Method: f.Method, Tier: Interpreted}
	}
	for n > 0 && f.Tier == Interpreted {
		counted := n
		switch {
		case rt.countsUp:
			counted = t.loopUp(f, n)
		case f.deoptimized && rt.canEnterOSR(f.Method):
			// The slow interpreter looks for OSR code at every branch.
			f.enterOSR(rt.methods[f.Method].osr)
			counted = 1
		case n <= uint64(h.counter):
			h.counter -= uint16(n)
		default:
			counted = rt.loopDown(f, n)
		}
		rt.work(Frame{Method: f.Method, Tier: Interpreted}).BackEdges += counted
		n -= counted
	}
	if n == 0 {
		return
	}
	switch {
	case f.Tier == Fast:
		rt.countFast(f.Method, n)
	case f.Tier == Baseline && f.scope != nil:
		// The loop of an inlined method counts for the method around it.
		rt.countBaseline(f.scope.code.method, n)
	case f.Tier == Baseline:
		rt.countBaseline(f.Method, n)
	}
	rt.work(*f).BackEdges += n
}

// Spend adds measured time to the frame's method and tier. It is for reports
// only, and has no effect on the model.
func (t *Thread) Spend(f Frame, d time.Duration) { t.rt.work(f).Time += d }

// NumThreads returns the number of threads that were added.
func (rt *Runtime) NumThreads() int { return len(rt.threads) }
