package jit

import (
	"fmt"
	"testing"
	"time"

	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/libprofile/profile"
)

type (
	methodID = instrumentation.MethodID
	classID  = instrumentation.ClassID
)

// process is a runtime with an app class and a thread that is not the UI's.
type process struct {
	*Runtime
	*Thread
	testing.TB
	class classID
}

func start(t testing.TB, v Version, adjust ...func(*Config)) *process {
	t.Helper()
	c, err := Preset(v)
	if err != nil {
		t.Fatal(err)
	}
	c.Log = &Log{}
	for _, f := range adjust {
		f(&c)
	}
	rt, err := New(c)
	if err != nil {
		t.Fatal(err)
	}
	return &process{rt, rt.NewThread(false), t, rt.AddClass(instrumentation.Class{Descriptor: "Lapp/Main;"})}
}

func thresholds(warmup, optimize int) func(*Config) {
	return func(c *Config) { c.Warmup, c.Optimize = warmup, optimize }
}

func (p *process) method(name string, flags ...instrumentation.MethodFlags) methodID {
	m := instrumentation.Method{Class: p.class, Name: name, Signature: "()V"}
	for _, f := range flags {
		m.Flags |= f
	}
	return p.AddMethod(m)
}

func (p *process) call(m methodID, times int) (last Frame) {
	for range times {
		last = p.Enter(m, Frame{})
	}
	return last
}

// wait lets the compiler finish a few tasks.
func (p *process) wait() { p.Tick(p.Now() + 20*time.Millisecond) }

// expect checks the tier in which a call runs, once the compiler is idle.
func (p *process) expect(m methodID, want Tier) Frame {
	p.Helper()
	p.wait()
	f := p.call(m, 1)
	if f.Tier != want {
		p.Fatalf("%s runs in %v, want %v", p.program.MethodName(m), f.Tier, want)
	}
	return f
}

// callsUntilQueued counts the calls after which the compiler has work.
func (p *process) callsUntilQueued(call func()) int {
	n := 0
	for ; p.compiler.doneAt == never && n < 1e6; n++ {
		call()
	}
	return n
}

func TestART11CallsUntilCompiled(t *testing.T) {
	p := start(t, ART11)
	m := p.method("leaf")
	if n := p.callsUntilQueued(func() { p.call(m, 1) }); n != 10240 {
		t.Errorf("a leaf off the UI thread is queued at call %d, want 10240", n)
	}
	if f := p.call(m, 1); f.Tier != Interpreted {
		t.Error("compilation took no time")
	}
	p.expect(m, Optimized)

	ui := p.NewThread(true)
	framework := p.AddMethod(instrumentation.Method{Class: p.AddClass(instrumentation.Class{Descriptor: "Landroid/View;", Platform: true})})
	root, draw := Frame{Method: p.method("<clinit>"), Tier: Interpreted}, p.method("draw")
	if n := p.callsUntilQueued(func() { ui.Enter(framework, ui.Enter(draw, root)) }); n != 187 {
		t.Errorf("a UI method with one call into the framework is queued at call %d, want 187", n)
	}
	p.wait()
	callee := p.method("callee")
	if n := p.callsUntilQueued(func() { p.Enter(callee, Frame{Method: m, Tier: Optimized}) }); n != 931 {
		t.Errorf("a callee of compiled code is queued at call %d, want 931 (11 each)", n)
	}
}

