package appcode

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func exampleApp(t *testing.T) *Code {
	a := must(app.Open("../../conformance/app/app.apk", "base.apk"))
	t.Cleanup(func() { a.Close() })
	return must(Load(a))
}

// Ten classes of the app. The first two are in different DEX files.
var receivers = []string{
	"Ltide/core/FloatGauge;", "Ltide/store/Archive;", "Ltide/core/DeepGauge;", "Ltide/core/Units;", "Ltide/core/Almanac;",
	"Ltide/ui/Chart;", "Ltide/ui/Screen;", "Ltide/app/Main;", "Ltide/app/Station;", "Ltide/core/BaseGauge;",
}

// virtualMethods returns the virtual methods of a class that have code.
func (c *Code) virtualMethods(descriptor string) (methods []Method) {
	cl := c.class(descriptor)
	members := must(c.Files[cl.dex].Members(cl.def))
	for _, m := range members.Methods[members.NumDirect:] {
		if m.HasCode() {
			methods = append(methods, Method{cl.dex, m})
		}
	}
	return methods
}

// runClass has each virtual method of a class meet 1 class at pcs 0 to 10, 2 at
// 11 to 21, 10 at 22 to 32, and one that no profile can name at 33 to 43.
func runClass(c *Code, version jit.Version, descriptor string, at time.Duration) *jit.Runtime {
	config := must(jit.Preset(version))
	config.Warmup, config.Optimize = 512, 1024
	rt := must(jit.New(config))
	rt.Tick(at)
	classes := map[string]instrumentation.ClassID{}
	for _, name := range append(receivers, "Ljava/lang/String;") {
		classes[name] = rt.AddClass(c.Class(name))
	}
	thread := rt.NewThread(false)
	for _, m := range c.virtualMethods(descriptor) {
		f := c.Files[m.Dex]
		// Without a length, no pc is outside the method.
		id := rt.AddMethod(instrumentation.Method{Class: classes[descriptor], Name: f.String(f.Method(m.Index).Name), Signature: f.Signature(f.Method(m.Index).Proto)})
		var frame jit.Frame
		for call := range 1700 {
			if frame = thread.Enter(id, jit.Frame{}); call == 600 {
				rt.Tick(rt.Now() + time.Millisecond) // for ART 16's baseline code
			}
		}
		for pc := range 44 {
			site := rt.AddSite(id, uint32(pc), false)
			for _, name := range [][]string{receivers[:1], receivers[:2], receivers, {receivers[0], "Ljava/lang/String;"}}[pc/11] {
				thread.Invoke(&frame, site, classes[name])
			}
		}
	}
	rt.Tick(rt.Now() + time.Second) // for optimized code, since young baseline code holds its caches back
	rt.Finish()
	return rt
}

func (c *Code) typeNames(p *profile.Profile, cache profile.Cache) (names []string) {
	for _, t := range cache.Types() {
		if extra, ok := t.Extra(); ok {
			names = append(names, p.Descriptors()[extra])
		} else {
			position, index := t.ID()
			names = append(names, c.Files[position].Type(index))
		}
	}
	slices.Sort(names)
	return names
}

func TestInlineCachesSurviveSavingAndLoading(t *testing.T) {
	c := exampleApp(t)
	const first, second = "Ltide/core/BaseGauge;", "Ltide/ui/Screen;"
	wantFlags := map[string]profile.Flags{first: profile.AppFlags, second: profile.Hot | profile.PostStartup}
	wantKinds := []profile.CacheKind{profile.Monomorphic, profile.Polymorphic, profile.Megamorphic, profile.MissingTypes}
	wantTypes := [][]string{receivers[:1], receivers[:2], nil, nil}
	for _, version := range []jit.Version{jit.ART11, jit.ART16} {
		for _, format := range []codec.Version{codec.V010, codec.V015} {
			t.Run(fmt.Sprint("ART", version, "/", format), func(t *testing.T) {
				p := &profile.Profile{}
				for i, class := range []string{first, second} {
					// The second class runs after start-up, in another process.
					if err := c.Save(runClass(c, version, class, time.Duration(i)*time.Minute), p, format); err != nil {
						t.Fatal(err)
					}
					var err error
					if p, _, err = codec.Decode(must(codec.Encode(p, format))); err != nil {
						t.Fatal(err)
					}
				}
				if n := p.Counts(); n.Methods != 5 || n.Classes != len(receivers) {
					t.Errorf("counts = %+v", n)
				}
				for class, flags := range wantFlags {
					for _, m := range c.virtualMethods(class) {
						e, name := p.Entries()[m.Dex], c.Files[m.Dex].MethodName(m.Index)
						caches := e.MethodCaches(m.Index)
						if e.Flags(m.Index) != flags || len(caches) != 44 {
							t.Fatalf("%s has flags %v and %d caches", name, e.Flags(m.Index), len(caches))
						}
						for pc, cache := range caches {
							if types := c.typeNames(p, cache); int(cache.PC) != pc || cache.Kind() != wantKinds[pc/11] || !slices.Equal(types, wantTypes[pc/11]) {
								t.Errorf("%s at %d: %v %v", name, cache.PC, cache.Kind(), types)
							}
						}
					}
				}
			})
		}
	}
}

