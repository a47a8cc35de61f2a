package fuzz

import (
	"bytes"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/artprof/artprof/jitsim/appcode"
	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/jitsim/replay"
	"github.com/artprof/artprof/jitsim/trace"
)

func writeTrace(t testing.TB, format trace.Format, threads, methods int, events []trace.Event) []byte {
	var b bytes.Buffer
	w := trace.NewWriter(&b, format)
	for i := range threads {
		w.AddThread(trace.Thread{ID: uint32(i + 1), Name: "main"})
	}
	for i := range methods {
		w.AddMethod(trace.Method{Class: []string{"La/B;", "La/B;", "Ljava/C;"}[i%3], Name: []string{"run", "<clinit>"}[i%2], Signature: "()V"})
	}
	for _, e := range events {
		w.Write(e)
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func traceEvents(t *testing.T, tr *trace.Trace) (all []trace.Event) {
	if err := tr.Events(func(batch []trace.Event) error {
		all = append(all, batch...)
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	return all
}

// FuzzTrace checks that whatever is read comes out whole and in order, survives
// being written again, and gives the model every call under both assumptions.
func FuzzTrace(f *testing.F) {
	const ms = time.Millisecond
	for version := 1; version <= 5; version++ {
		for _, streaming := range []bool{false, version > 1} {
			f.Add(writeTrace(f, trace.Format{Version: version, Streaming: streaming}, 2, 3, []trace.Event{
				{Time: ms, CPU: ms}, {Time: 9 * ms, CPU: 5 * ms, Method: 1}, {Time: 9 * ms, CPU: 5 * ms, Method: 1, Action: trace.Unwind},
				{Time: 2 * ms, Thread: 1, Method: 2, Action: trace.Exit}, {Time: 6000 * ms, CPU: 20 * ms, Action: trace.Exit},
			}))
		}
	}
	// The writer does not make Android 17's layout.
	for _, name := range []string{"tsc4.trace", "tsc5.trace"} {
		data, err := os.ReadFile("../conformance/testdata/recordings/" + name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		tr, err := trace.Read(bytes.NewReader(data))
		if err != nil {
			return
		}
		defer tr.Close()
		events := traceEvents(t, tr)
		if int64(len(events)) != tr.Records || tr.Truncated && len(tr.Warnings) == 0 {
			t.Fatalf("%d events of %d records; truncated = %v, warnings %q", len(events), tr.Records, tr.Truncated, tr.Warnings)
		}
		var now time.Duration
		var entries uint64
		for _, e := range events {
			if e.Time < now || e.Time > tr.Duration || int(e.Thread) >= len(tr.Threads) || int(e.Method) >= len(tr.Methods) {
				t.Fatalf("after %v comes %+v", now, e)
			}
			if now = e.Time; e.Action == trace.Enter {
				entries++
			}
		}

		again, err := trace.Read(bytes.NewReader(writeTrace(t, trace.Format{Version: 5}, len(tr.Threads), len(tr.Methods), events)))
		if err != nil {
			t.Fatal(err)
		}
		defer again.Close()
		if got := traceEvents(t, again); !slices.Equal(got, events) {
			t.Fatalf("written again, %v reads as %v", events, got)
		}

		var targets []replay.Target
		for _, version := range []jit.Version{jit.ART11, jit.ART16} {
			config, _ := jit.Preset(version)
			for _, bound := range []replay.Bound{replay.Least, replay.Most} {
				rt, _ := jit.New(config)
				targets = append(targets, replay.Target{Runtime: rt, Bound: bound})
			}
		}
		if err := replay.Play(tr, (*appcode.Code)(nil), targets, nil); err != nil {
			return // too many open frames
		}
		first := targets[0].Runtime.TotalUsage()
		if calls := first.Total().Calls; calls < entries || calls > uint64(len(events)) {
			t.Fatalf("%d entries in %d records give %d calls", entries, len(events), calls)
		}
		first[jit.Platform] = jit.Work{}
		for _, target := range targets {
			usage := target.Runtime.TotalUsage()
			usage[jit.Platform] = jit.Work{}
			if got, want := usage.Total(), first.Total(); got.Calls != want.Calls || got.Time != want.Time {
				t.Fatalf("the app's work is %+v in one model and %+v in another", got, want)
			}
		}
	})
}
