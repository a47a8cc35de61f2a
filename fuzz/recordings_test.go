package fuzz

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	tr "github.com/artprof/artprof/internal/testrecording"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/recording"
	"github.com/artprof/artprof/libprofile/recording/perfetto"
	"github.com/artprof/artprof/libprofile/recording/simpleperf"
	"github.com/artprof/artprof/libprofile/safebuf"
)

// checkRecording requires an error to have an offset, and a recording to hold only
// names that a dex file could.
func checkRecording(t *testing.T, rec *recording.Recording, err error) {
	if err != nil {
		if e, ok := errors.AsType[*safebuf.FormatError](err); !ok || e.Offset < 0 {
			t.Fatalf("an error without an offset: %v", err)
		}
		return
	}
	for _, p := range rec.Processes {
		for _, m := range p.Methods {
			if !dex.ValidDescriptor(m.Class) || m.Name == "" {
				t.Fatalf("the method %q of %q", m.Name, m.Class)
			}
		}
		for _, c := range p.Classes {
			if !dex.ValidDescriptor(c.Descriptor) {
				t.Fatalf("the class %q", c.Descriptor)
			}
		}
	}
}

// FuzzPerfetto also checks that compressing a trace's packets changes nothing.
func FuzzPerfetto(f *testing.F) {
	art := tr.Slices(7, "La/B;", "VerifyClass a.C", "JIT compiling int a.B.f(long) (kind=Osr) from /data/app/a.b-1/base.apk", "location=l status=s filter=f reason=r")
	f.Add(slices.Concat(tr.Process(7, "a.b"), art))
	f.Add(tr.Samples(1, 7, 2, tr.Frame{Path: "/a/base.apk", Symbol: "a.B.f"}, tr.Frame{Path: "/libart.so", Symbol: "x"}))
	f.Add(slices.Concat(tr.Zlib(art), tr.Zstd(art)))
	f.Add(tr.Packet(tr.Message(35, tr.Message(1, tr.Uint(3, 1))), tr.Message(69, tr.Uint(2, 1)), tr.Message(47, tr.Message(1, tr.Text(1, "a.b")))))
	f.Fuzz(func(t *testing.T, data []byte) {
		rec, err := perfetto.Read("t", bytes.NewReader(data))
		if checkRecording(t, rec, err); err != nil {
			return
		}
		// This fails for a trace that is cut inside a packet, or compressed already.
		if again, err := perfetto.Read("t", bytes.NewReader(tr.Zlib(data))); err == nil && tr.Describe(again) != tr.Describe(rec) {
			t.Fatalf("compressed, the trace gives\n%s\nin place of\n%s", tr.Describe(again), tr.Describe(rec))
		}
	})
}

// FuzzSimpleperf also checks that a second reading gives the same, although the
// tree of memory maps takes another shape each time.
func FuzzSimpleperf(f *testing.F) {
	files := []tr.File{
		{Path: "/a/base.apk", DexOffsets: []uint64{8}, Symbols: []tr.Symbol{{Address: 16, Size: 16, Name: "a.B.f"}}},
		{Path: "/a/base.odex", MinAddress: 4, Symbols: []tr.Symbol{{Address: 16, Size: 16, Name: "void a.B.g(int)"}}},
	}
	records := slices.Concat(tr.Name(1, "a.b"), tr.Map(1, 0x100, 0x200, 0, 0, files[0].Path), tr.Fork(7, 1),
		tr.Map(7, 0x200, 0x100, 0, 0, files[1].Path), tr.Sample(7, tr.OnCPU, 5, 0x210, 0x110))
	f.Add(tr.PerfData("a.b", true, files, records))
	f.Add(tr.PerfData("a.b", false, files, tr.Compressed(records)))
	f.Add(tr.Report(tr.Message(1, tr.Uint(2, 7), tr.Message(3, tr.Uint(1, 16), tr.Uint(4, 1)), tr.Uint(4, 5)),
		tr.Message(3, tr.Text(2, "/a/classes.dex"), tr.Text(3, "a.B.f")), tr.Message(4, tr.Uint(1, 7), tr.Uint(2, 7), tr.Text(3, "a.b")), tr.Message(5, tr.Text(1, "e"))))
	f.Fuzz(func(t *testing.T, data []byte) {
		rec, err := simpleperf.Read("r", bytes.NewReader(data), int64(len(data)))
		if checkRecording(t, rec, err); err != nil {
			return
		}
		if again, err := simpleperf.Read("r", bytes.NewReader(data), int64(len(data))); err != nil || tr.Describe(again) != tr.Describe(rec) {
			t.Fatalf("a second reading differs: %v", err)
		}
	})
}
