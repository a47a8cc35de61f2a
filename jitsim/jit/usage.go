package jit

import (
	"time"

	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/libprofile/profile"
)

// Work is what ran in one tier.
type Work struct {
	Calls     uint64
	BackEdges uint64
	Time      time.Duration // as reported to [Thread.Spend]
}

// Add adds v to w.
func (w *Work) Add(v Work) {
	w.Calls += v.Calls
	w.BackEdges += v.BackEdges
	w.Time += v.Time
}

// Usage is work by tier.
type Usage [NumTiers]Work

// Add adds v to u, tier by tier.
func (u *Usage) Add(v *Usage) {
	for tier := range u {
		u[tier].Add(v[tier])
	}
}

// Total adds up the tiers.
func (u *Usage) Total() Work {
	var sum Work
	for _, w := range u {
		sum.Add(w)
	}
	return sum
}

// JIT adds up the tiers of JIT code.
func (u *Usage) JIT() Work {
	sum := u[Fast]
	sum.Add(u[Baseline])
	sum.Add(u[Optimized])
	sum.Add(u[OSR])
	return sum
}

// Usage returns the work that m has done so far, inlined or not.
func (rt *Runtime) Usage(m instrumentation.MethodID) Usage {
	if rt.methods[m].original != m {
		return Usage{}
	}
	usage := rt.ownUsage(m)
	for _, id := range rt.methods[m].copies {
		other := rt.ownUsage(id)
		usage.Add(&other)
	}
	return usage
}

// ownUsage keeps the copies of a default method apart.
func (rt *Runtime) ownUsage(m instrumentation.MethodID) Usage {
	usage, h := rt.methods[m].usage, &rt.hot[m]
	usage[h.entry].Add(h.recent)
	return usage
}

// entries counts the calls that went through the entry point of m.
func (rt *Runtime) entries(m instrumentation.MethodID) uint64 {
	usage := rt.ownUsage(m)
	return usage.Total().Calls - rt.methods[m].inlinedCalls
}

func (rt *Runtime) totalWork(m instrumentation.MethodID) Work {
	usage := rt.Usage(m)
	return usage.Total()
}

// work returns where a frame's work is counted.
func (rt *Runtime) work(f Frame) *Work {
	if h := &rt.hot[f.Method]; h.entry == f.Tier {
		return &h.recent
	}
	return &rt.methods[f.Method].usage[f.Tier]
}

// StartupWork returns the work that m did during start-up, once that has ended.
func (rt *Runtime) StartupWork(m instrumentation.MethodID) Work {
	if int(m) >= len(rt.startupWork) {
		return Work{}
	}
	return rt.startupWork[m]
}

// Phases returns Startup if m ran during start-up and PostStartup if it ran
// afterwards. Unlike the saver's flags, these are exact and cover AOT code too.
// It is meant for a finished run.
func (rt *Runtime) Phases(m instrumentation.MethodID) profile.Flags {
	var phases profile.Flags
	early := rt.StartupWork(m)
	if early != (Work{}) {
		phases |= profile.Startup
	}
	if rt.totalWork(m) != early {
		phases |= profile.PostStartup
	}
	return phases
}

// TotalUsage returns the work of all methods so far.
func (rt *Runtime) TotalUsage() Usage {
	var sum Usage
	for i := range rt.methods {
		sum.Add(&rt.methods[i].usage)
		sum[rt.hot[i].entry].Add(rt.hot[i].recent)
	}
	return sum
}