func TestART11Overrides(t *testing.T) {
	for _, test := range []struct{ given, want [3]int }{
		{[3]int{5120, 10240, 0}, [3]int{5120, 10240, 20480}},
		{[3]int{1, 1000, 0}, [3]int{512, 1024, 2048}},
		{[3]int{5120, 1, 0}, [3]int{0, 512, 1024}},
		{[3]int{65535, 65535, 0}, [3]int{64000, 64512, 65024}},
		{[3]int{5120, 10240, 1}, [3]int{0, 512, 1024}},
		{[3]int{5120, 0, 0}, [3]int{5120, 0, 0}},
	} {
		c, err := Config{Version: ART11, Warmup: test.given[0], Optimize: test.given[1], OSR: test.given[2]}.Effective()
		if got := [3]int{c.Warmup, c.Optimize, c.OSR}; got != test.want || err != nil {
			t.Errorf("%v became %v, %v; want %v", test.given, got, err, test.want)
		}
	}
	for _, c := range []Config{{Version: 12}, {Version: ART11, Warmup: -1}, {Version: ART16, Optimize: 65536}, {Version: ART16, OSR: 1}} {
		if _, err := New(c); err == nil {
			t.Errorf("%+v was accepted", c)
		}
	}
}

func TestCompileAtFirstCall(t *testing.T) {
	for _, v := range []Version{ART11, ART16} {
		p := start(t, v, thresholds(5120, 0))
		if f := p.call(p.method("m"), 1); f.Tier != Optimized {
			t.Errorf("ART %d: the first call runs in %v", v, f.Tier)
		}
		p.expect(p.method("<clinit>"), Interpreted)
	}
}

func TestCompileAtFirstCallWaitsForTheClass(t *testing.T) {
	for _, v := range []Version{ART11, ART16} {
		p := start(t, v, thresholds(5120, 0))
		helper := p.method("helper", instrumentation.Static)
		p.SetInitializing(p.class, true)
		p.expect(helper, Interpreted)
		p.SetInitializing(p.class, false)
		p.expect(helper, Optimized)
	}
}

func TestCompileAtFirstCallTriesAFullCacheOnce(t *testing.T) {
	p := start(t, ART16, roomForFour, thresholds(5120, 0))
	p.expect(p.heat(5)[4], Interpreted)
	if s := p.Stats(); s.CacheFull != 1 {
		t.Errorf("stats = %+v", s)
	}
}

func TestART11OSR(t *testing.T) {
	p := start(t, ART11)
	m := p.method("m")
	f := p.call(m, 30000)
	if got := p.hot[m].counter; got != 20479 {
		t.Errorf("calls took the counter to %d; they must not cross the OSR threshold", got)
	}
	p.BackEdge(&f)
	p.wait()
	edges := 1
	for ; f.Tier == Interpreted && edges < 1000; edges++ {
		p.BackEdge(&f)
	}
	if f.Tier != OSR || edges != 101 {
		t.Errorf("after %d back edges the frame is in %v", edges, f.Tier)
	}
}

func TestART11ClassInitialization(t *testing.T) {
	p := start(t, ART11)
	clinit, helper := p.method("<clinit>", instrumentation.Static), p.method("helper", instrumentation.Static)
	p.SetInitializing(p.class, true)
	f := p.call(clinit, 1)
	p.BackEdges(&f, 100000)
	p.call(helper, 10240)
	p.wait()
	if a, b := p.hot[clinit].counter, p.hot[helper].counter; a != 511 || b != 1 {
		t.Errorf("counters = %d and %d, want 511 and 1", a, b)
	}
	p.SetInitializing(p.class, false)
	p.call(helper, 10240)
	p.expect(helper, Optimized)
}

func TestART16Ladder(t *testing.T) {
	p := start(t, ART16)
	m, leaf := p.method("m"), p.method("leaf", instrumentation.Leaf)
	if n := p.callsUntilQueued(func() { p.call(m, 1) }); n != 65536 {
		t.Errorf("baseline is queued at call %d, want 65536", n)
	}
	p.expect(m, Baseline)
	if n := 1 + p.callsUntilQueued(func() { p.call(m, 1) }); n != 65535 {
		t.Errorf("optimization is queued at baseline call %d, want 65535", n)
	}
	p.expect(m, Optimized)
	p.call(leaf, 65536)
	p.expect(leaf, Optimized)
}

