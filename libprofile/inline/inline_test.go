package inline

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/artprof/artprof/libprofile/dex"
)

// What the JIT of Android 16 inlines is tested against real ART, in package conformance.
// These cases come from reading the source: its other rules, dex2oat's and Android 11's.

type cases struct {
	*Program
	process *Process
	loaded  []string
}

func openCases(t *testing.T) *cases {
	t.Helper()
	data, err := os.ReadFile("testdata/Cases.dex")
	if err != nil {
		t.Fatal(err)
	}
	files, err := dex.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	c := &cases{Program: NewProgram(files, nil)}
	c.process = NewProcess(func(class *Class) { c.loaded = append(c.loaded, shortName(class)) })
	return c
}

func shortName(c *Class) string {
	return strings.TrimPrefix(strings.TrimSuffix(c.Descriptor[1:], ";"), "Cases$")
}

func (c *cases) class(name string) *Class {
	if name == "Cases" {
		return c.Class("LCases;")
	}
	return c.Class("LCases$" + name + ";")
}

func (c *cases) method(class, name string) *Method {
	owner := c.class(class)
	owner.readMembers()
	return owner.declared[slices.IndexFunc(owner.declared, func(m *Method) bool { return m.Name == name })]
}

// use initializes classes, as running them would.
func (c *cases) use(names ...string) {
	for _, name := range names {
		c.process.Initialize(c.class(name))
	}
}

func (c *cases) seeing(names ...string) func(Site) []*Class {
	return func(Site) (classes []*Class) {
		for _, name := range names {
			classes = append(classes, c.class(name))
		}
		return classes
	}
}

func inlinedNames(code *Code) string {
	var names []string
	for m := range code.Inlined() {
		names = append(names, strings.TrimPrefix(shortName(m.Class)+"."+m.Name, "Cases."))
	}
	return strings.Join(names, " ")
}

func TestWhatIsInlined(t *testing.T) {
	for _, test := range []struct {
		caller     string
		kind       Kind
		on16, on11 string
	}{
		{"callsLoop", Optimized, "loop", "loop"},
		{"callsLoop", OSR, "", "loop"},
		{"callsForever", AOT, "", ""},
		{"callsGuarded", AOT, "guarded", ""},
		{"callsChecked", Optimized, "checked", "checked"},
		{"callsChecked", OSR, "", ""},
		{"callsCheckedInTry", AOT, "checked", ""},
		{"callsCheckedToFail", AOT, "", ""},
		{"callsBeforeThrow", AOT, "Square.side", "Square.side add"},
		{"callsCountDown", AOT, "countDown countDown countDown countDown countDown", "countDown countDown countDown countDown countDown"},
		{"callsCountDownFromTwo", AOT, "countDown countDown countDown", "countDown countDown countDown"},
		{"callsThroughFactory", AOT, "square Square.<init> Square.area", "square Square.<init> Square.area"},
		{"callsWithKnownArgument", AOT, "Circle.<init> areaOf Circle.area", "Circle.<init> areaOf Circle.area"},
		{"callsAfterTest", AOT, "Square.area", "Square.area"},
		{"callsEither", AOT, "Circle.<init> Disc.<init> Circle.<init>", "Circle.<init> Disc.<init> Circle.<init>"},
		{"crowded", AOT, "add", "add"},
	} {
		for android11, want := range map[bool]string{false: test.on16, true: test.on11} {
			c, options := openCases(t), Options{Kind: test.kind, Android11: android11}
			if test.kind != AOT {
				c.use("Cases")
				options.Process = c.process
			}
			got := strings.Fields(inlinedNames(Compile(c.method("Cases", test.caller), options)))
			if slices.Sort(got); !slices.Equal(got, slices.Sorted(strings.FieldsSeq(want))) {
				t.Errorf("%s, kind %d, Android 11 = %v: inlines %q, want %q", test.caller, test.kind, android11, got, want)
			}
		}
	}
}

func TestOnlyTheSmallestCalleesPassTheBudget(t *testing.T) {
	c := openCases(t)
	names := inlinedNames(Compile(c.method("Cases", "overBudget"), Options{}))
	// The caller has 259 instructions and each mix 5, which leaves room for 153 of them.
	if n := strings.Count(names, "mix"); n != 153 || !strings.HasSuffix(names, "add") {
		t.Errorf("inlined %d of 256 calls of mix, and last %q", n, names[max(0, len(names)-3):])
	}
}

