package replay

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/jitsim/trace"
	"github.com/artprof/artprof/libprofile/profile"
)

// byName is an app whose names say what the bytecode would.
type byName struct{}

func (byName) Class(descriptor string) instrumentation.Class {
	return instrumentation.Class{Descriptor: descriptor, Platform: strings.HasPrefix(descriptor, "Ljava/")}
}

func (byName) Describe(_ string, m *instrumentation.Method) {
	if m.Name == "straight" {
		m.Flags |= instrumentation.NoLoops
	}
}

// The methods of the test traces.
const (
	looping = iota
	straight
	library
)

// recorder writes a trace of one thread.
type recorder struct {
	*trace.Writer
	file      bytes.Buffer
	wall, cpu time.Duration
}

func record(format trace.Format) *recorder {
	r := &recorder{}
	r.Writer = trace.NewWriter(&r.file, format)
	r.AddThread(trace.Thread{ID: 1, Name: "worker"})
	for _, m := range [][2]string{{"La/A;", "looping"}, {"La/A;", "straight"}, {"Ljava/B;", "library"}, {"La/Idle;", "unused"}} {
		r.AddMethod(trace.Method{Class: m[0], Name: m[1], Signature: "()V"})
	}
	return r
}

// after adds a record once the thread has worked for d.
func (r *recorder) after(d time.Duration, action trace.Action, method int32) {
	r.wall, r.cpu = r.wall+d, r.cpu+d
	r.Write(trace.Event{Time: r.wall, CPU: r.cpu, Method: method, Action: action})
}

func (r *recorder) read(t testing.TB) *trace.Trace {
	if err := r.Close(); err != nil {
		t.Fatal(err)
	}
	tr, err := trace.Read(&r.file)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { tr.Close() })
	return tr
}

func target(t testing.TB, v jit.Version, bound Bound, inProfile func(string, *instrumentation.Method) profile.Flags) Target {
	config, _ := jit.Preset(v)
	config.Profile = inProfile
	if bound == Most {
		config.Costs.Baseline, config.Costs.Optimized, config.Costs.OSR = 0, 0, 0
	}
	rt, err := jit.New(config)
	if err != nil {
		t.Fatal(err)
	}
	return Target{Runtime: rt, Bound: bound}
}

func play(t *testing.T, tr *trace.Trace, v jit.Version, bound Bound) *jit.Runtime {
	target := target(t, v, bound, nil)
	if err := Play(tr, byName{}, []Target{target}, nil); err != nil {
		t.Fatal(err)
	}
	return target.Runtime
}

func TestOnlyWorkThatMayBeALoopHeatsAMethod(t *testing.T) {
	const long = 100 * time.Millisecond
	for name, test := range map[string]struct {
		method          int32
		work, sleep     time.Duration
		sampled, warmed bool
	}{
		"a long call":               {method: looping, work: long, warmed: true},
		"without a loop":            {method: straight, work: long},
		"asleep":                    {method: looping, sleep: long},
		"sampled, it may be 'many'": {method: straight, work: long, sampled: true, warmed: true},
	} {
		r := record(trace.Format{Version: 3})
		r.after(0, trace.Enter, test.method)
		r.wall += test.sleep
		r.after(test.work, trace.Exit, test.method)
		tr := r.read(t)
		tr.Sampled = test.sampled
		for _, v := range []jit.Version{jit.ART11, jit.ART16} {
			least, most := play(t, tr, v, Least).TotalUsage(), play(t, tr, v, Most).TotalUsage()
			if least[jit.Interpreted].Time != test.work || most.Total().Time != test.work || (most[jit.OSR].Time > long*9/10) != test.warmed {
				t.Errorf("%s, ART %d: least %v, most %v", name, v, least, most)
			}
		}
	}
}

func TestMissesBoundTheCallsUntilBaseline(t *testing.T) {
	r := record(trace.Format{Version: 3})
	for range 5000 {
		r.after(time.Microsecond, trace.Enter, straight)
		r.after(0, trace.Enter, library)
		r.after(0, trace.Exit, library)
		r.after(0, trace.Exit, straight)
	}
	tr := r.read(t)
	for bound, want := range map[Bound]uint64{Least: 5000, Most: 65536/16 + 1} {
		if u := play(t, tr, jit.ART16, bound).TotalUsage(); u[jit.Interpreted].Calls != want || u[jit.Platform].Calls != 5000 {
			t.Errorf("bound %d: %v, want %d interpreted calls", bound, u, want)
		}
	}
}

// A loop in the caller would be compiled first, in two tiers of 1.3 ms each.
func TestHiddenLoopsDelayOtherMethods(t *testing.T) {
	for caller, want := range map[int32]uint64{looping: 1300, library: 0} {
		r := record(trace.Format{Version: 3})
		r.after(0, trace.Enter, caller)
		for range 20000 {
			r.after(time.Microsecond, trace.Enter, straight)
			r.after(time.Microsecond, trace.Exit, straight)
		}
		least, most := target(t, jit.ART11, Least, nil), target(t, jit.ART11, Most, nil)
		backlog := NewBacklog(least.Runtime, most.Runtime)
		if err := Play(r.read(t), byName{}, []Target{least, most}, nil); err != nil {
			t.Fatal(err)
		}
		if got := backlog.Delayed().Calls; got != want {
			t.Errorf("caller %d: %d calls of 2 µs were delayed, want %d", caller, got, want)
		}
	}
}

