package perfetto_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/google/go-cmp/cmp"

	tr "github.com/artprof/artprof/internal/testrecording"
	"github.com/artprof/artprof/libprofile/recording"
	"github.com/artprof/artprof/libprofile/recording/perfetto"
	"github.com/artprof/artprof/libprofile/safebuf"
)

const folder = "/data/app/~~a==/org.example.ferry-b==/"

func read(t *testing.T, packets ...[]byte) *recording.Recording {
	t.Helper()
	rec, err := perfetto.Read("t", bytes.NewReader(slices.Concat(packets...)))
	if err != nil {
		t.Fatal(err)
	}
	return rec
}

func expect(t *testing.T, rec *recording.Recording, want string) {
	t.Helper()
	if diff := cmp.Diff(want[1:], tr.Describe(rec)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func launch() [][]byte {
	return [][]byte{
		tr.Packet(tr.Message(45, tr.Uint(5, 35))),
		tr.Slices(7, "bindApplication", "Lock contention on a monitor lock;",
			"location="+folder+"oat/arm64/base.odex status=up-to-date filter=speed-profile reason=install-dm",
			"Lferry/Deck;", "VerifyClass ferry.Deck$Rail", "Lferry/Deck;",
			"JIT compiling int ferry.Deck.load(long, ferry.Car[])",
			"JIT compiling void ferry.Deck.<init>() (baseline=1, osr=0)",
			"JIT compiling void ferry.Deck.sail() (kind=Baseline)",
			"JIT compiling void ferry.Deck.sail() (kind=Optimized) from "+folder+"base.apk!classes2.dex",
			"JIT compiling void a.b.c() (kind=Osr) from /data/app/~~c==/com.google.android.webview-d==/base.apk",
			"JIT compiling void x.Y.z() (kind=Baseline) from /system/framework/framework.jar"),
		tr.Slices(9, "Lother/Main;"),
		tr.Process(7, "org.example.ferry"), tr.Process(7, "zygote64"), tr.Process(9, "org.other:sync"), tr.Process(11, "idle"),
	}
}

func TestSlicesPlainAndCompressed(t *testing.T) {
	packets := launch()
	for _, trace := range [][][]byte{packets, {tr.Zlib(packets[:2]...), tr.Zlib(packets[2:]...)}, {tr.Zstd(packets[:2]...), packets[2], tr.Zstd(packets[3:]...)}} {
		rec := read(t, trace...)
		expect(t, rec, `
7 org.example.ferry
  /data/app/~~a==/org.example.ferry-b==/oat/arm64/base.odex speed-profile install-dm
  Lferry/Deck;
  Lferry/Deck$Rail;
  HLferry/Deck;->load(J[Lferry/Car;)I
  HLferry/Deck;-><init>()V
  HLferry/Deck;->sail()V
  HLa/b;->c()V platform
  HLx/Y;->z()V platform
9 org.other:sync
  Lother/Main;
`)
		if rec.API != 35 || rec.Duration != 11500*time.Microsecond || rec.Measure != recording.Methods || rec.CutShort != "" || rec.Warnings != nil {
			t.Errorf("got %+v", rec)
		}
	}
}

func TestSamples(t *testing.T) {
	var (
		loop        = tr.Frame{Path: "/system/framework/arm64/boot-framework.oat", Symbol: "android.os.Looper.loop"}
		interpreted = tr.Frame{Path: folder + "base.apk", Symbol: "ferry.Deck.load"}
		nterp       = tr.Frame{Path: "/apex/com.android.art/lib64/libart.so", Symbol: "nterp_op_iget"}
		jitted      = tr.Frame{Path: "/memfd:jit-cache (deleted)", Symbol: "ferry.Deck.load"}
		stub        = tr.Frame{Path: nterp.Path, Symbol: "art_quick_generic_jni_trampoline"}
		native      = tr.Frame{Path: folder + "base.apk!libferry.so", Symbol: "steer"}
		kernel      = tr.Frame{Path: "/kernel", Symbol: "do_page_fault"}
	)
	rec := read(t, tr.Process(7, "org.example.ferry"),
		tr.Samples(1, 7, 1, loop, interpreted, nterp, kernel),
		tr.Samples(1, 7, 2, loop, interpreted, jitted, kernel),
		tr.Samples(2, 7, 4, loop, tr.Frame{Path: folder + "oat/arm64/base.odex"}),
		tr.Samples(1, 7, 8, loop, tr.Frame{Path: folder + "oat/arm64/base.odex", Symbol: "[DEDUPED] ferry.Car.size"}),
		tr.Samples(1, 7, 16, loop, interpreted, stub, native),
		tr.Samples(1, 7, 32, loop),
		// Writer 2 still has its stack, and loses it when it clears its state.
		tr.Packet(tr.Uint(10, 2), tr.Message(66, tr.Uint(2, 7), tr.Uint(4, 1))),
		tr.Packet(tr.Uint(10, 2), tr.Message(66, tr.Uint(2, 7), tr.Uint(4, 1)), tr.Uint(41, 1)))
	expect(t, rec, `
7 org.example.ferry other=16 aot=13
  Lferry/Deck;->load interpreter=1 jit=2
  Landroid/os/Looper;->loop platform aot=32
`)
	if rec.Measure != recording.Events || !strings.Contains(rec.Format, "64 samples") || !cmp.Equal(rec.Warnings, []string{"skipped samples whose call stacks are lost: 1"}) {
		t.Errorf("got %+v", rec)
	}
}

func TestAProcessThatStartedDuringTheTraceGetsItsName(t *testing.T) {
	rename := tr.Packet(tr.Message(1, tr.Message(2, tr.Message(236, tr.Uint(1, 7), tr.Text(3, "g.example.ferry")))))
	for want, clue := range map[string][]byte{
		"g.example.ferry":    nil,
		"org.example.ferry":  tr.Slices(7, "location="+folder+"oat/arm64/base.odex status=s filter=verify reason=r"),
		"blog.example.ferry": tr.Packet(tr.Message(47, tr.Message(1, tr.Text(1, "blog.example.ferry")), tr.Message(1, tr.Text(1, "org.other")))),
	} {
		if got := read(t, tr.Process(7, "<pre-initialized>"), rename, tr.Slices(7, "La;"), clue).Processes[0].Name; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestLossIsReported(t *testing.T) {
	stats := func(field ...byte) []byte { return tr.Packet(tr.Message(35, tr.Message(1, field))) }
	for want, packet := range map[string][]byte{
		"cut: a trace buffer filled up, and what came later": stats(tr.Uint(18, 1)...),
		"cut: a trace buffer filled up, and its oldest":      stats(tr.Uint(3, 1)...),
		"[the kernel dropped":                                tr.Packet(tr.Message(1, tr.Uint(3, 1))),
		"[the profiler dropped":                              tr.Packet(tr.Message(66, tr.Uint(17, 5))),
		"cut off or malformed: 1]":                           tr.Slices(7, "JIT compiling void a.B.f(int, java.lang.Str"),
		"call stacks are lost: 1]":                           tr.Samples(1, 7, 1, make([]tr.Frame, perfetto.MaxDefinitionSize/2)...),
		"cut:  []":                                           stats(slices.Concat(tr.Uint(3, 0), tr.Uint(18, 0))...),
	} {
		rec := read(t, packet)
		if got := fmt.Sprint("cut: ", rec.CutShort, " ", rec.Warnings); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEveryCutIsNoticed(t *testing.T) {
	event := func(field ...byte) []byte { return tr.Packet(tr.Message(69, field)) }
	start := slices.Concat(tr.Packet(tr.Message(45, tr.Text(4, "Perfetto v50"))), event(tr.Uint(2, 1)...))
	// A trace that is written as it goes has its buffers read before it is stopped, too.
	trace := slices.Concat(start, launch()[1], event(tr.Uint(4, 1)...), tr.Zlib(launch()...), event(tr.Uint(5, 1)...), launch()[2], event(tr.Uint(4, 1)...))
	for size := len(start); size <= len(trace); size++ {
		if rec := read(t, trace[:size]); (rec.CutShort == "") != (size == len(trace)) {
			t.Fatalf("at %d of %d bytes, CutShort is %q", size, len(trace), rec.CutShort)
		}
	}
	if rec := read(t, launch()[1], launch()[2][:9]); len(rec.Processes[0].Methods) != 5 || !strings.Contains(rec.CutShort, fmt.Sprintf("offset %#x", len(launch()[1]))) {
		t.Errorf("got %+v", rec)
	}
}

func TestErrorsHaveOffsets(t *testing.T) {
	first := tr.Packet(tr.Uint(8, 1))
	huge := tr.Packet(tr.Message(999, make([]byte, perfetto.MaxPacketSize/2)))
	var bomb []byte
	for frame := tr.Zstd(huge); len(bomb) < 9*(len(frame)-9); {
		bomb = append(bomb, frame[bytes.Index(frame, []byte("\x28\xb5\x2f\xfd")):]...)
	}
	for want, packet := range map[string][]byte{
		"offset 0x4: packet: starts with 0x12":                                    {0x12, 0},
		"offset 0x4: packet: its size is past the limit":                          {0x0a, 0xff, 0xff, 0xff, 0x7f},
		"offset 0x8: field 2: its 9 bytes run past":                               tr.Packet(tr.Message(1, []byte{0x12, 9})),
		"offset 0x6: field 1: unknown wire type 7":                                tr.Packet([]byte{0x0f}),
		"offset 0x6: field 8: a number is malformed":                              tr.Packet([]byte{0x40, 0x80}),
		"offset 0x9: compressed packets: zlib: invalid header":                    tr.Packet(tr.Text(50, "no zlib")),
		"compressed packets: their content, offset 0x4: packet: starts with 0x00": tr.Zstd(first, []byte{0}),
		"compressed packets: they end inside the packet at offset 0x4":            tr.Zlib(first, first[:3]),
		"is compressed again":                                                     tr.Zlib(tr.Zstd(first)),
		"is past the limit of 268435456 bytes for compressed packets":             tr.Packet(tr.Message(133, bomb)),
	} {
		_, err := perfetto.Read("t", bytes.NewReader(slices.Concat(first, packet)))
		if _, ok := errors.AsType[*safebuf.FormatError](err); !ok || !strings.HasPrefix(err.Error(), "t: trace, offset") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := perfetto.Read("t", io.MultiReader(bytes.NewReader(first), iotest.ErrReader(iotest.ErrTimeout))); !errors.Is(err, iotest.ErrTimeout) {
		t.Errorf("a failure to read gives %v", err)
	}
}

// generated is a stream of the packets that a function makes, until it returns none.
type generated struct {
	next func() []byte
	rest []byte
}

func (g *generated) Read(p []byte) (int, error) {
	if len(g.rest) == 0 {
		if g.rest = g.next(); g.rest == nil {
			return 0, io.EOF
		}
	}
	n := copy(p, g.rest)
	g.rest = g.rest[n:]
	return n, nil
}

func TestTooManyProcessesAreRefused(t *testing.T) {
	pid := uint64(0)
	_, err := perfetto.Read("t", &generated{next: func() []byte {
		pid++
		return tr.Process(pid, "p")
	}})
	if err == nil || !strings.Contains(err.Error(), "past the limit of 536870912 bytes") {
		t.Errorf("got %v", err)
	}
}

// busyDevice is about a megabyte in the mix of a system trace: mostly the
// scheduler's small events, then other slices, ART's slices and samples.
func busyDevice(round int) (trace []byte) {
	for bundle := range 30 {
		var events [][]byte
		for i := range uint64(400) {
			events = append(events, tr.Message(2, tr.Uint(1, 4e14+i), tr.Uint(2, 1000+i), tr.Message(4,
				tr.Text(1, "RenderThread"), tr.Uint(2, 1000+i), tr.Uint(3, 120), tr.Uint(4, 1), tr.Text(5, "swapper/3"), tr.Uint(6, 0), tr.Uint(7, 120))))
		}
		names := slices.Repeat([]string{"Choreographer#doFrame 1234", "binder transaction"}, 40)
		for i := range 20 {
			class := fmt.Sprintf("ferry.deck%d.Rail%d", round, bundle*20+i)
			names = append(names, "VerifyClass "+class, "JIT compiling void "+class+".hold(int, java.lang.String) (kind=Baseline)")
		}
		stack := slices.Repeat([]tr.Frame{{Path: folder + "base.apk", Symbol: fmt.Sprintf("ferry.Deck%d.load%d", round, bundle)}}, 10)
		trace = slices.Concat(trace, tr.Packet(tr.Message(1, events...)), tr.Slices(7, names...), tr.Samples(1, 7, 50, stack...))
	}
	return trace
}

// stream returns at least size bytes of packets, before any compression, that name
// 600 methods and 600 classes in each of their first rounds. It notes the largest
// heap that it sees.
func stream(size, rounds int, encode func(...[]byte) []byte, peak *uint64) func() io.Reader {
	var pieces [][]byte
	var pieceSize int
	for round := range rounds {
		plain := busyDevice(round)
		pieces, pieceSize = append(pieces, encode(plain)), len(plain)
	}
	return func() io.Reader {
		var before, now runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&before)
		n := 0
		return &generated{next: func() []byte {
			if n++; n%16 == 0 {
				runtime.ReadMemStats(&now)
				*peak = max(*peak, now.HeapAlloc-min(now.HeapAlloc, before.HeapAlloc))
			}
			if (n-1)*pieceSize >= size {
				return nil
			}
			return pieces[n%rounds]
		}}
	}
}

func plain(packets ...[]byte) []byte { return packets[0] }

func TestMemoryDoesNotGrowWithTheFile(t *testing.T) {
	var peak uint64
	rec, err := perfetto.Read("t", stream(100e6, 2, plain, &peak)())
	if err != nil || len(rec.Processes[0].Classes) != 1200 {
		t.Fatalf("got %v", err)
	}
	if peak > 32<<20 {
		t.Errorf("100 MB took a heap of %d bytes", peak)
	}
}

// BenchmarkGigabyte reads a 1 GB trace that names 30,000 methods and as many classes.
func BenchmarkGigabyte(b *testing.B) {
	for _, c := range []struct {
		name   string
		encode func(...[]byte) []byte
	}{{"plain", plain}, {"zlib", tr.Zlib}, {"zstd", tr.Zstd}} {
		b.Run(c.name, func(b *testing.B) {
			var peak uint64
			open := stream(1e9, 50, c.encode, &peak)
			b.SetBytes(1e9)
			for b.Loop() {
				if _, err := perfetto.Read("t", open()); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(peak)/(1<<20), "peak-heap-MiB")
		})
	}
}
