package jit

import (
	"slices"

	"github.com/artprof/artprof/jitsim/instrumentation"
)

const (
	cacheSlots = 5
	noClass    = instrumentation.ClassID(-1)
)

// SiteID is the index of a call site in its runtime.
type SiteID int32

// site is the inline cache of one virtual or interface call.
type site struct {
	classes [cacheSlots]instrumentation.ClassID // in first-seen order, then noClass
	used    uint8
	guarded bool // optimized code handles only the classes above
	cached  bool // the version keeps a cache for this site
	dexPC   uint32
}

func (s *site) clear() {
	s.classes = [cacheSlots]instrumentation.ClassID{noClass, noClass, noClass, noClass, noClass}
	s.used, s.guarded = 0, false
}

// AddSite reports an invoke-virtual or invoke-interface instruction of m, once.
// Direct says that the compiler can tell the target without a cache, because the
// method or its class is final; Android 16 keeps no cache there.
func (rt *Runtime) AddSite(m instrumentation.MethodID, dexPC uint32, direct bool) SiteID {
	id := SiteID(len(rt.sites))
	s := site{dexPC: dexPC, cached: rt.countsUp || !direct}
	s.clear()
	rt.sites = append(rt.sites, s)
	rt.methods[m].sites = append(rt.methods[m].sites, id)
	return id
}

// Invoke reports the receiver's class at a call site of the frame's method,
// before the callee is entered. If optimized code did not expect that class, it
// is discarded and the frame goes on in the interpreter.
func (t *Thread) Invoke(f *Frame, id SiteID, receiver instrumentation.ClassID) {
	if t.rt.sites[id].classes[0] != receiver {
		t.rt.meet(f, id, receiver)
	}
}

func (rt *Runtime) meet(f *Frame, id SiteID, receiver instrumentation.ClassID) {
	s := &rt.sites[id]
	switch f.Tier {
	case Optimized:
		if !s.guarded {
			return
		}
	case Interpreted:
		if !rt.countsUp || rt.methods[f.Method].record == nil {
			return
		}
	case Baseline:
	default:
		return
	}
	if !s.cached || slices.Contains(s.classes[:], receiver) {
		return
	}
	if f.Tier == Optimized {
		rt.deoptimize(f.Method, s.dexPC, receiver)
		f.Tier = Interpreted
	}
	if s.used < cacheSlots {
		s.classes[s.used] = receiver
		s.used++
	} else if !rt.countsUp {
		s.classes[cacheSlots-1] = receiver
	}
}

// speculate makes new optimized code rely on each monomorphic or polymorphic cache.
func (rt *Runtime) speculate(m *method) {
	for _, id := range m.sites {
		s := &rt.sites[id]
		s.guarded = s.used > 0 && s.used < cacheSlots
	}
}

func (rt *Runtime) deoptimize(m instrumentation.MethodID, dexPC uint32, receiver instrumentation.ClassID) {
	rt.stats.Deoptimizations++
	if log := rt.config.Log; log != nil {
		log.Deoptimizations = append(log.Deoptimizations, Deoptimization{rt.now, m, dexPC, receiver})
	}
	s := &rt.methods[m]
	if rt.countsUp {
		rt.hot[m].counter = 1
		s.wasWarm = s.wasWarm || s.record != nil
	}
	rt.replaceCode(m, nil)
}