func TestART16LoopNeedsThreeExpiries(t *testing.T) {
	p := start(t, ART16)
	f := p.call(p.method("m"), 1)
	edges := 0
	for ; f.Tier == Interpreted && edges < 1e6; edges++ {
		p.BackEdge(&f)
		p.Tick(time.Duration(edges) * time.Microsecond)
	}
	if f.Tier != OSR || edges+1 != 3*65536 {
		t.Errorf("after %d back edges the frame is in %v", edges, f.Tier)
	}
}

func TestART16ResolutionMisses(t *testing.T) {
	p := start(t, ART16)
	m := p.method("m")
	f := p.call(m, 1)
	for _, address := range []uint32{0, 0, 4, 1024, 0, 4} { // 0 and 1024 share a slot
		p.Resolve(f, address)
	}
	if got, want := p.hot[m].counter, uint16(65535-1-4*15); got != want {
		t.Errorf("counter = %d, want %d", got, want)
	}
	for range 10000 {
		p.Miss(f)
	}
	if n := p.callsUntilQueued(func() { p.call(m, 1) }); n != 1 {
		t.Errorf("misses alone must stop at 0, leaving one call to fire; it took %d", n)
	}
}

func TestQueueOrder(t *testing.T) {
	p := start(t, ART16, thresholds(0, 1))
	looper, climber := p.method("looper"), p.method("climber")
	loop := p.call(looper, 1)
	p.call(climber, 1)
	p.wait()
	p.call(p.method("first"), 1) // occupies the compiler
	p.call(climber, 2)
	p.call(p.method("second"), 1)
	p.BackEdge(&loop)
	p.wait()
	got := ""
	for _, c := range p.config.Log.Compilations[2:] {
		got += fmt.Sprint(p.program.Methods[c.Method].Name, ":", c.Tier, " ")
	}
	if want := "first:baseline looper:osr second:baseline climber:optimized "; got != want {
		t.Errorf("order = %q, want %q", got, want)
	}
}

func TestBackEdgesInBulkEqualSingleOnes(t *testing.T) {
	for _, v := range []Version{ART11, ART16} {
		for _, n := range []int{1, 2, 7, 100, 101, 102, 511, 513, 1001, 2002, 9000, 70000} {
			var got [2]struct {
				usage   Usage
				counter uint16
			}
			for i := range got {
				p := start(t, v, thresholds(1000, 2000))
				p.weight = int32(map[Version]int{ART11: 5, ART16: 1}[v])
				m := p.method("m")
				f := p.call(m, 1)
				for range 12 {
					if i == 0 {
						p.BackEdges(&f, uint64(n))
					}
					for range n * i {
						p.BackEdge(&f)
					}
					p.wait()
				}
				got[i].usage, got[i].counter = p.Usage(m), p.hot[m].counter
			}
			if got[0].usage != got[1].usage || got[0].counter != got[1].counter {
				t.Errorf("ART %d, %d at a time: counter %d and %v, but singly %d and %v", v, n, got[0].counter, got[0].usage, got[1].counter, got[1].usage)
			}
		}
	}
}

