package recording_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/artprof/artprof/internal/testdevice"
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/manifest"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/recording"
)

const (
	abacus  = "../../conformance/real-art/traces/Abacus/app.dex"
	tea     = "../../conformance/obfuscated/app.apk"
	teaMap  = "../../conformance/obfuscated/mapping.txt"
	addInts = "LAbacus;->add(II)I"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func open(t *testing.T, app, mapping string) *build.Build {
	b := must(build.Open(strings.Fields(app), mapping))
	t.Cleanup(func() { b.Close() })
	return b
}

func ref(spelled string) recording.MethodRef {
	class, member, _ := strings.Cut(spelled, "->")
	name, proto, ok := strings.Cut(member, "(")
	if ok {
		proto = "(" + proto
	}
	return recording.MethodRef{Class: class, Name: name, Proto: proto}
}

// samples is a recording in which the nth method has 10n samples. A name without
// an arrow is a class that was loaded.
func samples(names ...string) *recording.Recording {
	p := &recording.Process{}
	for i, name := range names {
		if strings.Contains(name, "->") {
			p.Method(ref(name)).Work[recording.Interpreter].Events = uint64(10 * (i + 1))
		} else {
			p.AddClass(recording.ClassRef{Descriptor: name})
		}
	}
	return &recording.Recording{Name: "rec", Source: recording.Simpleperf, Measure: recording.Events, Processes: []*recording.Process{p}}
}

func rulesOf(b *build.Build, options recording.Options, recs ...*recording.Recording) ([]string, error) {
	run, _, err := recording.Match(b, options, recs...)
	if err != nil {
		return nil, err
	}
	set, _, err := run.Rules()
	if err != nil {
		return nil, err
	}
	return strings.Fields(string(set.Text())), nil
}

func TestRules(t *testing.T) {
	for name, c := range map[string]struct {
		app, mapping string
		ran, want    string
	}{
		"platform code is left out":      {abacus, "", "Ljava/lang/Object;-><init>()V Landroid/os/Looper; " + addInts, "LAbacus; H" + addInts},
		"also without the app":           {"", "", "Ljava/lang/Object;-><init>()V Landroid/os/Looper; " + addInts, "LAbacus; H" + addInts},
		"a name is every overload":       {abacus, "", "LAbacus;->add", "LAbacus; H" + addInts + " HLAbacus;->add(JJ)J"},
		"or a pattern without the app":   {"", "", "LAbacus;->add", "LAbacus; HLAbacus;->add(**)**"},
		"a name is never a pattern":      {"", "", "Lshop/Cart;->*()V", "Lshop/Cart;"},
		"classes bring their supertypes": {tea, teaMap, "Lo/b;", "Ltea/Black; Ltea/Green; Ltea/Leaf;"},
		"a mapping gives the overloads":  {"", teaMap, "Lo/c;->a", "Ltea/Kettle; HLtea/Kettle;->pour(J)V HLtea/Kettle;->watts()I"},
		"the profiler's own code":        {"", "", "Lcom/android/tools/profiler/Agent;->run()V " + addInts, "LAbacus; H" + addInts},
		"a mapping alone":                {"", teaMap, "Lo/c;->a()I", "Ltea/Kettle; HLtea/Kettle;->watts()I"},
	} {
		got, err := rulesOf(open(t, c.app, c.mapping), recording.Options{}, samples(strings.Fields(c.ran)...))
		if diff := cmp.Diff(strings.Fields(c.want), got); diff != "" || err != nil {
			t.Errorf("%s: error %v, rules (-want +got):\n%s", name, err, diff)
		}
	}
}

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}

func TestRefusals(t *testing.T) {
	for name, c := range map[string]struct {
		app, mapping, ran string
		is                func(error) bool
	}{
		"another app":                  {abacus, "", "Lshop/Cart;->add()V", is[*recording.MismatchError]},
		"another app's classes":        {abacus, "", "Lshop/Cart;", is[*recording.MismatchError]},
		"another build":                {abacus, "", addInts + " LAbacus;->add(JJ)J LAbacus;->subtract(II)I", is[*recording.MismatchError]},
		"no mapping":                   {tea, "", "Lo/c;->a()I", is[*recording.ObfuscatedError]},
		"no mapping, and a kept class": {tea, "", "Ltea/Main;->descale()V", is[*recording.ObfuscatedError]},
		"neither app nor mapping":      {"", "", "Lo/c;->a()I", is[*recording.ObfuscatedError]},
		"another app's mapping":        {"", teaMap, addInts, is[*recording.ForeignMappingError]},
		"another build's mapping":      {"", teaMap, "Lo/c;->z()I", func(err error) bool { return errors.Is(err, baseline.ErrWrongMapping) }},
		"a mapping that nearly fits":   {"", teaMap, "Lo/c;->a()I Lo/c;->c()V Lo/b;->a(I)I Lo/c;->z()I", is[*recording.ObfuscatedError]},
		"a name that a mapping lacks":  {"", teaMap, "Lo/c;->a Lo/c;->b Lo/c;->c Lo/c;->z", is[*recording.ObfuscatedError]},
		"nothing but Android's itself": {abacus, "", "Landroid/os/Looper;->loop()V", func(err error) bool { return errors.Is(err, recording.ErrNothingRan) }},
	} {
		if _, err := rulesOf(open(t, c.app, c.mapping), recording.Options{}, samples(strings.Fields(c.ran)...)); !c.is(err) {
			t.Errorf("%s: got the error %#v", name, err)
		}
	}
}

