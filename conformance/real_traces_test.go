package conformance

import (
	"bytes"
	"compress/gzip"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/artprof/artprof/jitsim/trace"
)

// entries reads a trace, and counts how often it enters each method.
func entries(t *testing.T, data []byte) (*trace.Trace, map[string]int) {
	t.Helper()
	tr, err := trace.Read(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	defer tr.Close()
	counts := map[string]int{}
	if err := tr.Events(func(events []trace.Event) error {
		for _, e := range events {
			if m := tr.Methods[e.Method]; e.Action == trace.Enter {
				counts[m.Class+"->"+m.Name+m.Signature]++
			}
		}
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	return tr, counts
}

func TestTracesOfRealART(t *testing.T) {
	paths, _ := filepath.Glob("real-art/traces/*/*.trace.gz")
	if len(paths) != 14 {
		t.Fatalf("found %d traces", len(paths))
	}
	for _, path := range paths {
		t.Run(strings.TrimPrefix(filepath.ToSlash(path), "real-art/traces/"), func(t *testing.T) {
			name, stored := filepath.Base(path), readFile(t, path)
			tr, got := entries(t, stored)
			format := trace.Format{Version: int(name[1] - '0'), Streaming: strings.Contains(name, "streaming")}
			if tr.Format != format || tr.Sampled != strings.Contains(name, "sampled") || len(tr.Warnings) > 0 {
				t.Errorf("read as %+v, sampled = %v, with warnings %q", tr.Format, tr.Sampled, tr.Warnings)
			}
			for line := range strings.Lines(string(readFile(t, filepath.Join(filepath.Dir(path), "calls.tsv")))) {
				method, count, _ := strings.Cut(strings.TrimSpace(line), "\t")
				if want, _ := strconv.Atoi(count); got[method] > want || got[method] < want && !tr.Sampled {
					t.Errorf("%s is entered %d times, and the program calls it %d times", method, got[method], want)
				}
			}

			inflated, err := gzip.NewReader(bytes.NewReader(stored))
			if err != nil {
				t.Fatal(err)
			}
			plain, err := io.ReadAll(inflated)
			if err != nil {
				t.Fatal(err)
			}
			for _, cut := range [][]byte{stored[:len(stored)*9/10], plain[:len(plain)-1], plain[:len(plain)-140]} {
				if tr, _ := entries(t, cut); !tr.Truncated {
					t.Errorf("a copy cut at %d bytes passes for whole", len(cut))
				}
			}
		})
	}
}