func TestWhatAProfileCompiles(t *testing.T) {
	for _, test := range []struct {
		version Version
		lowRAM  bool
		flags   profile.Flags
		method  instrumentation.Method
		want    Tier
	}{
		{ART11, false, profile.Hot, instrumentation.Method{}, AOT},
		{ART11, false, profile.Startup | profile.PostStartup, instrumentation.Method{}, Interpreted},
		{ART16, false, profile.Startup, instrumentation.Method{}, AOT},
		{ART16, true, profile.Startup, instrumentation.Method{}, Interpreted},
		{ART16, false, profile.PostStartup, instrumentation.Method{}, Interpreted},
		{ART16, false, profile.Hot, instrumentation.Method{Name: "<clinit>"}, Interpreted},
		{ART16, false, profile.Hot, instrumentation.Method{CodeUnits: 10000}, AOT},
		{ART16, false, profile.Hot, instrumentation.Method{CodeUnits: 10001}, Interpreted},
		{ART16, false, profile.Hot, instrumentation.Method{Registers: 16383}, Interpreted},
		{ART16, false, profile.Hot, instrumentation.Method{Flags: instrumentation.NeverCompile}, Interpreted},
		{ART11, false, profile.Hot, instrumentation.Method{Flags: instrumentation.NeverCompile}, AOT},
		{ART16, false, profile.Hot, instrumentation.Method{Flags: instrumentation.Native}, Platform},
	} {
		p := start(t, test.version, func(c *Config) {
			c.LowRAM, c.Profile = test.lowRAM, func(string, *instrumentation.Method) profile.Flags { return test.flags }
		})
		m := p.AddMethod(test.method)
		f := p.call(m, 1)
		p.Finish()
		if recorded := p.Recording().Methods[m] != nil; f.Tier != test.want || recorded != (f.Tier == Interpreted) {
			t.Errorf("%+v: runs in %v, recorded = %v", test, f.Tier, recorded)
		}
	}
}

func TestInstrumentationSteers(t *testing.T) {
	for _, v := range []Version{ART11, ART16} {
		p := start(t, v, thresholds(512, 1024), func(c *Config) {
			c.Profile = func(_ string, m *instrumentation.Method) profile.Flags {
				return map[string]profile.Flags{"aot": profile.Hot}[m.Name]
			}
		})
		in := p.Instrumentation()
		must := func(err error) {
			t.Helper()
			if err != nil {
				t.Fatal(err)
			}
		}
		aot, hot, pinned := p.method("aot"), p.method("hot", instrumentation.Leaf), p.method("pinned", instrumentation.Leaf)
		must(in.EnableDeoptimization())
		must(in.Deoptimize(pinned))
		p.call(hot, 2000)
		p.call(pinned, 2000)
		running := p.expect(hot, Optimized)
		p.expect(pinned, Interpreted)

		in.ConfigureStubs("profiler", instrumentation.Stubs)
		p.expect(hot, Optimized)
		in.ConfigureStubs("profiler", instrumentation.Nothing)

		must(in.DeoptimizeEverything("debugger"))
		late := p.method("late")
		p.call(late, 2000)
		for _, m := range []methodID{aot, hot, late} {
			p.expect(m, Interpreted)
		}
		if p.BackEdge(&running); running.Tier != Interpreted {
			t.Errorf("a running frame stayed in %v", running.Tier)
		}

		must(in.UndeoptimizeEverything("debugger"))
		p.expect(aot, AOT)
		p.expect(hot, Optimized)
		p.expect(pinned, Interpreted)
		if log := p.config.Log.Compilations; len(log) != 1 {
			t.Errorf("ART %d compiled deoptimized methods: %+v", v, log)
		}
	}
}

func TestEventsDoNotAllocate(t *testing.T) {
	p := start(t, ART16, func(c *Config) { c.Log = nil })
	m := p.method("m")
	site := p.AddSite(m, 0, false)
	if n := testing.AllocsPerRun(1000, func() {
		f := p.Enter(m, Frame{})
		p.BackEdge(&f)
		p.Resolve(f, 8)
		p.Invoke(&f, site, p.class)
		p.Tick(p.Now() + 1)
	}); n != 0 {
		t.Errorf("%v allocations per call", n)
	}
}

func BenchmarkEnter(b *testing.B) {
	for tier, name := range map[Tier]string{Interpreted: "<clinit>", Optimized: "m"} {
		b.Run(tier.String(), func(b *testing.B) {
			p := start(b, ART16)
			m := p.method(name, instrumentation.Leaf)
			p.call(m, 70000)
			caller := p.expect(m, tier)
			for b.Loop() {
				p.Enter(m, caller)
			}
		})
	}
}
