package conformance

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/recording"
	"github.com/artprof/artprof/libprofile/recording/source"
)

// imported returns the method rules that "profman import" writes.
func imported(t *testing.T, folder string, args ...string) []string {
	out := filepath.Join(t.TempDir(), "rules.txt")
	profmanIn(t, folder, append([]string{"import", "-o", out}, args...)...)
	return slices.DeleteFunc(strings.Fields(string(readFile(t, out))), func(rule string) bool { return !strings.Contains(rule, "->") })
}

func TestCorpusSamplesGiveExactMethods(t *testing.T) {
	folder, gzipped := corpusFolder(t, "recordings/simpleperf"), filepath.Join(t.TempDir(), "perf.data.gz")
	if err := os.WriteFile(gzipped, gzipOf(readFile(t, filepath.Join(folder, "perf_display_bitmaps.data"))), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{"perf_display_bitmaps.data", gzipped} {
		// By their names alone, the methods would be more than 27.
		got := imported(t, folder, file, "--apk=DisplayBitmaps.apk")
		if len(got) != 27 || slices.ContainsFunc(got, func(rule string) bool { return strings.Contains(rule, "*") }) ||
			!slices.Contains(got, "HLcom/example/android/displayingbitmaps/ui/RecyclingImageView;-><init>(Landroid/content/Context;)V") {
			t.Errorf("%s gives %d rules:\n%s", file, len(got), strings.Join(got, "\n"))
		}
	}

	b, err := build.Open([]string{filepath.Join(folder, "DisplayBitmaps.apk")}, "")
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close()
	for file, refusal := range map[string]any{
		"perf_need_proguard_mapping.data": new(*recording.MismatchError), // another build of that app
		"perf_with_trace_offcpu_v2.data":  new(*recording.ProcessError),  // another app
	} {
		rec, err := source.Open(filepath.Join(folder, file))
		if err == nil {
			_, _, err = recording.Match(b, recording.Options{}, rec)
		}
		if !errors.As(err, refusal) {
			t.Errorf("%s gives the error %v", file, err)
		}
	}
}

func TestCorpusPerfettoGivesCompiledMethods(t *testing.T) {
	// The seventh JIT slice is of android.graphics.FrameInfo.
	got := imported(t, corpusFolder(t, "recordings/perfetto"), "perfetto.trace", "--package=com.android.traceur")
	if len(got) != 6 || !slices.Contains(got, "HLandroidx/recyclerview/widget/RecyclerView$Recycler;->scrapView(Landroid/view/View;)V") {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestCorpusRecordingsAreSummarised(t *testing.T) {
	for file, want := range map[string]string{
		"recordings/perfetto/perfetto.trace":                      `Perfetto trace; "com.android.traceur" 6+1`,
		"recordings/simpleperf/perf_display_bitmaps.data":         `simpleperf perf.data with 525 samples of cpu-clock; "com.example.android.displayingbitmaps" 27+468, JIT 1%`,
		"recordings/simpleperf/perf_need_proguard_mapping.data":   `simpleperf perf.data with 1 sample of cpu-cycles; "" 2+0`,
		"recordings/simpleperf/perf_with_interpreter_frames.data": `simpleperf perf.data with 4032 samples of cpu-cycles; "com.google.sample.tunnel" 0+259, JIT 17%`,
		"recordings/simpleperf/perf_with_trace_offcpu_v2.data":    `simpleperf perf.data with 208 samples of cpu-clock; "com.google.samples.apps.sunflower" 80+167, JIT 3%`,
		"traces/firefox-profiler/simpleperf-cpu-clock.trace":      `simpleperf protobuf report with 927 samples of cpu-clock; "com.example.sampleapplication" 249+664, JIT 1%`,
		"traces/firefox-profiler/art-trace-regular.trace":         `ART method trace, version 3, sampled; "" 1285+764`,
	} {
		var shown struct {
			Format    string
			CutShort  string `json:"cut_short"`
			Processes []recording.ProcessSummary
		}
		if err := json.Unmarshal(profmanIn(t, corpusFolder(t, filepath.Dir(file)), "show", "--json", filepath.Base(file)), &shown); err != nil {
			t.Fatal(err)
		}
		got := shown.Format + shown.CutShort
		for _, p := range shown.Processes {
			if got += fmt.Sprintf("; %q %d+%d", p.Name, p.Methods, p.PlatformMethods); p.Java != nil {
				got += fmt.Sprintf(", JIT %v%%", math.Round(p.Java.JIT))
			}
		}
		if got != want {
			t.Errorf("%s:\n got %s\nwant %s", file, got, want)
		}
	}
}

func TestCorpusMethodTraces(t *testing.T) {
	folder := corpusFolder(t, "traces")
	for file, want := range map[string]struct {
		records            int64
		sampled, truncated bool
	}{
		"firefox-profiler/art-trace-regular.trace": {13295, true, false},
		"perflib/basic-api10.trace":                {10, false, false},
		"perflib/basic-special_char.trace":         {0, false, true}, // was saved as text
		"perflib/char_2_bytes.trace":               {70341, false, false},
		"perflib/exception.trace":                  {23, false, false},
		"perflib/header.trace":                     {0, false, true}, // has only its text
		"perflib/mismatched.trace":                 {9, false, false},
		"perflib/non_streaming.trace":              {9, false, false},
		"perflib/streaming.trace":                  {44339, true, false},
	} {
		data := readFile(t, filepath.Join(folder, file))
		if tr, _ := entries(t, data); tr.Records != want.records || tr.Sampled != want.sampled || tr.Truncated != want.truncated {
			t.Errorf("%s has %d records; sampled = %v, truncated = %v", file, tr.Records, tr.Sampled, tr.Truncated)
		}
		// Without a last record, in a file that has records of 14 bytes.
		if want.records > 0 {
			if tr, _ := entries(t, data[:len(data)-14]); !tr.Truncated {
				t.Errorf("%s passes for whole when it is cut", file)
			}
		}
	}
}
