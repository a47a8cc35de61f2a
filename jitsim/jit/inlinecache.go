package jit

import (
	"encoding/binary"
	"slices"

	"github.com/artprof/artprof/jitsim/instrumentation"
)

const (
	cacheSlots = 5
	noClass    = instrumentation.ClassID(-1)
	noSite     = SiteID(-1)
)

// SiteID is the index of a call site in its runtime.
type SiteID int32

// site is the inline cache of one virtual or interface call.
type site struct {
	classes [cacheSlots]instrumentation.ClassID // in first-seen order, then noClass
	dexPC   uint32
	used    uint8
	kept    bool // the method's profiling record has this cache
	guarded bool // optimized code, of which no bytecode is known, handles only the classes above
	guessed bool // the classes are stand-ins for receivers that the source does not know
}

func (s *site) clear() {
	s.classes = [cacheSlots]instrumentation.ClassID{noClass, noClass, noClass, noClass, noClass}
	s.used, s.guarded = 0, false
}

// sitePath says where a site is within a compiled method.
type sitePath struct {
	outer string // the dex pcs of the inlined calls that lead to it
	dexPC uint32
}

func pathOf(outer []int, dexPC int) sitePath {
	var packed []byte
	for _, pc := range outer {
		packed = binary.AppendUvarint(packed, uint64(pc))
	}
	return sitePath{string(packed), uint32(dexPC)}
}

type siteKey struct {
	method instrumentation.MethodID
	sitePath
}

// siteAt returns a site of m, which it adds if need be.
func (rt *Runtime) siteAt(m instrumentation.MethodID, path sitePath) SiteID {
	id, ok := rt.siteIDs[siteKey{m, path}]
	if !ok {
		id = SiteID(len(rt.sites))
		s := site{dexPC: path.dexPC}
		s.clear()
		rt.sites, rt.siteIDs[siteKey{m, path}] = append(rt.sites, s), id
		// The cache of an inlined site is never saved.
		if path.outer == "" {
			rt.methods[m].sites = append(rt.methods[m].sites, id)
		}
	}
	return id
}

// keptSite returns a site of m if it has a cache.
func (rt *Runtime) keptSite(m instrumentation.MethodID, path sitePath) *site {
	if id, ok := rt.siteIDs[siteKey{m, path}]; ok && rt.sites[id].kept {
		return &rt.sites[id]
	}
	return nil
}

// AddSite reports an invoke-virtual or invoke-interface instruction of m, once.
// Direct says that the compiler can tell the target without a cache, because the
// method or its class is final; Android 16 keeps no cache there. The model works that
// out for itself if it has the bytecode.
func (rt *Runtime) AddSite(m instrumentation.MethodID, dexPC uint32, direct bool) SiteID {
	id := rt.siteAt(m, sitePath{dexPC: dexPC})
	if rt.countsUp || !direct && rt.methods[m].source == nil {
		rt.sites[id].kept = true
	}
	return id
}

// Invoke reports the receiver's class at a call site of the frame's method,
// before the callee is entered. If optimized code did not expect that class, it
// is discarded and the frame goes on in the interpreter.
//
// It takes optimized code to rely on every cache of one to four classes. A source that
// has given the model its bytecode calls [Thread.CallVirtual] instead.
func (t *Thread) Invoke(f *Frame, id SiteID, receiver instrumentation.ClassID) {
	if t.rt.sites[id].classes[0] != receiver {
		t.rt.meet(f, id, receiver)
	}
}

func (rt *Runtime) meet(f *Frame, id SiteID, receiver instrumentation.ClassID) {
	s := &rt.sites[id]
	switch {
	case f.Tier == Optimized && s.guarded && !slices.Contains(s.classes[:], receiver):
		rt.discard(rt.methods[f.Method].code, Deoptimization{Cause: NewReceiver, DexPC: s.dexPC, Receiver: receiver})
		f.deoptimize()
		rt.note(s, receiver)
	case f.Tier == Baseline, f.Tier == Interpreted && rt.countsUp && rt.methods[f.Method].record != nil:
		rt.note(s, receiver)
	}
}

// note puts a receiver in a site's cache, if it has one.
func (rt *Runtime) note(s *site, receiver instrumentation.ClassID) {
	switch {
	case !s.kept || slices.Contains(s.classes[:], receiver):
	case s.used < cacheSlots:
		s.classes[s.used] = receiver
		s.used++
	case !rt.countsUp:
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
