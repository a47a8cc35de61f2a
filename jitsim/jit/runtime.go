// Package jit models ART's just-in-time compiler: hotness counters, tiers, the
// compile queue, inline caches and the profile saver. It follows the source of
// Android 11 and Android 16, and has not been checked against a device.
//
// A source of events, such as a trace or an interpreter, drives a [Runtime]:
//
//	class := rt.AddClass(...)            // when a class is loaded
//	m := rt.AddMethod(...)               // before its first call
//	thread := rt.NewThread(true)
//	frame := thread.Enter(m, caller)     // each call; returns need no report
//	thread.BackEdge(&frame)              // each taken branch that goes back
//	thread.Invoke(&frame, site, class)   // each virtual or interface call
//	rt.Tick(now)                         // now and then
//	rt.Finish()
//
// The calls made per event neither allocate nor use a map. A Runtime is not safe
// for concurrent use: the source interleaves its threads.
package jit

import (
	"math"
	"slices"
	"time"

	"github.com/artprof/artprof/jitsim/codecache"
	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/profile"
)

// Tier says what kind of code a frame runs.
type Tier uint8

// The tiers. The zero Tier belongs to the zero [Frame].
const (
	Interpreted Tier = iota + 1
	Baseline
	Optimized
	OSR
	AOT
	// Platform is boot class path code and native code, which the model takes
	// to be compiled and which an app's profile cannot change.
	Platform

	// NumTiers is the length of an array indexed by Tier.
	NumTiers = Platform + 1
)

func (t Tier) String() string {
	return [...]string{"none", "interpreter", "baseline", "optimized", "osr", "aot", "platform"}[t]
}

// Frame is one activation of a method. The zero Frame stands for the unknown
// caller of a thread's first method.
type Frame struct {
	Method instrumentation.MethodID
	Tier   Tier
}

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
	sum := u[Baseline]
	sum.Add(u[Optimized])
	sum.Add(u[OSR])
	return sum
}

// hotState is the part of a method's state that every call touches. It is kept
// apart, and to half a cache line, because a run calls many thousands of methods.
type hotState struct {
	entry   Tier // where the next call runs
	forced  bool // instrumentation keeps it interpreted
	small   bool // short enough to be inlined
	counter uint16
	// baseline is the counter of Android 16's baseline code.
	baseline uint16
	recent   Work // in the entry tier, since that last changed
}

// method is the rest of the model's state for one method.
type method struct {
	compilable bool
	aot        bool
	wasWarm    bool
	resident   bool // listed in Runtime.resident
	matured    bool // its baseline counter has expired
	queued     [OSR + 1]bool

	usage Usage // but for hotState.recent

	code, osr *body
	record    *codecache.Block // the profiling record, which holds the inline caches
	sites     []SiteID
	polledAt  uint64 // 1 + its number of calls when the cache last polled it; 0 if not polled
}

// Stats counts what the model did.
type Stats struct {
	Compilations    [NumTiers]int // those that succeeded
	CacheFull       int           // compilations dropped for lack of room
	Evictions       int
	Deoptimizations int // by a receiver that compiled code did not expect
	Saves           int // times that the saver wrote the profile
	// InlinableCalls counts calls from AOT code to interpreted methods that are
	// small enough for the AOT compiler to have inlined them.
	InlinableCalls uint64
}

const never = time.Duration(math.MaxInt64)

// Runtime is the model of one process.
type Runtime struct {
	hot     []hotState // by MethodID, as is methods
	methods []method
	sites   []site
	now     time.Duration
	due     time.Duration // when the next timed step happens

	config            Config
	countsUp          bool // Android 11's counters; Android 16's count down
	transitionWeight  int32
	countsTransitions bool // calls between the interpreter and compiled code may count
	slowInterpreter   bool // instrumentation rules out nterp

	program         instrumentation.Program
	instrumentation *instrumentation.Instrumentation
	initializing    map[instrumentation.ClassID]bool
	threads         []*Thread
	compiler        compiler
	saver           saver
	stats           Stats
	startupWork     []Work // by method, once start-up has ended

	resident  []instrumentation.MethodID // methods that may hold room in the cache
	zombies   []*body
	osrBodies int
	sampleDue time.Duration

	onCompile func(instrumentation.MethodID, Tier)
	alarm     func()
	alarmDue  time.Duration
}

// New returns a runtime at time 0 in which nothing has run.
func New(config Config) (*Runtime, error) {
	config, err := config.Effective()
	if err == nil && config.Cache == nil {
		config.Cache, err = config.Version.NewCache(0)
	}
	if err != nil {
		return nil, err
	}
	rt := &Runtime{config: config, initializing: map[instrumentation.ClassID]bool{}, sampleDue: never, alarmDue: never}
	variant := instrumentation.Android16
	if config.Version == ART11 {
		variant = instrumentation.Android11
		rt.countsUp, rt.countsTransitions = true, true
		rt.transitionWeight = int32(max(1, config.Warmup/500))
	}
	rt.instrumentation = instrumentation.New(variant, &rt.program)
	rt.instrumentation.Observe(rt.steer)
	rt.compiler.doneAt = never
	rt.saver.due = config.Startup
	if config.Log != nil {
		rt.sampleDue = 0
	}
	return rt, nil
}

// Config returns the parameters in effect.
func (rt *Runtime) Config() Config { return rt.config }

// Program returns the classes and methods added so far, for reading.
func (rt *Runtime) Program() *instrumentation.Program { return &rt.program }

// Instrumentation returns the runtime's instrumentation. Changes to it apply to
// later calls, and to a running frame at its next back edge.
func (rt *Runtime) Instrumentation() *instrumentation.Instrumentation { return rt.instrumentation }

// Now returns the model's time.
func (rt *Runtime) Now() time.Duration { return rt.now }

