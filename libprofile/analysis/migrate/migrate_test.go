package migrate

import (
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
)

const conformance = "../../../conformance/"

func openBuild(t testing.TB, path, mapping string) Build {
	t.Helper()
	file, err := input.OpenApp(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { file.Close() })
	b := Build{App: file.App}
	if mapping != "" {
		if b.Mapping, err = r8map.ReadFile(mapping); err != nil {
			t.Fatal(err)
		}
	}
	return b
}

// everything returns a profile with each method that b defines, under varying
// flags, each of its classes, and a cache at each call site.
func everything(t testing.TB, b Build) *profile.Profile {
	t.Helper()
	g, err := newGraph(build.Of(b.App, b.Mapping), false)
	if err != nil {
		t.Fatal(err)
	}
	p := new(profile.Profile)
	caches := map[*profile.Entry][]profile.Cache{}
	for n := range g.nodes {
		id, _ := g.dexes[n.class.dex].ShippedID()
		e, _ := p.AddEntry(id)
		switch n.kind {
		case class:
			e.Classes.Add(dex.TypeIndex(n.index))
		case method:
			e.AddMethod(n.def.Index, profile.Flags(1+n.def.Index%7))
			sites, _ := g.sitesOf(n)
			for _, s := range sites {
				c := profile.Cache{Method: n.def.Index, PC: uint16(s.pc)}
				c.Add(e.Type(dex.TypeIndex(n.class.index)))
				caches[e] = append(caches[e], c)
			}
		}
	}
	for e, list := range caches {
		e.AddCaches(list...)
	}
	return p
}

// There and back again between two obfuscations of one program, every flag and
// cache must come home.
func TestRoundTrip(t *testing.T) {
	const dir = conformance + "obfuscated/"
	for name, mappings := range map[string][2]string{"with mappings": {dir + "mapping.txt", dir + "mapping-v2.txt"}, "without": {}} {
		t.Run(name, func(t *testing.T) {
			v1, v2 := openBuild(t, dir+"app.apk", mappings[0]), openBuild(t, dir+"app-v2.apk", mappings[1])
			p := everything(t, v1)
			there, err := Migrate(p, v1, v2)
			if err != nil {
				t.Fatal(err)
			}
			back, err := Migrate(there.Profile, v2, v1)
			if err != nil {
				t.Fatal(err)
			}
			if !back.Profile.Equal(p) || p.Counts().Caches == 0 {
				t.Errorf("%+v came back as %+v; lost: %v", p.Counts(), back.Profile.Counts(), slices.Concat(there.Lost, back.Lost))
			}
		})
	}
}

// In pot-v2.apk, swap calls its two parameters in the other order.
func TestCachesFollowTheirReceivers(t *testing.T) {
	v1, v2 := openBuild(t, conformance+"testdata/migrate/pot-v1.apk", ""), openBuild(t, conformance+"testdata/migrate/pot-v2.apk", "")
	swap := func(d *app.Dex) dex.MethodIndex {
		file, _ := d.Load()
		pot, _ := file.FindType("Ltea/Pot;")
		m, ok := file.FindMethod(pot, "swap", "Ljava/lang/Runnable;Ljava/lang/Runnable;", "V")
		if !ok {
			t.Fatalf("%s has no Pot.swap", d.Name)
		}
		return m
	}
	caches := func(m dex.MethodIndex, megamorphic, missing uint16) []profile.Cache {
		list := []profile.Cache{{Method: m, PC: megamorphic}, {Method: m, PC: missing}}
		list[0].SetMegamorphic()
		list[1].SetMissingTypes()
		return list
	}
	p, want := new(profile.Profile), new(profile.Profile)
	before, _ := p.AddEntry(v1.App.Dex[0].DexID)
	before.AddCaches(caches(swap(v1.App.Dex[0]), 0, 3)...)
	id, _ := v2.App.Dex[1].ShippedID()
	after, _ := want.AddEntry(id)
	after.AddCaches(caches(swap(v2.App.Dex[1]), 3, 0)...)
	if got, err := Migrate(p, v1, v2); err != nil || !got.Profile.Equal(want) {
		t.Errorf("the caches did not change places: %+v, %v", got, err)
	}
}

func TestIndexOutOfRange(t *testing.T) {
	b := openBuild(t, conformance+"app/app.apk", "")
	p := new(profile.Profile)
	id := b.App.Dex[0].DexID
	id.NumMethods = profile.Unknown
	e, _ := p.AddEntry(id)
	e.AddMethod(dex.MaxIDs-1, profile.Hot)
	if _, err := Migrate(p, b, b); err == nil {
		t.Error("a method that the dex file lacks was accepted")
	}
}

func TestMoveSites(t *testing.T) {
	// Each letter is a site's label, at the pc of its position; "?" is unsure.
	sites := func(text string) (list []site) {
		for pc, letter := range text {
			if letter != '.' {
				list = append(list, site{pc, label{hash(letter), letter == '?'}})
			}
		}
		return list
	}
	for _, c := range []struct {
		old, next string
		want      map[int]int
	}{
		{"aab", ".a.ab", map[int]int{0: 1, 1: 3, 2: 4}},
		{"ab", "ba", map[int]int{0: 1, 1: 0}},
		{"aab", "ab", map[int]int{2: 1}},
		{"ab", "aab", map[int]int{1: 2}},
		{"a?", "a?", map[int]int{0: 0}},
	} {
		if diff := cmp.Diff(c.want, moveSites(sites(c.old), sites(c.next))); diff != "" {
			t.Errorf("%s to %s: %s", c.old, c.next, diff)
		}
	}
}

func BenchmarkMigrate(b *testing.B) {
	path := os.Getenv("ARTPROF_LARGE_APK")
	if path == "" {
		b.Skip("ARTPROF_LARGE_APK is not set")
	}
	from, to := openBuild(b, path, ""), openBuild(b, path, "")
	slices.Reverse(to.App.Dex) // so that every class moves, and no name is taken on trust
	p := everything(b, from)
	for b.Loop() {
		r, err := Migrate(p, from, to)
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(float64(r.Methods.Total), "methods")
		b.ReportMetric(float64(len(r.Lost)), "lost")
	}
}
