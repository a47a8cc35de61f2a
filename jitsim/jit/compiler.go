package jit

import (
	"time"

	"github.com/artprof/artprof/jitsim/codecache"
	"github.com/artprof/artprof/jitsim/instrumentation"
)

// Costs describe a method of this many code units.
const typicalCodeUnits = 32

type task struct {
	method instrumentation.MethodID
	tier   Tier
}

// compiler is the one compiler thread.
type compiler struct {
	queues    [4][]task // most urgent first
	current   task
	startedAt time.Duration
	doneAt    time.Duration // never, while idle
}

// body is a method's compiled code in one tier.
type body struct {
	task
	block   codecache.Block
	scope   *scope // nil without bytecode
	invalid bool   // a class was loaded that it took not to exist
}

func (rt *Runtime) enqueue(m instrumentation.MethodID, tier Tier) {
	s := &rt.methods[m]
	if s.queued[tier] || !s.compilable || rt.hot[m].forced {
		return
	}
	s.queued[tier] = true
	queue := &rt.compiler.queues[0]
	if !rt.countsUp {
		queue = &rt.compiler.queues[[...]int{OSR: 0, Fast: 1, Baseline: 2, Optimized: 3}[tier]]
	}
	*queue = append(*queue, task{m, tier})
	if rt.compiler.doneAt == never {
		rt.startTask()
	}
}

func (rt *Runtime) startTask() {
	c := &rt.compiler
	c.doneAt = never
	for i, queue := range c.queues {
		if len(queue) > 0 {
			c.current, c.queues[i] = queue[0], queue[1:]
			c.startedAt = rt.now
			c.doneAt = rt.now + rt.CompileTime(c.current.method, c.current.tier)
			rt.due = min(rt.due, c.doneAt)
			if rt.onTask != nil {
				rt.onTask()
			}
			return
		}
	}
}

// CompileTime returns how long the compiler takes over m in a JIT tier.
func (rt *Runtime) CompileTime(m instrumentation.MethodID, tier Tier) time.Duration {
	costs := &rt.config.Costs
	typical := [NumTiers]time.Duration{Fast: costs.Baseline, Baseline: costs.Baseline, Optimized: costs.Optimized, OSR: costs.OSR}[tier]
	return time.Duration(rt.scale(m, int64(typical)))
}

// OnCompile has done called whenever the compiler's thread ends a task, with or
// without success.
func (rt *Runtime) OnCompile(done func(m instrumentation.MethodID, tier Tier)) { rt.onCompile = done }

// OnTask has started called whenever the compiler's thread takes up a task, which can
// make [Runtime.Due] earlier.
func (rt *Runtime) OnTask(started func()) { rt.onTask = started }

// scale fits a typical method's cost to m. Even the shortest method costs a quarter.
func (rt *Runtime) scale(m instrumentation.MethodID, typical int64) int64 {
	units := rt.program.Methods[m].CodeUnits
	if units == 0 {
		return typical
	}
	return typical * int64(max(units, typicalCodeUnits/4)) / typicalCodeUnits
}

func (rt *Runtime) finishTask() {
	t := rt.compiler.current
	// It stays marked meanwhile, so that a collection spares its profiling record.
	rt.compile(t, rt.compiler.startedAt)
	rt.methods[t.method].queued[t.tier] = false
	rt.notifySaver()
	if rt.onCompile != nil {
		rt.onCompile(t.method, t.tier)
	}
	rt.startTask()
}

// compileNow compiles on the calling thread, as an optimize threshold of 0 demands.
func (rt *Runtime) compileNow(m instrumentation.MethodID) {
	if s := &rt.methods[m]; s.compilable && !rt.hot[m].forced && !s.queued[Optimized] {
		s.queued[Optimized] = true
		if rt.countsUp {
			rt.allocateRecord(m)
		}
		// Without room the flag stays set, so that each call does not try again.
		s.queued[Optimized] = rt.compile(task{m, Optimized}, rt.now)
	}
}

// compile installs the result of a task if it may, and reports whether it lacked the room.
func (rt *Runtime) compile(t task, startedAt time.Duration) (noRoom bool) {
	s, info := &rt.methods[t.method], &rt.program.Methods[t.method]
	if rt.hot[t.method].forced {
		return false
	}
	if info.Flags&instrumentation.Static != 0 && rt.initializing[info.Class] {
		if rt.countsUp {
			rt.hot[t.method].counter = 1
		}
		return false
	}
	plan, hadRecord := rt.plan(t.method, t.tier), s.record != nil
	if plan != nil && !rt.bytecode.process.Upholds(&plan.Body) {
		return false
	}
	if t.tier == Baseline && (plan == nil && info.Flags&instrumentation.Leaf != 0 || plan != nil && !plan.Improvable) {
		t.tier = Optimized
	}
	b := &body{task: t, block: codecache.Block{
		Kind: codecache.NonProfiled,
		Code: max(1, rt.scale(t.method, rt.config.Costs.CodeBytes)),
		Data: rt.scale(t.method, rt.config.Costs.StackMapBytes),
	}}
	if t.tier <= Baseline {
		b.block.Kind = codecache.Profiled
	}
	ok := (t.tier != Baseline || rt.allocateRecord(t.method)) && rt.allocate(t.method, &b.block)
	if plan != nil {
		rt.lay(b, plan, !hadRecord && s.record != nil)
	}
	switch {
	case !ok:
		rt.stats.CacheFull++
	case t.tier == OSR:
		s.osr = b
		rt.osrBodies++
	default:
		rt.replaceCode(t.method, b)
	}
	if ok {
		rt.stats.Compilations[t.tier]++
	}
	if log := rt.config.Log; log != nil {
		log.Compilations = append(log.Compilations, Compilation{
			Start: startedAt, End: rt.now, Method: t.method, Tier: t.tier,
			CodeBytes: b.block.Code, Succeeded: ok, Cache: rt.config.Cache.Stats(),
		})
	}
	return !ok
}

// replaceCode makes b, which may be nil, the method's code. The old code may
// still be on a stack, so it lingers as a zombie.
func (rt *Runtime) replaceCode(m instrumentation.MethodID, b *body) {
	s := &rt.methods[m]
	old := s.code
	s.code, s.polledAt = b, 0
	for _, id := range s.sites {
		rt.sites[id].guarded = false
	}
	if b != nil && b.tier == Optimized && b.scope == nil {
		rt.speculate(s)
	}
	rt.route(m)
	if old != nil {
		rt.zombies = append(rt.zombies, old)
		rt.config.Cache.Retired(len(rt.zombies)+rt.osrBodies, collector{rt})
	}
}

// allocateRecord gives m a profiling record and reports whether it has one.
func (rt *Runtime) allocateRecord(m instrumentation.MethodID) bool {
	s := &rt.methods[m]
	if s.record == nil {
		record := &codecache.Block{Kind: codecache.Profiled, Data: rt.scale(m, rt.config.Costs.RecordBytes)}
		if rt.allocate(m, record) {
			s.record, rt.hot[m].baseline = record, uint16(rt.config.Optimize)
		}
	}
	return s.record != nil
}

func (rt *Runtime) allocate(m instrumentation.MethodID, b *codecache.Block) bool {
	if !rt.config.Cache.Allocate(b, collector{rt}) {
		return false
	}
	if s := &rt.methods[m]; !s.resident {
		s.resident = true
		rt.resident = append(rt.resident, m)
	}
	return true
}