func TestUnmatchedExits(t *testing.T) {
	const ms = time.Millisecond
	r := record(trace.Format{Version: 3})
	r.after(ms, trace.Enter, looping)
	r.after(ms, trace.Enter, library)
	r.after(ms, trace.Exit, looping)    // the library's exit was lost
	r.after(5*ms, trace.Exit, straight) // tracing began inside it
	rt := play(t, r.read(t), jit.ART16, Least)
	for id, want := range []jit.Work{{Calls: 1, Time: ms}, {Calls: 1, Time: ms}, {Calls: 1, Time: 5 * ms}} {
		if got := rt.Usage(instrumentation.MethodID(id)); got.Total() != want {
			t.Errorf("%s: %+v, want %+v", rt.Program().MethodName(instrumentation.MethodID(id)), got.Total(), want)
		}
	}
}

func TestClassesThatRanNoCodeComeOnlyFromPackets(t *testing.T) {
	for version, want := range map[int]int{3: 1, 5: 2} {
		r := record(trace.Format{Version: version})
		r.after(time.Millisecond, trace.Enter, looping)
		if got := play(t, r.read(t), jit.ART16, Least).Recording().Classes; len(got) != want {
			t.Errorf("version %d: classes %v", version, got)
		}
	}
}

func TestTooManyOpenFrames(t *testing.T) {
	r := record(trace.Format{Version: 4})
	for range trace.MaxOpenCalls + 1 {
		r.after(1, trace.Enter, library)
	}
	if err := Play(r.read(t), byName{}, []Target{target(t, jit.ART16, Least, nil)}, nil); err == nil {
		t.Error("the limit was not enforced")
	}
}

// shape describes a random trace of 8 threads, in which a few methods are called
// far more often than the rest.
type shape struct {
	name      string
	version   int
	methods   int
	appEvery  int // one method in this many is the app's
	turnEvery int // records between changes of thread, on average
}

var shapes = []shape{
	// The proportions of a real instrumented trace of an app doing network I/O.
	{"typical", 3, 2500, 12, 2},
	{"typical-packets", 5, 2500, 12, 1000},
	// More app code than the processor's caches hold.
	{"large", 3, 20000, 2, 50},
}

func syntheticTrace(b *testing.B, s shape, records int) []byte {
	const threads = 8
	var file bytes.Buffer
	w := trace.NewWriter(&file, trace.Format{Version: s.version, Streaming: true})
	for i := range threads {
		w.AddThread(trace.Thread{ID: uint32(i + 1), Name: fmt.Sprint("thread", i)})
	}
	for i := range s.methods {
		pkg := "java"
		if i%s.appEvery == 0 {
			pkg = []string{"app", "lib"}[i/s.appEvery%2]
		}
		w.AddMethod(trace.Method{Class: fmt.Sprintf("L%s/C%d;", pkg, i/30), Name: fmt.Sprint("m", i), Signature: "()V"})
	}
	random := rand.New(rand.NewPCG(1, 2))
	popular := rand.NewZipf(random, 1.1, 8, uint64(s.methods-1))
	var stacks [threads][]int32
	var cpu [threads]time.Duration
	var e trace.Event
	for range records {
		if random.IntN(s.turnEvery) == 0 {
			e.Thread = uint16(random.IntN(threads))
		}
		step := time.Duration(1+random.IntN(4)) * time.Microsecond
		cpu[e.Thread] += step
		e.Time, e.CPU = e.Time+step, cpu[e.Thread]
		if stack := stacks[e.Thread]; len(stack) > random.IntN(60) {
			e.Action, e.Method, stacks[e.Thread] = trace.Exit, stack[len(stack)-1], stack[:len(stack)-1]
		} else {
			e.Action, e.Method = trace.Enter, int32(popular.Uint64())
			stacks[e.Thread] = append(stack, e.Method)
		}
		w.Write(e)
	}
	if err := w.Close(); err != nil {
		b.Fatal(err)
	}
	return file.Bytes()
}

// BenchmarkReplay reads a streaming trace and plays it as the command does: under
// both bounds, and with a profile into twice as many models.
func BenchmarkReplay(b *testing.B) {
	const records = 10_000_000
	appOnly := func(class string, _ *instrumentation.Method) profile.Flags {
		return map[bool]profile.Flags{true: profile.Hot}[strings.HasPrefix(class, "Lapp/")]
	}
	for _, s := range shapes {
		var data []byte
		for _, withProfile := range []bool{false, true} {
			b.Run(fmt.Sprintf("%s/profile=%v", s.name, withProfile), func(b *testing.B) {
				if data == nil {
					data = syntheticTrace(b, s, records)
				}
				b.ReportAllocs()
				for b.Loop() {
					targets := []Target{target(b, jit.ART16, Least, nil), target(b, jit.ART16, Most, nil)}
					if withProfile {
						targets = append(targets, target(b, jit.ART16, Least, appOnly), target(b, jit.ART16, Most, appOnly))
					}
					tr, err := trace.Read(bytes.NewReader(data))
					if err == nil {
						err = errors.Join(Play(tr, byName{}, targets, nil), tr.Close())
					}
					if err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(b.N)*records/b.Elapsed().Seconds()/1e6, "Mevents/s")
			})
		}
	}
}
