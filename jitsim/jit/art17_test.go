package jit

import (
	"testing"

	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/libprofile/profile"
)

func noStartup(c *Config) { c.Startup = 0 }

func withoutFastTier(c *Config) { c.Fast = 0 }

func (p *process) flags(m methodID) string {
	if r := p.Recording().Methods[m]; r != nil {
		return r.Flags.String()
	}
	return ""
}

func TestART17Ladder(t *testing.T) {
	p := start(t, ART17, noStartup)
	p.wait()
	m, short := p.method("m"), p.method("short")
	for _, step := range []struct {
		calls int
		tier  Tier
	}{{5, Fast}, {65535, Baseline}, {65534, Optimized}} {
		if n := p.callsUntilQueued(func() { p.call(m, 1) }); n != step.calls {
			t.Errorf("%v code is queued after %d calls, want %d", step.tier, n, step.calls)
		}
		p.expect(m, step.tier)
	}
	p.call(short, 5)
	p.expect(short, Fast)
	p.Finish()
	if a, b := p.flags(m), p.flags(short); a != "HP" || b != "P" {
		t.Errorf("flags = %q and %q; fast code alone must not make a method hot", a, b)
	}
}

func TestART17FastCodeCountsLoopsButNotFramelessCalls(t *testing.T) {
	p := start(t, ART17, noStartup)
	p.wait()
	getter, looper := p.method("getter", instrumentation.Leaf, instrumentation.NoLoops), p.method("looper", instrumentation.Leaf)
	p.call(getter, 5)
	p.call(looper, 5)
	f := p.expect(looper, Fast)
	p.call(getter, 200_000)
	p.BackEdges(&f, 70_000)
	p.expect(getter, Fast)
	p.expect(looper, Optimized)
}

func TestART17CompilesNothingDuringStartup(t *testing.T) {
	p := start(t, ART17)
	m := p.method("m")
	p.call(m, 5)
	p.expect(m, Interpreted)
	p.Tick(p.config.Startup)
	if n := p.callsUntilQueued(func() { p.call(m, 1) }); n != 65535 {
		t.Errorf("a counter that expired during start-up expires again after %d calls, want 65535", n)
	}
	p.expect(m, Fast)
}

func TestART17HasNoFastTierUnderAProfile(t *testing.T) {
	p := start(t, ART17, func(c *Config) {
		c.Profile = func(string, *instrumentation.Method) profile.Flags { return 0 }
	})
	m := p.method("m")
	if n := p.callsUntilQueued(func() { p.call(m, 1) }); n != 65536 {
		t.Errorf("queued at call %d, want 65536", n)
	}
	p.expect(m, Baseline)
}

func TestART17LeavesUncompilableMethodsCold(t *testing.T) {
	for v, want := range map[Version]string{ART16: "HSP", ART17: "SP"} {
		p := start(t, v, withoutFastTier)
		methods := []methodID{p.method("<clinit>"), p.method("never", instrumentation.NeverCompile)}
		for _, m := range methods {
			p.call(m, 70_000)
		}
		p.Finish()
		for _, m := range methods {
			if got := p.flags(m); got != want {
				t.Errorf("ART %d gives %s the flags %s, want %s", v, p.program.MethodName(m), got, want)
			}
		}
	}
}

func TestFieldMisses(t *testing.T) {
	for _, test := range []struct {
		field    Field
		on16     int // misses in three accesses
		on17     int
		evicts17 bool
	}{
		{Field{Own: true}, 0, 0, false},
		{Field{}, 1, 1, true},
		{Field{Seen: true}, 1, 0, true},
		{Field{Seen: true, Volatile: true}, 3, 0, false},
	} {
		for v, want := range map[Version]int{ART16: test.on16, ART17: test.on17} {
			p := start(t, v, withoutFastTier)
			m := p.method("m")
			f := p.call(m, 1)
			p.Resolve(f, 1024)
			before := p.hot[m].counter
			for range 3 {
				p.ResolveField(f, 0, test.field)
			}
			evicted, wantEvicted := !p.Resolved(&f, 1024), map[Version]bool{ART16: !test.field.Volatile, ART17: test.evicts17}[v]
			if got := int(before-p.hot[m].counter) / 15; got != want || evicted != wantEvicted {
				t.Errorf("ART %d, %+v: %d misses, evicted = %v; want %d and %v", v, test.field, got, evicted, want, wantEvicted)
			}
		}
	}
}
