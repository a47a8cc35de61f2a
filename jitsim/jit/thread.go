package jit

import (
	"iter"
	"time"

	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/libprofile/profile"
)

// Android 11 looks for OSR code once in this many back edges.
const osrCheckInterval = 101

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
	s := &t.rt.methods[m]
	tier := s.entry
	if tier <= Baseline || caller.Tier == Interpreted {
		tier = t.countEntry(m, s, caller)
	}
	s.usage[tier].Calls++
	return Frame{m, tier}
}

// Resume returns a frame for a method that was called before the source began to
// watch. The method has run, but no call is counted.
func (t *Thread) Resume(m instrumentation.MethodID) Frame {
	f := t.Enter(m, Frame{})
	s := &t.rt.methods[m]
	s.usage[f.Tier].Calls--
	if t.rt.saver.startupEnded {
		s.resumedIn |= profile.PostStartup
	} else {
		s.resumedIn |= profile.Startup
	}
	return f
}

func (t *Thread) countEntry(m instrumentation.MethodID, s *method, caller Frame) Tier {
	rt := t.rt
	if s.entry == Interpreted && rt.config.Optimize == 0 {
		rt.compileNow(m)
	}
	tier := s.entry
	if tier == Interpreted {
		if caller.Tier > Interpreted {
			if caller.Tier == AOT && s.small {
				rt.stats.InlinableCalls++
			}
			t.countTransition(m)
		}
		if rt.countsUp {
			t.countUp(m, 1, false)
		} else if s.counter > 0 {
			s.counter--
		} else {
			rt.expire(m)
		}
		return tier
	}
	if caller.Tier == Interpreted {
		t.countTransition(caller.Method)
	}
	if tier == Baseline {
		rt.countBaseline(m, s, 1)
	}
	return tier
}

// countTransition charges m for a call between interpreted and compiled code.
func (t *Thread) countTransition(m instrumentation.MethodID) {
	if rt := t.rt; rt.countsUp {
		t.countUp(m, rt.transitionWeight, false)
	} else if s := &rt.methods[m]; rt.slowInterpreter || s.forced {
		s.counter = max(0, s.counter-1)
	}
}

// BackEdge reports a taken branch whose offset is 0 or less. The frame may move
// to OSR code, or back to the interpreter if instrumentation demands it.
func (t *Thread) BackEdge(f *Frame) {
	if s := &t.rt.methods[f.Method]; f.Tier > Baseline && !s.forced {
		s.usage[f.Tier].BackEdges++
	} else {
		t.BackEdges(f, 1)
	}
}

// BackEdges reports n back edges that are taken with no time passing.
func (t *Thread) BackEdges(f *Frame, n uint64) {
	rt := t.rt
	s := &rt.methods[f.Method]
	if s.forced {
		f.Tier = Interpreted
	}
	for n > 0 && f.Tier == Interpreted {
		if rt.countsUp {
			n -= t.loopUp(f, s, n)
		} else {
			n -= rt.loopDown(f, s, n)
		}
	}
	if f.Tier == Baseline {
		rt.countBaseline(f.Method, s, n)
	}
	s.usage[f.Tier].BackEdges += n
}

// loopUp counts up to n of Android 11's interpreted back edges, stopping where
// something can happen, and returns how many it counted.
func (t *Thread) loopUp(f *Frame, s *method, n uint64) uint64 {
	done := &s.usage[Interpreted].BackEdges
	canLeave := s.osr != nil && !s.forced
	if canLeave {
		n = min(n, osrCheckInterval-*done%osrCheckInterval)
	}
	room := batchSize - 1 - s.counter%batchSize
	switch {
	case n == 1:
		t.countUp(f.Method, 1, true)
	case room >= t.weight:
		n = min(n, uint64(room/t.weight))
		s.counter += int32(n) * t.weight
	default:
		before := s.counter
		if t.countUp(f.Method, 1, true); s.counter != before {
			n = 1 // otherwise the counter is stuck, and the other edges are lost too
		}
	}
	*done += n
	if canLeave && s.osr != nil && *done%osrCheckInterval == 0 {
		f.Tier = OSR
	}
	return n
}

// countUp adds a sample to one of Android 11's counters.
func (t *Thread) countUp(m instrumentation.MethodID, samples int32, backEdge bool) {
	s := &t.rt.methods[m]
	next := min(s.counter+samples*t.weight, maxCounter)
	if next^s.counter < batchSize {
		s.counter = next
		return
	}
	t.rt.crossBatch(m, next, backEdge)
}

// crossBatch tests Android 11's thresholds and stores the counter, unless the
// sample has to be thrown away.
func (rt *Runtime) crossBatch(m instrumentation.MethodID, next int32, backEdge bool) {
	s := &rt.methods[m]
	crosses := func(threshold int) bool { return int(s.counter) < threshold && int(next) >= threshold }
	if rt.program.Methods[m].IsClassInitializer() || crosses(rt.config.OSR) && !backEdge {
		return
	}
	if s.record == nil && int(next) >= rt.config.Warmup {
		rt.allocateRecord(m)
	}
	if crosses(rt.config.Optimize) && s.code == nil {
		rt.enqueue(m, Optimized)
	}
	if crosses(rt.config.OSR) && s.osr == nil {
		rt.enqueue(m, OSR)
	}
	s.counter = next
}

// loopDown is loopUp for Android 16.
func (rt *Runtime) loopDown(f *Frame, s *method, n uint64) uint64 {
	if s.counter > 0 {
		n = min(n, uint64(s.counter))
		s.counter -= int32(n)
	} else if rt.expire(f.Method); s.osr != nil && !s.forced {
		n, f.Tier = 1, OSR
	} else {
		// Until time passes, further expiries would change nothing.
		n = max(1, n-n%uint64(s.counter+1))
		if n > 1 {
			s.counter = 0
		}
	}
	s.usage[Interpreted].BackEdges += n
	return n
}

// expire handles an Android 16 counter that was found at 0.
func (rt *Runtime) expire(m instrumentation.MethodID) {
	s := &rt.methods[m]
	s.counter = rt.initialCounter()
	s.wasWarm = s.wasWarm || !rt.slowInterpreter && !s.forced
	switch {
	case s.code == nil:
		rt.enqueue(m, Baseline)
	case s.osr == nil:
		rt.enqueue(m, OSR)
	}
}

// countBaseline counts n entries or back edges of baseline code.
func (rt *Runtime) countBaseline(m instrumentation.MethodID, s *method, n uint64) {
	if n <= uint64(s.baselineCounter) {
		s.baselineCounter -= int32(n)
		return
	}
	s.baselineCounter = int32(rt.config.Optimize)
	s.matured = true
	if s.code != nil && s.code.tier == Baseline {
		rt.enqueue(m, Optimized)
	}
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
		s := &rt.methods[f.Method]
		s.counter = max(0, s.counter-int32(rt.config.MissWeight))
	}
}

// Spend adds measured time to the frame's method and tier. It is for reports
// only, and has no effect on the model.
func (t *Thread) Spend(f Frame, d time.Duration) { t.rt.methods[f.Method].usage[f.Tier].Time += d }

// NumThreads returns the number of threads that were added.
func (rt *Runtime) NumThreads() int { return len(rt.threads) }
