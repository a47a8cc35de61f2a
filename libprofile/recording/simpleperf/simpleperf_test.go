package simpleperf

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	tr "github.com/artprof/artprof/internal/testrecording"
	"github.com/artprof/artprof/libprofile/recording"
	"github.com/artprof/artprof/libprofile/safebuf"
)

const (
	ferry  = "org.example.ferry"
	folder = "/data/app/~~a==/org.example.ferry-b==/"
	libart = "/apex/com.android.art/lib64/libart.so"
)

func read(data []byte) (*recording.Recording, error) {
	return Read("r", bytes.NewReader(data), int64(len(data)))
}

func expect(t *testing.T, data []byte, want string) *recording.Recording {
	t.Helper()
	rec, err := read(data)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want[1:], tr.Describe(rec)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	return rec
}

func symbols(at uint64, names ...string) (list []tr.Symbol) {
	for i, name := range names {
		list = append(list, tr.Symbol{Address: at + 0x10*uint64(i), Size: 0x10, Name: name})
	}
	return list
}

// voyage has file n at the address n<<16, with a symbol every 0x10 bytes from 0x100 there.
func voyage() (files []tr.File, records [][]byte) {
	files = []tr.File{
		{Path: folder + "base.apk", DexOffsets: []uint64{0x2000, 0x40, 0x1000}, Symbols: symbols(0x1100, "ferry.Deck.load", "ferry.Deck.load", "ferry.Deck.wait")},
		{Path: "perf.data_jit_app_cache:0-784", Symbols: symbols(0x20100, "void ferry.Deck.sail(int)")},
		{Path: folder + "oat/arm64/base.odex", MinAddress: 0x7000, MinOffset: 0xf00, Symbols: symbols(0x7200, "ferry.Deck.moor", "ferry.Car.size [DEDUPED]")},
		{Path: libart, MinOffset: 0x1000, Symbols: symbols(0x100, "nterp_op_iget", "art_quick_generic_jni_trampoline")},
		{Path: "/data/app/org.example.ferry.test-c==/base.apk!/classes.dex", DexOffsets: []uint64{0}, Symbols: symbols(0x1100, "runner.Main.run")},
		{Path: folder + "oat/arm64/base.vdex", DexOffsets: []uint64{0x28}, Symbols: symbols(0x1100, "ferry.Car.park")},
	}
	for i, f := range files {
		records = append(records, tr.Map(1, uint64(i+1)<<16, 1<<16, 0x1000, map[int]uint64{1: 0x4000}[i], f.Path))
	}
	return files, append(records, tr.Fork(7, 1), tr.Name(7, "g.example.ferry"),
		tr.Map(1, 1<<16, 1<<16, 0, 0, "only the parent maps this"),
		tr.Sample(7, tr.OnCPU, 1, 0x40104, 0x10104, 0x50100),
		tr.Sample(7, tr.OnCPU, 2, 0x10114, 0x10104),
		tr.Sample(7, tr.OnCPU, 4, 0x20104, 0x60100),
		tr.Sample(7, tr.OnCPU, 8, 0x30104),
		tr.Sample(7, tr.OnCPU, 16, 0x30114),
		tr.Sample(7, tr.OnCPU, 32, 0x30500),
		tr.Sample(7, tr.OnCPU, 64, 0x40104, 0x40114, 0x10104),
		tr.Sample(7, tr.OnCPU, 128, 0x90000, 0x10104),
		tr.Sample(7, tr.OffCPU, 256, 0x10124),
		tr.Record(2, make([]byte, 8), []byte{3, 7: 0}))
}

func TestPerfData(t *testing.T) {
	files, records := voyage()
	for _, data := range [][]byte{
		tr.PerfData(ferry, true, files, records...),
		tr.PerfData(ferry, false, files, records...),
		tr.PerfData(ferry, false, files, records[0], tr.Compressed(records[1:]...)),
	} {
		rec := expect(t, data, `
7 org.example.ferry other=192 aot=48
  Lferry/Deck;->load at 0x100 interpreter=1
  Lrunner/Main;->run at 0x1100 platform
  Lferry/Deck;->load at 0x110 interpreter=2
  Lferry/Deck;->sail(I)V jit=4
  Lferry/Car;->park at 0x10d8?
  Lferry/Deck;->moor aot=8
  Lferry/Deck;->wait at 0x120
`)
		if rec.Format != "simpleperf perf.data with 8 samples of cpu-clock" || rec.Package != ferry || rec.API != 34 || len(rec.Blind) != 2 ||
			!cmp.Equal(rec.Warnings, []string{"simpleperf lost 3 samples"}) {
			t.Errorf("got %+v", rec)
		}
	}
}