func TestGuards(t *testing.T) {
	for _, test := range []struct {
		kind        Kind
		used, seen  []string
		guard       Guard
		deoptimizes bool
		inlined     string
	}{
		{Optimized, []string{"Square", "Tile"}, nil, ByHierarchy, true, "Square.area"},
		{OSR, []string{"Square"}, nil, Certain, false, ""},
		{Optimized, []string{"Square", "Circle"}, []string{"Circle"}, ByReceiver, true, "Circle.area"},
		{Optimized, []string{"Tile", "Circle"}, []string{"Square", "Tile"}, ByTarget, true, "Square.area"},
		{OSR, []string{"Tile", "Circle"}, []string{"Square", "Circle"}, ByReceiver, false, "Square.area Circle.area"},
		{Optimized, []string{"Square", "Circle"}, []string{"Square", "Disc"}, ByReceiver, false, "Square.area"}, // Disc is not verified
		{Optimized, []string{"Tile", "Dot", "Disc"}, []string{"Square", "Tile", "Dot", "Circle", "Disc"}, Certain, false, ""},
		{AOT, nil, []string{"Square", "Circle"}, ByReceiver, false, "Square.area Circle.area"},
		{AOT, nil, []string{"Fault"}, Certain, false, ""}, // a stale profile
	} {
		c := openCases(t)
		options := Options{Kind: test.kind, Receivers: c.seeing(test.seen...)}
		if c.use(test.used...); test.kind != AOT {
			options.Process = c.process
		}
		code := Compile(c.method("Cases", "areaOf"), options)
		call := append(code.Calls, Call{})[0]
		if got := inlinedNames(code); got != test.inlined || call.Guard != test.guard || call.Deoptimizes != test.deoptimizes {
			t.Errorf("%+v: inlines %q under guard %d, deoptimizes = %v", test, got, call.Guard, call.Deoptimizes)
		}
	}
}

func TestCompilingCanLoadTheSubclassThatItRuledOut(t *testing.T) {
	c := openCases(t)
	c.use("Cases", "Circle")
	options := Options{Kind: Optimized, Process: c.process}
	for _, want := range []bool{false, true} {
		if code := Compile(c.method("Cases", "callsThenLoads"), options); c.process.Upholds(&code.Body) != want {
			t.Errorf("code that inlines %q is upheld: %v, want %v", inlinedNames(code), !want, want)
		}
	}
}

func TestBaselineCodeCachesOnlyUnknownReceivers(t *testing.T) {
	for caller, want := range map[string]bool{"areaOf": true, "callsEither": true, "callsAfterTest": false, "callsThroughFactory": false} {
		c := openCases(t)
		c.use("Cases", "Square")
		code := Compile(c.method("Cases", caller), Options{Kind: Baseline, Process: c.process})
		if got := slices.ContainsFunc(code.Calls, func(c Call) bool { return c.Cached }); got != want || code.Improvable != want {
			t.Errorf("%s: cached = %v, improvable = %v", caller, got, code.Improvable)
		}
	}
}

func TestDefaultMethodsAreCopied(t *testing.T) {
	c := openCases(t)
	twice := c.method("Shape", "twice")
	square, tile, circle := c.class("Square").Dispatch(twice), c.class("Tile").Dispatch(twice), c.class("Circle").Dispatch(twice)
	if square != tile || square == circle || square == twice || square.Original() != twice {
		t.Error("a subclass must share its superclass's copy, and other classes must not")
	}
	if c.use("Square", "Circle"); c.process.SoleImplementation(twice) != twice {
		t.Error("copies count as other implementations")
	}
}

func TestWhatIsLoaded(t *testing.T) {
	c := openCases(t)
	expect := func(step, want string) {
		t.Helper()
		if got := strings.Join(c.loaded, " "); got != want {
			t.Errorf("%s loaded %q, want %q", step, got, want)
		}
		c.loaded = nil
	}
	c.process.Verify(c.class("Cases"))
	expect("verifying", "Cases Fault")
	Compile(c.method("Cases", "stores"), Options{Kind: Optimized, Process: c.process, Android11: true})
	expect("a store on Android 11", "")
	Compile(c.method("Cases", "stores"), Options{Kind: Optimized, Process: c.process})
	expect("a store", "Shape Circle")
	Compile(c.method("Cases", "callsBeforeThrow"), Options{Kind: Optimized, Process: c.process})
	expect("a parameter", "Square Dot")
}

func (m *Method) pcs(match func(dex.Instruction) bool) (pcs []int) {
	for _, b := range m.flow().blocks {
		for _, in := range b.code {
			if match(in) {
				pcs = append(pcs, in.PC)
			}
		}
	}
	return pcs
}

func TestHoistedChecks(t *testing.T) {
	c := openCases(t)
	for name, want := range map[string]bool{
		"sum": true, "search": false, "chase": false, "first": false, "pair": true, "twoNear": false, "threeNear": true,
	} {
		m := c.method("Cases", name)
		if got := m.HoistsChecks(m.pcs(func(in dex.Instruction) bool { return accessesArray(in.Opcode) })[0]); got != want {
			t.Errorf("%s: hoisted = %v", name, got)
		}
	}
}

func TestOnlyOneBackwardBranchClosesALoop(t *testing.T) {
	m := openCases(t).method("Cases", "alternate")
	backward := m.pcs(func(in dex.Instruction) bool { return in.Opcode == dex.OpGoto && in.Offset <= 0 })
	if counted := slices.DeleteFunc(slices.Clone(backward), func(pc int) bool { return !m.CountsBackEdge(pc) }); len(backward) != 2 || len(counted) != 1 {
		t.Errorf("of the backward branches at %v, those at %v count", backward, counted)
	}
}