func TestCodeOfASplitIsAWarning(t *testing.T) {
	_, warnings, err := recording.Match(open(t, abacus, ""), recording.Options{}, samples(addInts, "Lcom/ads/Banner;->load()V"))
	if err != nil || len(warnings) != 1 || !strings.Contains(warnings[0], "rec: 1 of the 2 methods") {
		t.Errorf("error %v, warnings %q", err, warnings)
	}
}

func TestManyAbsentClassesAreAnotherBuild(t *testing.T) {
	for _, c := range []struct {
		prefix  string
		methods int
		refused bool
	}{
		{"Landroidx/paging/Pager", 10, true},
		{"Landroidx/paging/Pager", 9, false},
		{"Landroidx/test/Runner", 10, false},
		{"Lorg/chromium/WebView", 10, false},
	} {
		ran := []string{addInts}
		for i := range c.methods {
			ran = append(ran, fmt.Sprintf("%s;->step%d()V", c.prefix, i))
		}
		_, _, err := recording.Match(open(t, abacus, ""), recording.Options{}, samples(ran...))
		if is[*recording.MismatchError](err) != c.refused || !c.refused && err != nil {
			t.Errorf("%+v gives the error %v", c, err)
		}
	}
}

func TestSharedLibrariesDoNotMakeOneApp(t *testing.T) {
	const inLibrary, inOwn, activity = "Ltide/core/Units;->toFathoms(I)I", "Ltide/app/Station;->berth()I", "Lshop/CartActivity;->onCreate()V"
	entries := testdevice.Entries("../../conformance/app/app.apk")
	path := filepath.Join(t.TempDir(), "app.apk")
	if err := os.WriteFile(path, testdevice.APK(manifest.Manifest{Package: "tide.app"}, entries), 0o600); err != nil {
		t.Fatal(err)
	}
	b := open(t, path, "")
	if _, _, err := recording.Match(b, recording.Options{}, samples(inLibrary, activity)); !is[*recording.MismatchError](err) {
		t.Errorf("another app's activity gives the error %v", err)
	}
	if _, _, err := recording.Match(b, recording.Options{}, samples(inOwn, activity)); err != nil {
		t.Errorf("a split's activity gives the error %v", err)
	}
}

func TestRecordingsOfTwoAppsDoNotMix(t *testing.T) {
	ferry, tide := samples(addInts), samples(addInts)
	ferry.Processes[0].Name, tide.Processes[0].Name = "org.ferry", "org.tide"
	if _, err := rulesOf(nil, recording.Options{}, ferry, tide); !is[*recording.ProcessError](err) {
		t.Errorf("got the error %v", err)
	}
}

func TestCutShortNeedsPartial(t *testing.T) {
	rec := samples(addInts)
	rec.CutShort = "the buffer filled up"
	if _, err := rulesOf(nil, recording.Options{}, samples(addInts), rec); !is[*recording.CutShortError](err) {
		t.Errorf("got the error %v", err)
	}
	if _, err := rulesOf(nil, recording.Options{Partial: true}, rec); err != nil {
		t.Error(err)
	}
}

func TestAddressesAndNumbersFindOneMethod(t *testing.T) {
	b := open(t, abacus, "")
	names := must(b.Names())
	_, def, _ := names.FindMethod(r8map.Method{Class: "LAbacus;", Name: "add", Proto: "(JJ)J"})
	offset, checksum := uint32(must(names.Files[0].Code(def)).FileOffset(0)), b.App.Dex[0].Checksum
	one := func(ref recording.MethodRef) ([]string, error) {
		rec := samples()
		rec.Processes[0].Method(ref)
		return rulesOf(b, recording.Options{}, rec)
	}
	for _, ref := range []recording.MethodRef{{Class: "LAbacus;", Name: "add", CodeOffset: offset}, {Class: "LAbacus;", Name: "add", CodeOffset: offset + 2, OffsetIsHint: true}, {DexChecksum: checksum, Index: def.Index}} {
		if got := must(one(ref)); !cmp.Equal(got, []string{"LAbacus;", "HLAbacus;->add(JJ)J"}) {
			t.Errorf("%+v gives %q", ref, got)
		}
	}
	for _, ref := range []recording.MethodRef{{Class: "LAbacus;", Name: "add", CodeOffset: offset + 2}, {DexChecksum: checksum + 1}, {DexChecksum: checksum, Index: 9999}} {
		if _, err := one(ref); !is[*recording.MismatchError](err) {
			t.Errorf("%+v gives the error %v", ref, err)
		}
	}
	if got := must(one(recording.MethodRef{Class: "LAbacus;", Name: "add", CodeOffset: 1, OffsetIsHint: true})); len(got) != 3 {
		t.Errorf("a hint that fits nothing gives %q, want both overloads", got)
	}
	rec := samples(addInts)
	rec.DexChecksums = []uint32{checksum, checksum + 1}
	if _, err := rulesOf(b, recording.Options{}, rec); !is[*recording.MismatchError](err) {
		t.Errorf("a checksum of another build gives the error %v", err)
	}
}

