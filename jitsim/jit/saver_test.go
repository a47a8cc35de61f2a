package jit

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/artprof/artprof/jitsim/instrumentation"
)

func TestRecordedFlags(t *testing.T) {
	for _, test := range []struct {
		version Version
		lowRAM  bool
		want    string // of: once early, often early, once late, often late, never
	}{
		{ART11, false, "HSP HSP P HP - "},
		{ART11, true, "SP HSP P HP - "},
		{ART16, false, "SP HSP P HP - "},
	} {
		p := start(t, test.version, func(c *Config) { c.LowRAM = test.lowRAM })
		p.call(p.method("a"), 1)
		p.call(p.method("b"), 70000)
		p.Tick(6 * time.Second)
		p.AddClass(instrumentation.Class{Descriptor: "Lapp/Late;"})
		p.call(p.method("c"), 1)
		p.call(p.method("d"), 70000)
		p.method("e")
		p.Finish()
		var got, phases string
		for id := range methodID(5) {
			if r := p.Recording().Methods[id]; r != nil {
				got += r.Flags.String() + " "
			} else {
				got += "- "
			}
			phases += p.Phases(id).String() + " "
		}
		if got != test.want || phases != "S S P P  " || !slices.Equal(p.Recording().Classes, []classID{p.class}) {
			t.Errorf("%+v: flags %q, phases %q, classes %v", test, got, phases, p.Recording().Classes)
		}
	}
}

func TestOnlyART16RecordsArrayClasses(t *testing.T) {
	for v, want := range map[Version]int{ART11: 1, ART16: 2} {
		p := start(t, v)
		p.AddClass(instrumentation.Class{Descriptor: "[Lapp/Main;"})
		p.AddClass(instrumentation.Class{Descriptor: "Ljava/lang/String;", Platform: true})
		if p.Finish(); len(p.Recording().Classes) != want {
			t.Errorf("ART %d records %v", v, p.Recording().Classes)
		}
	}
}

func TestWhenTheSaverWrites(t *testing.T) {
	const s = time.Second
	for _, test := range []struct {
		name    string
		at      time.Duration
		methods int
		want    []time.Duration // besides the forced save
	}{
		{"ten tasks never wake it", 50 * s, 10, nil},
		{"eleven do after a period", 50 * s, 11, []time.Duration{50 * s}},
		{"fifty do not before that", 10 * s, 50, nil},
		{"woken early, it sleeps out the period", 10 * s, 51, []time.Duration{45 * s}},
		{"but not its last tenth", 42 * s, 51, []time.Duration{42 * s}},
	} {
		p := start(t, ART16, thresholds(0, 100))
		p.Tick(test.at)
		for range test.methods {
			p.call(p.method("m"), 1)
		}
		p.Tick(100 * s)
		p.Finish()
		var got []time.Duration
		for _, save := range p.config.Log.Saves {
			got = append(got, save.Time.Truncate(s))
		}
		if want := append(test.want, 100*s); !slices.Equal(got, want) {
			t.Errorf("%s: saves at %v, want %v", test.name, got, want)
		}
	}
}

func TestASaveNeedsTenNewHotMethods(t *testing.T) {
	p := start(t, ART16, thresholds(0, 1))
	p.Tick(50 * time.Second)
	for range 9 { // two tasks each
		m := p.method("m")
		p.call(m, 1)
		p.wait()
		p.call(m, 2)
	}
	if p.Tick(100 * time.Second); p.saver.recording.Methods[0] == nil || p.Stats().Saves != 0 {
		t.Errorf("want a scan and no write; got %+v", p.Stats())
	}
}

// profiled returns a frame that fills inline caches, and whose caches are saved.
func (p *process) profiled(m methodID) Frame {
	f := p.call(m, 1024)
	if p.config.Version == ART16 {
		f = p.expect(m, Baseline)
		p.call(m, 1024)
	}
	return f
}

func (p *process) classes(n int) []classID {
	ids := make([]classID, n)
	for i := range ids {
		ids[i] = p.AddClass(instrumentation.Class{Descriptor: fmt.Sprintf("Lapp/C%d;", i)})
	}
	return ids
}

