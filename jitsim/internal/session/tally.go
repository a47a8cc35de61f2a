package session

import (
	"github.com/artprof/artprof/jitsim/export"
	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/jitsim/internal/report"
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
	inlinableCalls         uint64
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

func (s *Session) tally(sc scenario) *tally {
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
	t.inlinableCalls += stats.InlinableCalls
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

// ranMethod is what one method did in all the runs.
type ranMethod struct {
	total, startup jit.Work
	phases         profile.Flags
	platform       bool
	compilable     bool
	precompiled    bool
}

// addRun records the primary simulation of a run.
func (s *Session) addRun(run report.Run, rt *jit.Runtime) {
	run.Warnings = append([]string{}, run.Warnings...) // never null in JSON
	s.runs = append(s.runs, run)
	s.primary = append(s.primary, export.Run{
		Name: run.Name, Runtime: rt, Mapping: s.mapping,
		HasCalls: run.Kind != report.Sampled, HasBackEdges: run.Kind == report.Executed, HasTime: run.Kind != report.Executed,
	})
	p := rt.Program()
	for i, info := range p.Methods {
		id := instrumentation.MethodID(i)
		phases := rt.Phases(id)
		if phases == 0 {
			continue
		}
		name := nameOf(p, id)
		m := s.methods[name]
		if m == nil {
			m = &ranMethod{platform: p.Classes[info.Class].Platform || !info.HasBytecode(), compilable: rt.Compilable(id), precompiled: rt.Precompiled(id)}
			s.methods[name] = m
		}
		usage := rt.Usage(id)
		m.total.Add(usage.Total())
		m.startup.Add(rt.StartupWork(id))
		m.phases |= phases
	}
}
