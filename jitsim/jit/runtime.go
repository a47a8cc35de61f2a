// Package jit models ART's just-in-time compiler: hotness counters, tiers, the
// compile queue, inlining, inline caches and the profile saver. It follows the source
// of Android 11, 16 and 17. Only the model of Android 16 is tested against real ART.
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
// A source that has the app's code also calls [Runtime.UseBytecode]. If it knows dex
// pcs, it then reports calls with [Thread.Call] and [Thread.CallVirtual].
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
	"github.com/artprof/artprof/libprofile/inline"
)

// Tier says what kind of code a frame runs.
type Tier uint8

// The tiers. The zero Tier belongs to the zero [Frame].
const (
	Interpreted Tier = iota + 1
	// Fast is Android 17's first compiled tier, which neither inlines nor profiles.
	Fast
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
	return [...]string{"none", "interpreter", "fast", "baseline", "optimized", "osr", "aot", "platform"}[t]
}

// Frame is one activation of a method. The zero Frame stands for the unknown
// caller of a thread's first method.
type Frame struct {
	Method instrumentation.MethodID
	// Tier is that of the code around it, if the method is inlined.
	Tier Tier

	deoptimized bool   // it left compiled code, which lands it in the slow interpreter
	scope       *scope // nil unless it runs code that was compiled from known bytecode
}

// hotState is the part of a method's state that every call touches. It is kept
// apart, and small, because a run calls many thousands of methods.
type hotState struct {
	entry   Tier // where the next call runs
	forced  bool // instrumentation keeps it interpreted
	counted bool // a call lowers counter
	counter uint16
	// baseline is the counter of Android 16's baseline code.
	baseline uint16
	scope    *scope // of the next call
	recent   Work   // in the entry tier, since that last changed
}

// method is the rest of the model's state for one method.
type method struct {
	compilable bool
	aot        bool
	wasWarm    bool
	resident   bool // listed in Runtime.resident
	queued     [OSR + 1]bool

	usage        Usage // but for hotState.recent
	inlinedCalls uint64

	source   *inline.Method           // nil without bytecode
	original instrumentation.MethodID // itself, unless it is a copy of a default method
	copies   []instrumentation.MethodID
	aotScope *scope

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
	Deoptimizations int // times that code was discarded for having assumed too much
	Saves           int // times that the saver wrote the profile
}

const never = time.Duration(math.MaxInt64)

// Runtime is the model of one process.
type Runtime struct {
	hot     []hotState // by MethodID, as is methods
	methods []method
	sites   []site
	siteIDs map[siteKey]SiteID
	now     time.Duration
	due     time.Duration // when the next timed step happens

	config            Config
	countsUp          bool // Android 11's counters; Android 16's count down
	fastTier          bool
	transitionWeight  int32
	countsTransitions bool // calls between the interpreter and compiled code may count
	slowInterpreter   bool // instrumentation rules out nterp

	program         instrumentation.Program
	instrumentation *instrumentation.Instrumentation
	bytecode        *bytecode // nil unless the source gave it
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
	onTask    func()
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
	rt := &Runtime{
		config: config, siteIDs: map[siteKey]SiteID{}, initializing: map[instrumentation.ClassID]bool{},
		sampleDue: never, alarmDue: never,
		// ART turns the fast tier off for an app that has any compiled code.
		fastTier: config.Fast > 0 && config.Profile == nil,
	}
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

// AddClass reports a class to the model, once, and returns its ID. The class
// counts as loaded from now on.
func (rt *Runtime) AddClass(c instrumentation.Class) instrumentation.ClassID {
	id := rt.program.AddClass(c)
	if rt.bytecode != nil {
		rt.bytecode.addClass(id, c.Descriptor)
	}
	return id
}

// SetInitializing reports that a class's initializer has begun or has ended.
// The JIT cannot compile the class's static methods in between.
func (rt *Runtime) SetInitializing(c instrumentation.ClassID, running bool) {
	rt.initializing[c] = running
	if b := rt.bytecode; b != nil && running {
		b.process.Verify(b.classes[c])
	} else if b != nil {
		b.process.Initialize(b.classes[c])
	}
}

// AddMethod reports a method to the model, once, and returns its ID. IDs count
// up from 0.
func (rt *Runtime) AddMethod(m instrumentation.Method) instrumentation.MethodID {
	var source *inline.Method
	if b := rt.bytecode; b != nil {
		// A source that never sees an initializer still shows here that the class is in use.
		if !rt.initializing[m.Class] && !m.IsClassInitializer() {
			b.process.Initialize(b.classes[m.Class])
		}
		source = b.program.Method(rt.program.Classes[m.Class].Descriptor, m.Name, m.Signature)
	}
	if source != nil && source.NeverCompile {
		m.Flags |= instrumentation.NeverCompile
	}
	id := rt.addMethod(m, source)
	rt.route(id)
	return id
}

func (rt *Runtime) addMethod(m instrumentation.Method, source *inline.Method) instrumentation.MethodID {
	id := rt.program.AddMethod(m)
	class := rt.program.Classes[m.Class]
	h, s := hotState{entry: Platform}, method{source: source, original: id}
	if source != nil {
		rt.bytecode.methodIDs[source] = id
	}
	if !class.Platform && m.HasBytecode() {
		h.entry = Interpreted
		s.compilable = rt.config.Compiler().Obstacle(android.Method{
			CodeUnits: m.CodeUnits, Registers: m.Registers,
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
	if s.aot && source != nil {
		code := &body{task: task{id, AOT}}
		rt.lay(code, rt.plan(id, AOT), false)
		rt.methods[id].aotScope = code.scope
	}
	return id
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
	if rt.fastTier {
		return uint16(rt.config.Fast)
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
	h.forced = rt.instrumentation.MustInterpret(s.original)
	switch {
	case h.forced:
		h.entry, h.scope = Interpreted, nil
	case s.aot:
		h.entry, h.scope = AOT, s.aotScope
	case s.code != nil:
		h.entry, h.scope = s.code.tier, s.code.scope
	default:
		h.entry, h.scope = Interpreted, nil
	}
	// Fast code counts a call where it sets up a frame, which the simplest methods do without.
	const frameless = instrumentation.Leaf | instrumentation.NoLoops
	h.counted = h.entry == Interpreted || h.entry == Fast && rt.program.Methods[id].Flags&frameless != frameless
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

// Due returns the earliest time at which [Runtime.Tick] may have something to do.
func (rt *Runtime) Due() time.Duration { return rt.due }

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
	if rt.bytecode != nil {
		rt.recordUnreported()
	}
	if rt.config.Log != nil {
		rt.sample(rt.now)
	}
}
