package export

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/pprof/profile"

	"github.com/artprof/artprof/internal/testenv"
	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/libprofile/r8map"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// exampleRun takes a method up both tiers, a millisecond a call, and deoptimizes
// it. Then another one finds the cache full.
func exampleRun(t *testing.T) Run {
	config, _ := jit.Preset(jit.ART16)
	config.Warmup, config.Optimize, config.Log, config.Costs.CodeBytes = 1, 3, &jit.Log{}, 2000
	config.Cache, _ = jit.ART16.NewCache(8 << 10)
	rt, err := jit.New(config)
	check(t, err)
	a, b := rt.AddClass(instrumentation.Class{Descriptor: "La;"}), rt.AddClass(instrumentation.Class{Descriptor: "Lb;"})
	hot := rt.AddMethod(instrumentation.Method{Class: a, Name: "a", Signature: "(I)V"})
	late := rt.AddMethod(instrumentation.Method{Class: b, Name: "late", Signature: "()V"})
	site, thread := rt.AddSite(hot, 7, false), rt.NewThread(true)
	for i, m := range []instrumentation.MethodID{hot, hot, hot, hot, hot, hot, late, late} {
		f := thread.Enter(m, jit.Frame{})
		if i < 5 {
			thread.Invoke(&f, site, a)
		} else if i == 5 {
			thread.Invoke(&f, site, b)
		}
		rt.Tick(rt.Now() + time.Millisecond)
	}
	rt.Finish()
	mapping, err := r8map.Parse("", "shop.Café -> a:\n    void brew(int) -> a\n")
	check(t, err)
	return Run{Name: "example", Runtime: rt, Mapping: mapping, HasCalls: true, HasBackEdges: true}
}

func written(t *testing.T, write func(io.Writer, []Run) error, runs ...Run) []byte {
	var b bytes.Buffer
	check(t, write(&b, runs))
	return b.Bytes()
}

func TestJFRRecordEncoding(t *testing.T) {
	body := appendJFR(nil, 100, 1000, 2555904, 251658240, 5826188, 122916026, 122916026, 65536, 6, uint64(0x7F0000000000), uint64(0x7F000F000000))
	if got := hex.EncodeToString(appendJFRRecord(nil, body)); got != "2a64e80780809c01808080788ccde302ba99ce3aba99ce3a808004068080808080e01f808080f880e01f" {
		t.Errorf("got %s", got)
	}
	// A size of 128 takes two bytes, which it counts.
	if got := appendJFRRecord(nil, make([]byte, 127)); len(got) != 129 || got[0] != 0x81 {
		t.Errorf("got %d bytes, starting with %#x", len(got), got[0])
	}
}

func TestTheJDKReadsJFR(t *testing.T) {
	jfr, path := testenv.Tool(t, "jfr"), filepath.Join(t.TempDir(), "run.jfr")
	check(t, os.WriteFile(path, written(t, JFR, exampleRun(t), exampleRun(t)), 0o666))
	cmd := exec.Command(jfr, "print", path)
	cmd.Env = append(os.Environ(), "LC_ALL=C")
	text, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, text)
	}
	for pattern, want := range map[string]int{
		`jdk.CodeCacheConfiguration {[^}]*reservedSize = 8.0 kB[^}]*startAddress = 0x7F0000000000`:                            2,
		`jdk.Compilation {[^}]*"baseline"\s+method = shop.Caf.+\.brew\(int\)\s+compileLevel = 3\s+succeded = true[^}]*2.0 kB`: 2,
		`jdk.Compilation {[^}]*duration = 0.560 ms[^}]*compileLevel = 4[^}]*eventThread = "Jit thread pool"`:                  2,
		`method = b.late\(\)\s+compileLevel = 3\s+succeded = false`:                                                           2,
		`jdk.Deoptimization {[^}]*compileId = [25]\n[^}]*bci = 7\s+reason = "unexpected receiver b"`:                          2,
		`jdk.CodeCacheFull {`: 2,
		`jdk.CodeCacheStatistics {[^}]*entryCount = 2[^}]*fullCount = 1`: 4,
	} {
		if got := len(regexp.MustCompile(pattern).FindAll(text, -1)); got != want {
			t.Errorf("%d matches of %s, want %d", got, pattern, want)
		}
	}
	if t.Failed() {
		t.Logf("%s", text)
	}
}

func TestPprofLabelsTiers(t *testing.T) {
	p, err := profile.ParseData(written(t, Pprof, exampleRun(t)))
	check(t, err)
	var got []string
	for _, s := range p.Sample {
		got = append(got, fmt.Sprint(s.Location[0].Line[0].Function.Name, s.Label["tier"], s.Value))
	}
	want := []string{"shop.Café.brew[interpreter] [0 2]", "shop.Café.brew[baseline] [0 3]", "shop.Café.brew[optimized] [0 1]", "b.late[interpreter] [0 2]"}
	if diff := cmp.Diff(want, got); diff != "" || p.SampleType[1].Type != "calls" {
		t.Errorf("types %v (-want +got):\n%s", p.SampleType, diff)
	}
}

func TestTimeline(t *testing.T) {
	var file struct{ TraceEvents []timelineEvent }
	check(t, json.Unmarshal(written(t, Timeline, exampleRun(t)), &file))
	var slices, tiers []string
	var used any
	for _, e := range file.TraceEvents {
		switch {
		case e.Phase == "X" || e.Phase == "i":
			slices = append(slices, fmt.Sprint(e.Name, " ", e.Time, "+", e.Duration))
		case e.Name == "code cache bytes":
			used = e.Args["used"]
		case e.Phase == "C":
			for tier, share := range e.Args {
				if share == 100.0 {
					tiers = append(tiers, fmt.Sprint(e.Time, " ", tier))
				}
			}
		}
	}
	wantSlices := []string{
		"start-up 0+8000", "baseline shop.Café.brew 1000+230", "optimized shop.Café.brew 4000+560", "baseline b.late 7000+230",
		"deoptimize shop.Café.brew 5000+0", "save 8000+0",
	}
	wantTiers := []string{"0 interpreter", "1000 interpreter", "2000 baseline", "3000 baseline", "4000 baseline", "5000 optimized", "6000 interpreter", "7000 interpreter"}
	if diff := cmp.Diff(wantSlices, slices) + cmp.Diff(wantTiers, tiers); diff != "" || used != float64(2*(2000+86)+2*70) {
		t.Errorf("%v bytes used (-want +got):\n%s", used, diff)
	}
}
