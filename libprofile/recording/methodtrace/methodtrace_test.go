package methodtrace_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/artprof/artprof/jitsim/trace"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/recording"
	"github.com/artprof/artprof/libprofile/recording/methodtrace"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestRealTracesHaveTheCallsThatTheSourceMakes(t *testing.T) {
	paths := must(filepath.Glob("../../../conformance/real-art/traces/*/*.trace.gz"))
	if len(paths) == 0 {
		t.Fatal("no traces")
	}
	for _, path := range paths {
		dir := filepath.Dir(path)
		b := must(build.Open([]string{filepath.Join(dir, "app.dex")}, ""))
		defer b.Close()
		rec := must(methodtrace.Read(path, bytes.NewReader(must(os.ReadFile(path)))))
		run, warnings, err := recording.Match(b, recording.Options{}, rec)
		if err != nil || len(warnings) > 0 || rec.CutShort != "" {
			t.Fatalf("%s: error %v, warnings %q, cut short: %q", path, err, warnings, rec.CutShort)
		}
		if sampled := strings.Contains(path, "sampled"); sampled == run.CountsCalls() {
			t.Errorf("%s is taken for a %s", path, rec.Source)
		} else if !sampled {
			var got strings.Builder
			for _, m := range run.Methods() {
				if !m.Platform {
					fmt.Fprintf(&got, "%s\t%d\n", m.Shown, m.Total.Calls)
				}
			}
			if diff := cmp.Diff(string(must(os.ReadFile(filepath.Join(dir, "calls.tsv")))), got.String()); diff != "" {
				t.Errorf("%s (-want +got):\n%s", path, diff)
			}
		}
	}
}

// launch is a trace that begins inside outer, and in which step runs twice.
func launch(t *testing.T) []byte {
	var file bytes.Buffer
	w := trace.NewWriter(&file, trace.Format{Version: 3, Streaming: true})
	thread := w.AddThread(trace.Thread{ID: 1, Name: "main"})
	outer := w.AddMethod(trace.Method{Class: "Lapp/Main;", Name: "outer", Signature: "()V"})
	step := w.AddMethod(trace.Method{Class: "Lapp/Main;", Name: "step", Signature: "()V"})
	for _, e := range []struct {
		at     time.Duration
		method int32
		action trace.Action
	}{{0, step, trace.Enter}, {1, step, trace.Exit}, {6, step, trace.Enter}, {8, step, trace.Unwind}, {12, outer, trace.Exit}} {
		w.Write(trace.Event{Time: e.at * time.Second, CPU: e.at * time.Second, Thread: thread, Method: e.method, Action: e.action})
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestWorkIsDividedAtTheEndOfStartup(t *testing.T) {
	type counted struct {
		Total, Startup recording.Work
		Flags          profile.Flags
	}
	got := map[string]counted{}
	for _, m := range must(methodtrace.Read("t", bytes.NewReader(launch(t)))).Processes[0].Methods {
		got[m.Name] = counted{m.Work.Total(), m.Startup, m.Flags}
	}
	want := map[string]counted{
		"step":  {recording.Work{Calls: 2, Time: 3 * time.Second}, recording.Work{Calls: 1, Time: time.Second}, profile.Startup | profile.PostStartup},
		"outer": {Total: recording.Work{Calls: 1, Time: 4 * time.Second}, Flags: profile.PostStartup},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestATraceWithoutItsEndIsCutShort(t *testing.T) {
	whole := launch(t)
	if rec := must(methodtrace.Read("t", bytes.NewReader(whole[:len(whole)-10]))); rec.CutShort == "" {
		t.Error("it is taken for whole")
	}
	const overflowed = "*version\n1\ndata-file-overflow=true\n*threads\n*methods\n*end\nSLOW\x01\x00\x10\x00\x00\x00\x00\x00\x00\x00\x00\x00"
	if rec := must(methodtrace.Read("t", strings.NewReader(overflowed))); rec.CutShort != "the trace buffer filled up" {
		t.Errorf("an overflow gives %q", rec.CutShort)
	}
}