func TestRecordedSites(t *testing.T) {
	for _, v := range []Version{ART11, ART16} {
		p := start(t, v, thresholds(512, 1024), func(c *Config) {
			c.ReferencesType = func(_, descriptor string) bool { return descriptor == "[I" }
		})
		m := p.AddMethod(instrumentation.Method{Class: p.class, CodeUnits: 32})
		c := p.classes(6)
		platform := func(descriptor string) classID {
			return p.AddClass(instrumentation.Class{Descriptor: descriptor, Platform: true})
		}
		str, ints, longs := platform("Ljava/lang/String;"), platform("[I"), platform("[J")
		const final, outside = 9, 32
		f := p.profiled(m)
		for pc, receivers := range map[uint32][]classID{
			0: {c[0], c[0]}, 1: {c[1], c[0], c[1]}, 2: c[:4], 3: c[:5], 4: {str}, 5: {c[0], str}, 6: {ints}, 7: {longs},
			8: append(c[:5:5], str), final: {c[0]}, outside: {c[0]},
		} {
			site := p.AddSite(m, pc, pc == final)
			for _, receiver := range receivers {
				p.Invoke(&f, site, receiver)
			}
		}
		p.wait() // with this threshold, baseline code never gets old enough
		p.Finish()
		want := map[uint32]*RecordedSite{
			0: {Classes: c[:1]}, 1: {Classes: []classID{c[1], c[0]}}, 2: {Classes: c[:4]}, 3: {Classes: c[:5]},
			5: {MissingTypes: true}, 6: {Classes: []classID{ints}}, 8: {MissingTypes: true},
		}
		if v == ART11 { // which ignores a sixth class, and keeps every site
			want[8], want[final], want[outside] = want[3], want[0], want[0]
		}
		got := p.Recording().Methods[m].Sites
		if diff := cmp.Diff(want, got); diff != "" || got[2].Megamorphic() || !got[3].Megamorphic() {
			t.Errorf("ART %d (-want +got):\n%s", v, diff)
		}
	}
}

func TestYoungCachesAreNotSaved(t *testing.T) {
	for _, test := range []struct {
		version       Version
		before, after int // calls around the wait for baseline code
		saved         bool
	}{{ART11, 5120, 5119, false}, {ART11, 5120, 5120, true}, {ART16, 65536, 3999, false}, {ART16, 65536, 4000, true}} {
		p := start(t, test.version)
		m := p.method("m")
		p.call(m, test.before)
		p.wait()
		f := p.call(m, test.after)
		p.Invoke(&f, p.AddSite(m, 0, false), p.class)
		p.Finish()
		if r := p.Recording().Methods[m]; r.Flags.String() != "HSP" || (len(r.Sites) > 0) != test.saved {
			t.Errorf("%+v: recorded %+v", test, r)
		}
	}
}

func TestANewReceiverDeoptimizes(t *testing.T) {
	for _, v := range []Version{ART11, ART16} {
		p := start(t, v, thresholds(512, 1024))
		m, c := p.method("m"), p.classes(6)
		mono, mega := p.AddSite(m, 0, false), p.AddSite(m, 3, false)
		f := p.profiled(m)
		p.Invoke(&f, mono, c[0])
		for _, receiver := range c[:5] {
			p.Invoke(&f, mega, receiver)
		}
		f = p.expect(m, Optimized)
		p.Invoke(&f, mono, c[0])
		if p.Invoke(&f, mega, c[5]); f.Tier != Optimized {
			t.Errorf("ART %d: an expected receiver or a megamorphic site deoptimized", v)
		}
		if p.Invoke(&f, mono, c[1]); f.Tier != Interpreted {
			t.Errorf("ART %d: the frame stayed in %v", v, f.Tier)
		}
		p.expect(m, Interpreted)
		p.profiled(m)
		f = p.expect(m, Optimized)
		if p.Invoke(&f, mono, c[1]); p.Stats().Deoptimizations != 1 {
			t.Errorf("ART %d: recompiled code did not learn the class: %+v", v, p.Stats())
		}
	}
}