func reportOf(types ...uint64) []byte {
	frame := func(address, file, symbol, ran uint64) []byte {
		return tr.Message(3, tr.Uint(1, address), tr.Uint(2, file), tr.Uint(3, symbol), tr.Uint(4, ran))
	}
	sample := func(events, event uint64, frames ...[]byte) []byte {
		return tr.Message(1, tr.Uint(1, 5), tr.Uint(2, 8), slices.Concat(frames...), tr.Uint(4, events), tr.Uint(5, event))
	}
	return tr.Report(
		tr.Message(5, tr.Text(1, offCPUEvent), tr.Text(1, "task-clock"), tr.Text(2, ferry), tr.Text(4, "31")),
		sample(1, 1, frame(1, 2, 0, 0), frame(0x124, 0, 1, types[0])),
		sample(2, 1, frame(0x100, 0, 0, types[1]), frame(0x128, 0, 1, types[0])),
		sample(4, 1, frame(0x500, 1, 1<<64-1, 0)),
		sample(8, 0, frame(0x124, 0, 1, types[0])),
		tr.Message(3, tr.Uint(1, 0), tr.Text(2, folder+"base.apk!/classes.dex"), tr.Text(3, "ferry.Deck.sail"), tr.Text(3, "ferry.Deck.load"), tr.Text(4, "mangled")),
		tr.Message(3, tr.Uint(1, 1), tr.Text(2, folder+"oat/arm64/base.odex")),
		tr.Message(3, tr.Uint(1, 2), tr.Text(2, "[kernel.kallsyms]"), tr.Text(3, "do_page_fault")),
		tr.Message(4, tr.Uint(1, 8), tr.Uint(2, 7), tr.Text(3, "worker")),
		tr.Message(4, tr.Uint(1, 7), tr.Uint(2, 7), tr.Text(3, ferry+":sync")))
}

func TestReport(t *testing.T) {
	rec := expect(t, reportOf(ranInterpreted, ranJIT), `
7 org.example.ferry:sync aot=4
  Lferry/Deck;->load at 0x124? interpreter=1
  Lferry/Deck;->sail jit=2
`)
	if rec.Format != "simpleperf protobuf report with 3 samples of task-clock" || rec.Package != ferry || rec.API != 31 || len(rec.Blind) != 2 {
		t.Errorf("got %+v", rec)
	}
	rec = expect(t, reportOf(0, 0), `
7 org.example.ferry:sync aot=4
  Lferry/Deck;->load at 0x124? unknown=1
  Lferry/Deck;->sail at 0x100? unknown=2
`)
	if !strings.Contains(rec.Blind[2], "does not tell JIT from interpreted") {
		t.Errorf("got %q", rec.Blind)
	}
}

func TestEveryCutIsAnError(t *testing.T) {
	files, records := voyage()
	for _, data := range [][]byte{tr.PerfData(ferry, false, files, records...), reportOf(0, 0)} {
		for size := len(reportMagic); size < len(data); size++ {
			if _, err := read(data[:size]); !errors.Is(err, safebuf.ErrTruncated) {
				t.Fatalf("%.10q cut at %d gives %v", data, size, err)
			}
		}
	}
}

