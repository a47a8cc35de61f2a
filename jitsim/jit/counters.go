package jit

import "github.com/artprof/artprof/jitsim/instrumentation"

// Android 11 looks for OSR code once in this many back edges.
const osrCheckInterval = 101

// countUp adds a sample to one of Android 11's counters.
func (t *Thread) countUp(m instrumentation.MethodID, samples int32, backEdge bool) {
	h := &t.rt.hot[m]
	next := uint16(min(int32(h.counter)+samples*t.weight, maxCounter))
	if next^h.counter < batchSize {
		h.counter = next
		return
	}
	t.rt.crossBatch(m, next, backEdge)
}

// crossBatch tests Android 11's thresholds and stores the counter, unless the
// sample has to be thrown away.
func (rt *Runtime) crossBatch(m instrumentation.MethodID, next uint16, backEdge bool) {
	h, s := &rt.hot[m], &rt.methods[m]
	crosses := func(threshold int) bool { return int(h.counter) < threshold && int(next) >= threshold }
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
	h.counter = next
}

// loopUp takes up to n of Android 11's interpreted back edges, stopping where
// something can happen, and returns how many it took.
func (t *Thread) loopUp(f *Frame, n uint64) uint64 {
	h, s := &t.rt.hot[f.Method], &t.rt.methods[f.Method]
	var untilCheck uint64
	if t.rt.osrBodies > 0 && s.osr != nil && !h.forced {
		untilCheck = osrCheckInterval - t.rt.ownUsage(f.Method)[Interpreted].BackEdges%osrCheckInterval
		n = min(n, untilCheck)
	}
	switch room := int32(batchSize - 1 - h.counter%batchSize); {
	case n <= uint64(room) && int32(n)*t.weight <= room:
		h.counter += uint16(int32(n) * t.weight)
	case room >= t.weight:
		n = uint64(room / t.weight)
		h.counter += uint16(int32(n) * t.weight)
	default:
		before := h.counter
		if t.countUp(f.Method, 1, true); h.counter != before {
			n = 1 // otherwise the counter is stuck, and the other edges are lost too
		}
	}
	if n == untilCheck && s.osr != nil {
		f.enterOSR(s.osr)
	}
	return n
}

// loopDown is loopUp for Android 16, when the counter is less than n.
func (rt *Runtime) loopDown(f *Frame, n uint64) uint64 {
	h := &rt.hot[f.Method]
	if left := h.counter; left > 0 {
		h.counter = 0
		return uint64(left)
	}
	if rt.expire(f.Method); rt.canEnterOSR(f.Method) {
		f.enterOSR(rt.methods[f.Method].osr)
		return 1
	}
	// Until time passes, further expiries would change nothing.
	period := uint64(h.counter) + 1
	return 1 + (n-1)/period*period
}

// canEnterOSR is for Android 16, which looks for OSR code only if there is other code too.
func (rt *Runtime) canEnterOSR(m instrumentation.MethodID) bool {
	s := &rt.methods[m]
	return s.osr != nil && s.code != nil && !rt.hot[m].forced
}

func (f *Frame) enterOSR(code *body) { *f = Frame{Method: f.Method, Tier: OSR, scope: code.scope} }

// expire handles the counter of Android 16 or later, once the interpreter finds it at 0.
func (rt *Runtime) expire(m instrumentation.MethodID) {
	h, s, info := &rt.hot[m], &rt.methods[m], &rt.program.Methods[m]
	h.counter = uint16(rt.config.Warmup)
	if rt.config.Version == ART16 {
		s.wasWarm = s.wasWarm || !rt.slowInterpreter && !h.forced
	}
	switch {
	case s.code != nil:
		if s.osr == nil {
			rt.enqueue(m, OSR)
		}
	case rt.fastTier:
		if rt.saver.startupEnded {
			rt.enqueue(m, Fast)
		}
	default:
		// Android 17 marks a method only when it hands it to the compiler.
		if rt.config.Version >= ART17 && !info.IsClassInitializer() && info.Flags&instrumentation.NeverCompile == 0 {
			s.wasWarm = true
		}
		rt.enqueue(m, Baseline)
	}
}

// countFast counts n entries or back edges of fast code, on the interpreter's counter.
func (rt *Runtime) countFast(m instrumentation.MethodID, n uint64) {
	h, s := &rt.hot[m], &rt.methods[m]
	if n <= uint64(h.counter) {
		h.counter -= uint16(n)
		return
	}
	h.counter, s.wasWarm = uint16(rt.config.Warmup), true
	if s.code == nil || s.code.tier == Fast {
		rt.enqueue(m, Baseline)
	}
}

// countBaseline counts n entries or back edges of baseline code.
func (rt *Runtime) countBaseline(m instrumentation.MethodID, n uint64) {
	h := &rt.hot[m]
	if n < uint64(h.baseline) {
		h.baseline -= uint16(n)
		return
	}
	// It expires on reaching 0, as on x86-64. On arm64 that takes one count more.
	period := uint64(max(1, rt.config.Optimize))
	h.baseline = uint16(period - (n-uint64(h.baseline))%period)
	if code := rt.methods[m].code; code == nil || code.tier != Optimized {
		rt.enqueue(m, Optimized)
	}
}
