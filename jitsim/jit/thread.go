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
	rt := t.rt
	h := &rt.hot[m]
	// Most calls on Android 16 only lower a counter. Which one is worked out without
	// a branch, since the processor cannot predict the tiers of a large app's methods.
	interpreted, baseline := oneIf(h.entry == Interpreted), oneIf(h.entry == Baseline)
	if rt.countsTransitions || rt.config.Optimize == 0 || interpreted&oneIf(h.counter == 0)|baseline&oneIf(h.baseline == 0) != 0 {
		return t.enterSlowly(m, caller)
	}
	h.counter -= interpreted
	h.baseline -= baseline
	h.recent.Calls++
	rt.stats.InlinableCalls += uint64(interpreted & oneIf(h.small) & oneIf(caller.Tier == AOT))
	return Frame{m, h.entry}
}

func oneIf(condition bool) uint16 {
	if condition {
		return 1
	}
	return 0
}

// enterSlowly is Enter for every case.
func (t *Thread) enterSlowly(m instrumentation.MethodID, caller Frame) Frame {
	rt := t.rt
	h := &rt.hot[m]
	if rt.config.Optimize == 0 && h.entry == Interpreted {
		rt.compileNow(m)
	}
	tier := h.entry
	h.recent.Calls++
	if tier != Interpreted {
		t.CallCompiled(caller)
		if tier == Baseline {
			rt.countBaseline(m, 1)
		}
		return Frame{m, tier}
	}
	if caller.Tier == AOT && h.small {
		rt.stats.InlinableCalls++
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
	return Frame{m, Interpreted}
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
	if f.Tier > Baseline && !t.rt.hot[f.Method].forced {
		t.rt.work(*f).BackEdges++
	} else {
		t.BackEdges(f, 1)
	}
}

// BackEdges reports n back edges that are taken with no time passing.
func (t *Thread) BackEdges(f *Frame, n uint64) {
	rt := t.rt
	h := &rt.hot[f.Method]
	if h.forced {
		f.Tier = Interpreted
	}
	for n > 0 && f.Tier == Interpreted {
		counted := n
		switch {
		case rt.countsUp:
			counted = t.loopUp(f, n)
		case n <= uint64(h.counter):
			h.counter -= uint16(n)
		default:
			counted = rt.loopDown(f, n)
		}
		rt.work(Frame{f.Method, Interpreted}).BackEdges += counted
		n -= counted
	}
	if n == 0 {
		return
	}
	if f.Tier == Baseline {
		rt.countBaseline(f.Method, n)
	}
	rt.work(*f).BackEdges += n
}

// Resolve reports an instruction that looks up a method, a class or a string:
// an invoke, a class reference, an allocation or a string constant. Address is
// the instruction's byte offset, made unique across dex files.
func (t *Thread) Resolve(f Frame, address uint32) {
	if f.Tier == Interpreted {
		t.resolve(f, address)
	}
}

func (t *Thread) resolve(f Frame, address uint32) {
	if slot := &t.resolved[uint8(address/4)]; *slot != address+1 {
		*slot = address + 1
		t.Miss(f)
	}
}

// Miss reports a miss in the resolution cache, for a source that has no
// addresses to give to [Thread.Resolve]. It brings a method closer to being
// compiled on Android 16, but never triggers that itself.
func (t *Thread) Miss(f Frame) {
	if rt := t.rt; f.Tier == Interpreted && !rt.countsUp && !rt.slowInterpreter {
		h := &rt.hot[f.Method]
		h.counter -= min(h.counter, uint16(rt.config.MissWeight))
	}
}

// Spend adds measured time to the frame's method and tier. It is for reports
// only, and has no effect on the model.
func (t *Thread) Spend(f Frame, d time.Duration) { t.rt.work(f).Time += d }

// NumThreads returns the number of threads that were added.
func (rt *Runtime) NumThreads() int { return len(rt.threads) }