func TestErrorsHaveOffsets(t *testing.T) {
	files, _ := voyage()
	with := func(records ...[]byte) []byte { return tr.PerfData(ferry, true, files, records...) }
	poke := func(data []byte, at int, b ...byte) []byte { return slices.Replace(data, at, at+len(b), b...) }
	name := tr.Name(7, "x")
	var forks []byte
	for pid := range uint64(MaxProcesses) {
		forks = append(forks, tr.Fork(pid+8, 7)...)
	}
	for want, data := range map[string][]byte{
		"file, offset 0x0: magic":                                    []byte("PERFFILE"),
		"file, offset 0x28: records: truncated":                      poke(with(name), 48, 0), // simpleperf was killed
		"file, offset 0x48: features: the file has no symbols":       poke(with(name), 88, 0),
		"file, offset 0x10: list of events":                          poke(with(name), 16, 57),
		"file, offset 0xe8: record of type 3: claims to have 0":      poke(with(name), 0xee, 0),
		"file, offset 0xe8: record of type 3: truncated":             poke(with(name), 0xee, 99),
		"file, offset 0x100: record of type 10: is too short":        with(name, tr.Record(10, make([]byte, 56))),
		"file, offset 0xe8: record of type 9: is too short":          poke(with(tr.Sample(7, 1, 1, 1)), 0xe8+56, 3),
		"compressed records, offset 0x18: record of type 7: is too":  with(tr.Compressed(name, tr.Record(7))),
		"file, offset 0x2000e0: record of type 7: the recording has": with(name, forks),
		"list of files, offset 0x3f: symbols":                        bytes.Replace(with(name), []byte("\x00\x03\x00\x00\x00\x00\x11"), []byte("\x00\xff\xff\xff\x00\x00\x11"), 1),
		"file, offset 0xa: version: 2":                               poke(reportOf(0, 0), 10, 2),
		"file, offset 0xc: record: its 2130706":                      poke(reportOf(0, 0), 15, 0x7f),
		"file, offset 0x12: field 1: unknown wire type 7":            tr.Report(tr.Message(1, []byte{0x0f})),
	} {
		_, err := read(data)
		if _, ok := errors.AsType[*safebuf.FormatError](err); !ok || !strings.HasPrefix(err.Error(), "r: "+want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	files, records := voyage()
	forms := map[string][]byte{
		"older list": tr.PerfData(ferry, true, files, records...),
		"newer list": tr.PerfData(ferry, false, files, records...),
		"report":     reportOf(0, 0),
	}
	const ample = 1000
	for want, low := range map[string]limits{
		"":                      {ample, ample, ample, ample},
		" 50":                   {50, ample, ample, ample},
		"more than 2 symbols":   {ample, 2, ample, ample},
		"more than 3 memory":    {ample, ample, 3, ample},
		"more than 1 different": {ample, ample, ample, 1},
	} {
		for form, data := range forms {
			_, err := readWithin(low, "r", io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))))
			if want == "" || form == "report" && low.maps < ample { // a report has no maps
				if err != nil {
					t.Errorf("%s within %v: %v", form, low, err)
				}
			} else if _, ok := errors.AsType[*safebuf.FormatError](err); !ok || !strings.Contains(err.Error(), want) {
				t.Errorf("%s within %v gives %v, want %q", form, low, err, want)
			}
		}
	}
}

func (m *mapping) depth() int {
	if m == nil {
		return 0
	}
	return 1 + max(m.left.depth(), m.right.depth())
}

func TestALaterMapReplacesWhatItOverlaps(t *testing.T) {
	const size = 300
	random := rand.New(rand.NewPCG(1, 2))
	var maps *mapping
	var offsets [size]uint64 // in the file, by address; 0 where nothing is mapped
	for i := range uint64(2000) {
		start := random.Uint64N(size)
		end := min(size, start+1+random.Uint64N(20))
		before, old := maps, offsets
		maps = maps.with(mapping{start: start, end: end, offset: 1000*i + 1})
		for address := start; address < end; address++ {
			offsets[address] = 1000*i + 1 + address - start
		}
		for tree, want := range map[*mapping][size]uint64{before: old, maps: offsets} {
			for address := range uint64(size) {
				var got uint64
				if m := tree.find(address); m != nil {
					got = m.offset + address - m.start
				}
				if got != want[address] {
					t.Fatalf("after %d maps, %d is at %d, want %d", i, address, got, want[address])
				}
			}
		}
	}
}

func TestMapsStayShallow(t *testing.T) {
	maps := (*mapping)(nil).with(mapping{end: 1 << 40})
	for i := range uint64(20_000) {
		maps = maps.with(mapping{start: 2*i + 1, end: 2*i + 2})
	}
	if depth := maps.depth(); depth > 200 {
		t.Errorf("the maps are %d deep", depth)
	}
}