// Stats returns the counts so far.
func (rt *Runtime) Stats() Stats { return rt.stats }

// Usage returns the work that m has done so far.
func (rt *Runtime) Usage(m instrumentation.MethodID) Usage {
	usage, h := rt.methods[m].usage, &rt.hot[m]
	usage[h.entry].Add(h.recent)
	return usage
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

// AddClass reports a class to the model, once, and returns its ID. The class
// counts as loaded from now on.
func (rt *Runtime) AddClass(c instrumentation.Class) instrumentation.ClassID {
	return rt.program.AddClass(c)
}

// SetInitializing reports that a class's initializer has begun or has ended.
// Android 11 cannot compile the class's static methods in between.
func (rt *Runtime) SetInitializing(c instrumentation.ClassID, running bool) {
	rt.initializing[c] = running
}

// AddMethod reports a method to the model, once, and returns its ID. IDs count
// up from 0.
func (rt *Runtime) AddMethod(m instrumentation.Method) instrumentation.MethodID {
	id := rt.program.AddMethod(m)
	class := rt.program.Classes[m.Class]
	h, s := hotState{entry: Platform}, method{}
	if !class.Platform && m.HasBytecode() {
		h.entry = Interpreted
		h.small = m.CodeUnits > 0 && m.CodeUnits <= android.MaxInlinedCodeUnits && !m.IsClassInitializer()
		s.compilable = rt.config.Compiler().Obstacle(android.Method{
			CodeUnits: int(m.CodeUnits), Registers: int(m.Registers),
			Initializer: m.IsClassInitializer(), NeverCompile: m.Flags&instrumentation.NeverCompile != 0,
		}) == android.NoObstacle
		s.aot = s.compilable && rt.config.Profile != nil &&
			rt.config.Profile(class.Descriptor, &rt.program.Methods[id])&rt.config.Compiler().Flags() != 0
		h.counter = rt.initialCounter()
	}
	if n := len(rt.methods); n == cap(rt.methods) {
		// Append alone grows a long slice by a quarter, and would copy each state five times.
		rt.methods = slices.Grow(rt.methods, n)
	}
	rt.hot, rt.methods = append(rt.hot, h), append(rt.methods, s)
	rt.route(id)
	return id
}

// Compiler returns the ART that the configuration stands for.
func (c Config) Compiler() android.Compiler {
	if c.Version == ART11 {
		return android.Compiler{API: 30, LowRAM: c.LowRAM}
	}
	return android.Compiler{API: 36, LowRAM: c.LowRAM}
}

// Compilable reports whether a profile could have m compiled. Platform methods,
// class initializers and huge methods are beyond a profile's reach.
func (rt *Runtime) Compilable(m instrumentation.MethodID) bool { return rt.methods[m].compilable }

// Precompiled reports whether the profile had m compiled ahead of time.
func (rt *Runtime) Precompiled(m instrumentation.MethodID) bool { return rt.methods[m].aot }

func (rt *Runtime) initialCounter() uint16 {
	if rt.countsUp {
		return 0
	}
	return uint16(rt.config.Warmup)
}

// route points a method at the best code that it may run.
func (rt *Runtime) route(id instrumentation.MethodID) {
	h, s := &rt.hot[id], &rt.methods[id]
	if h.entry == Platform {
		return
	}
	s.usage[h.entry].Add(h.recent)
	h.recent = Work{}
	h.forced = rt.instrumentation.MustInterpret(id)
	switch {
	case h.forced:
		h.entry = Interpreted
	case s.aot:
		h.entry = AOT
	case s.code != nil:
		h.entry = s.code.tier
	default:
		h.entry = Interpreted
	}
}

// steer follows a change in the instrumentation.
func (rt *Runtime) steer() {
	in := rt.instrumentation
	rt.slowInterpreter = in.Level() > instrumentation.Nothing ||
		in.Listened()&(instrumentation.FieldRead|instrumentation.FieldWritten) != 0
	rt.countsTransitions = rt.countsUp || rt.slowInterpreter || in.InterpretOnly() || in.AreExitStubsInstalled()
	if cache, ok := rt.config.Cache.(*codecache.ART11); ok {
		cache.NoCollection = in.IsTracing()
	}
	for id := range rt.methods {
		rt.route(instrumentation.MethodID(id))
	}
}

// Tick moves the model's clock to now, which finishes the compilations and the
// saves that are due by then. The clock never goes back.
func (rt *Runtime) Tick(now time.Duration) {
	if now >= rt.due {
		rt.catchUp(now)
	}
	rt.now = max(rt.now, now)
}

// SetAlarm has ring called once, when the clock reaches at. It replaces any earlier alarm.
func (rt *Runtime) SetAlarm(at time.Duration, ring func()) {
	rt.alarm, rt.alarmDue, rt.due = ring, at, min(rt.due, at)
}

func (rt *Runtime) catchUp(now time.Duration) {
	for {
		rt.due = min(rt.compiler.doneAt, rt.saver.due, rt.sampleDue, rt.alarmDue)
		if rt.due > now || rt.due == never {
			return
		}
		rt.now = max(rt.now, rt.due)
		switch rt.due {
		case rt.compiler.doneAt:
			rt.finishTask()
		case rt.saver.due:
			rt.runSaver()
		case rt.alarmDue:
			rt.alarmDue = never
			rt.alarm()
		default:
			rt.sample(now)
		}
	}
}

// Finish ends the run: start-up ends if it has not yet, and a save is forced.
// Compilations still in the queue are lost, as they are when a process dies.
func (rt *Runtime) Finish() {
	if !rt.saver.startupEnded {
		rt.endStartup()
	}
	rt.save(true)
	if rt.config.Log != nil {
		rt.sample(rt.now)
	}
}
