package simulate

import (
	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
)

// tally adds up the runs of one scenario. Of the cache it keeps the largest.
type tally struct {
	usage                  jit.Usage
	delayed                jit.Work // the part of the JIT tiers that a busier compiler would leave to the interpreter
	compilations           [jit.NumTiers]int
	deoptimizations        int
	cacheFull, collections int
	evictions              int
	used, capacity         int64

	// What the saver recorded, by name.
	methods, hot map[r8map.Method]bool
	classes      map[string]bool
	sites        map[siteName]bool
}

type siteName struct {
	r8map.Method
	dexPC uint32
}

func (s *Simulation) tally(sc scenario) *tally {
	if s.tallies[sc] == nil {
		s.tallies[sc] = &tally{methods: map[r8map.Method]bool{}, hot: map[r8map.Method]bool{}, classes: map[string]bool{}, sites: map[siteName]bool{}}
	}
	return s.tallies[sc]
}

func nameOf(p *instrumentation.Program, id instrumentation.MethodID) r8map.Method {
	m := &p.Methods[id]
	return r8map.Method{Class: p.Classes[m.Class].Descriptor, Name: m.Name, Proto: m.Signature}
}

func (t *tally) add(rt *jit.Runtime) {
	usage, stats, cache := rt.TotalUsage(), rt.Stats(), rt.Config().Cache.Stats()
	t.usage.Add(&usage)
	for tier, n := range stats.Compilations {
		t.compilations[tier] += n
	}
	t.deoptimizations += stats.Deoptimizations
	t.cacheFull += stats.CacheFull
	t.evictions += stats.Evictions
	t.collections += cache.Collections
	t.used, t.capacity = max(t.used, cache.Total().Used), max(t.capacity, cache.Total().Committed)

	for _, id := range rt.Recording().Classes {
		t.classes[rt.Program().Classes[id].Descriptor] = true
	}
	for id, m := range rt.Recording().Methods {
		name := nameOf(rt.Program(), id)
		t.methods[name] = true
		if m.Flags&profile.Hot != 0 {
			t.hot[name] = true
		}
		for pc := range m.Sites {
			t.sites[siteName{name, pc}] = true
		}
	}
}