func TestADumpKeepsItsFlagsAndClasses(t *testing.T) {
	rec := samples(addInts)
	rec.Source, rec.Processes[0].Methods[0].Flags = recording.Dump, profile.PostStartup
	if got := must(rulesOf(open(t, abacus, ""), recording.Options{}, rec)); !cmp.Equal(got, []string{"P" + addInts}) {
		t.Errorf("got %q", got)
	}
}

func TestAppProcesses(t *testing.T) {
	rec := &recording.Recording{Name: "rec"}
	for _, name := range []string{"org.ferry", "org.ferry:sync", "org.ferryman", "system_server"} {
		p := samples(addInts).Processes[0]
		p.Name, rec.Processes = name, append(rec.Processes, p)
	}
	if got := must(rec.AppProcesses("org.ferry")); len(got) != 2 || got[1].Name != "org.ferry:sync" {
		t.Errorf("got %+v", got)
	}
	for pkg, want := range map[string]string{
		"":         "rec shows code of several apps: org.ferry, org.ferryman, system_server",
		"org.tide": "rec shows no code of org.tide, only of org.ferry, org.ferryman, system_server",
	} {
		if _, err := rec.AppProcesses(pkg); !is[*recording.ProcessError](err) || err.Error() != want {
			t.Errorf("%q gives the error %v", pkg, err)
		}
	}
}

func TestTiersLeaveOutPlatformCode(t *testing.T) {
	p := samples("Landroid/os/Looper;->loop()V", addInts).Processes[0]
	p.Unnamed[recording.AOT].Events = 5
	if got, want := p.Tiers(), (recording.ByTier{recording.Interpreter: {Events: 20}, recording.AOT: {Events: 5}}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestCoverageAndMisses(t *testing.T) {
	path := filepath.Join(t.TempDir(), "rules.txt")
	if err := os.WriteFile(path, []byte("LAbacus;\nSLAbacus;->add(JJ)J\nP"+addInts+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, app := range []string{abacus, ""} {
		b, file := open(t, app, ""), must(input.Open(path))
		defer file.Close()
		rec := samples("LAbacus$Rod;-><clinit>()V", addInts, "LAbacus;->add(JJ)J", "LAbacus$Rod;->slide(I)I", "Ljava/lang/Math;->abs(I)I")
		run, _, err := recording.Match(b, recording.Options{}, rec)
		if err != nil {
			t.Fatal(err)
		}
		p := must(recording.ReadProfile(file, b))
		c, near := run.Against(p, android.Compiler{}), cmpopts.EquateApprox(0, 0.01)
		wantCoverage := recording.Coverage{
			Measure: recording.Events, Percent: 33.33,
			Methods: recording.Ratio{Covered: 1, Total: 3, Percent: 33.33}, Classes: recording.Ratio{Covered: 1, Total: 2, Percent: 50},
		}
		wantMissed := recording.Missed{
			Measure: recording.Events, TotalMethods: 2, TotalPackages: 1, TotalClasses: 1,
			Methods:  []recording.MissedMethod{{Method: "LAbacus$Rod;->slide(I)I", Percent: 40}, {Method: addInts, Percent: 20}},
			Packages: []recording.MissedPackage{{Percent: 60, Methods: 2}},
			Classes:  []recording.MissedClass{{Class: "LAbacus$Rod;", Percent: 50}},
		}
		diff := cmp.Diff(wantCoverage, c.Coverage(), near) + cmp.Diff(wantMissed, c.Missed(recording.WholeRun), near, cmpopts.IgnoreFields(recording.MissedMethod{}, "Ran"))
		if diff != "" || c.Underflagged() != 1 {
			t.Errorf("with the app %q: %d underflagged, (-want +got):\n%s", app, c.Underflagged(), diff)
		}
		if old := run.Against(p, android.Compiler{API: 30}).Coverage(); old.Methods.Covered != 0 {
			t.Errorf("Android 11 compiles a method that is only S")
		}
	}
}