func TestArrayClassesAreSavedAsTheFormatAllows(t *testing.T) {
	c := exampleApp(t)
	rt := must(jit.New(must(jit.Preset(jit.ART16))))
	for _, descriptor := range []string{"[Ltide/core/Gauge;", "[[[Ltide/core/Gauge;", "[I"} { // only the first has a type id beside its element
		rt.AddClass(instrumentation.Class{Descriptor: descriptor})
	}
	rt.Finish()
	for format, want := range map[codec.Version]int{codec.V010: 1, codec.V015: 2} {
		var p profile.Profile
		if err := c.Save(rt, &p, format); err != nil || p.Counts().Classes != want {
			t.Errorf("%s: %+v, %v", format, p.Counts(), err)
		}
	}
}

func TestDescribe(t *testing.T) {
	const static, leaf, straight = instrumentation.Static, instrumentation.Leaf, instrumentation.NoLoops
	c := exampleApp(t)
	for name, want := range map[[3]string]instrumentation.MethodFlags{
		{"Ltide/core/Units;", "toFathoms", "(I)I"}:    static | leaf | straight,
		{"Ltide/core/BaseGauge;", "read", "()I"}:      straight,
		{"Ltide/core/BaseGauge;", "raw", "()I"}:       instrumentation.Abstract,
		{"Ltide/store/Archive;", "checksum", "([B)J"}: static | instrumentation.Native,
		{"Ltide/core/FloatGauge;", "read", "()I"}:     0, // inherited, not declared
	} {
		m := instrumentation.Method{Name: name[1], Signature: name[2]}
		if c.Describe(name[0], &m); m.Flags != want || (m.CodeUnits > 0) != (want&straight != 0) {
			t.Errorf("%s: %+v, want flags %b", name, m, want)
		}
	}
}

func TestBackEdges(t *testing.T) {
	for _, test := range []struct {
		op    dex.Opcode
		units []uint16
		want  bool
	}{
		{dex.OpGoto, []uint16{0xff00}, true}, {dex.OpGoto, []uint16{0x7f00}, false},
		{dex.OpIfEqz, []uint16{0, 0xfffe}, true}, {dex.OpIfLt, []uint16{0xff00, 4}, false},
		{dex.OpGoto32, []uint16{0, 0, 0}, true}, {dex.OpGoto32, []uint16{0, 0x8000, 0}, false},
		{dex.OpPackedSwitch, []uint16{0, 4, 0}, true}, {dex.OpConst16, []uint16{0, 0xffff}, false},
	} {
		if got := mayBranchBack(test.op, func(i int) uint16 { return test.units[i] }); got != test.want {
			t.Errorf("%v %04x: %v", test.op, test.units, got)
		}
	}
}

func TestWithoutTheAppNamesDecide(t *testing.T) {
	var none *Code
	for descriptor, want := range map[string]bool{
		"Landroid/view/View;": true, "Lcom/android/internal/os/Zygote;": true, "L$Proxy3;": true,
		"Landroidx/core/View;": false, "Landroid/support/v4/A;": false, "Lcom/android/volley/Request;": false, "La;": false,
	} {
		if got := none.Class(descriptor).Platform; got != want {
			t.Errorf("%s: platform = %v", descriptor, got)
		}
	}
}
