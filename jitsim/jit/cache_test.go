package jit

import (
	"fmt"
	"slices"
	"testing"

	"github.com/artprof/artprof/jitsim/codecache"
	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/libprofile/profile"
)

// roomForFour limits the code cache to four bodies.
func roomForFour(c *Config) {
	c.Cache, _ = c.Version.NewCache(8 * codecache.KiB)
	c.Costs.CodeBytes = 1000
	c.Warmup, c.Optimize = 512, 1024
}

func (p *process) heat(n int) []methodID {
	methods := make([]methodID, n)
	for i := range methods {
		methods[i] = p.method(fmt.Sprint("m", len(p.methods)), instrumentation.Leaf)
		p.call(methods[i], 1024)
		p.wait()
	}
	return methods
}

func TestART16FullCacheLeavesMethodsInterpreted(t *testing.T) {
	p := start(t, ART16, roomForFour)
	methods := p.heat(5)
	p.expect(methods[0], Optimized)
	p.expect(methods[4], Interpreted)
	if s := p.Stats(); s.CacheFull != 1 || s.Evictions != 0 || s.Compilations[Optimized] != 4 {
		t.Errorf("stats = %+v", s)
	}
}

func TestART11EvictsWhatIsNeitherCalledNorRunning(t *testing.T) {
	p := start(t, ART11, roomForFour)
	methods := p.heat(5) // the fifth finds no room, and has the others polled
	called, running, idle := methods[0], methods[1], methods[2]
	p.call(called, 1)
	p.Stack = slices.Values([]Frame{{Method: running, Tier: Optimized}})
	newcomer := p.heat(1)[0]
	if s := p.Stats(); s.CacheFull != 1 || s.Evictions != 2 || p.hot[idle].counter != 1 {
		t.Errorf("stats = %+v, counter = %d", s, p.hot[idle].counter)
	}
	for m, tier := range map[methodID]Tier{called: Optimized, running: Optimized, newcomer: Optimized, idle: Interpreted} {
		p.expect(m, tier)
	}
	if got, want := p.config.Cache.Stats().Total().Used, int64(3*(1000+110+156)); got != want {
		t.Errorf("%d bytes are used, want %d", got, want)
	}
	p.Tick(p.config.Startup)
	p.Finish()
	if p.Recording().Methods[idle].Flags != profile.AppFlags {
		t.Error("an evicted method must stay hot")
	}
}

func TestART11TracingStopsCollection(t *testing.T) {
	p := start(t, ART11, roomForFour)
	p.Instrumentation().EnableMethodTracing("Tracer", false)
	p.heat(7)
	if s := p.Stats(); s.Evictions != 0 || s.CacheFull != 3 {
		t.Errorf("stats = %+v", s)
	}
}

func TestART16SweepsZombies(t *testing.T) {
	p := start(t, ART16, thresholds(0, 1))
	for i := 1; i <= 1000; i++ {
		m := p.method("m")
		p.call(m, 1)
		p.expect(m, Baseline)
		p.call(m, 1)
		p.wait()
		if got, want := p.config.Cache.Stats().Total().Entries, map[bool]int{true: 2 * i, false: i}[i < 1000]; got != want {
			t.Fatalf("%d methods have %d bodies, want %d", i, got, want)
		}
	}
}

func TestSegmentedCacheSortsCodeByTier(t *testing.T) {
	p := start(t, ART16, thresholds(0, 10), func(c *Config) { c.Cache, _ = codecache.NewHotSpot(codecache.HotSpotOptions{}) })
	for _, flags := range []instrumentation.MethodFlags{0, instrumentation.Leaf, instrumentation.Leaf} {
		p.call(p.method("m", flags), 1)
	}
	p.wait()
	if h := p.config.Cache.Stats().Heaps; h[0].Entries != 1 || h[1].Entries != 0 || h[2].Entries != 2 {
		t.Errorf("heaps = %+v", h)
	}
}
