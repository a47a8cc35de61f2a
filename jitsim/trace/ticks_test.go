package trace

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// tickFile spells out a trace as ART 17 writes it. Its counter starts at 0x100000
// and ticks a million times a second, and it has methods a at 0x1000 and b at 0xFC0.
func tickFile(t *testing.T, version string, packets ...string) []byte {
	start := []string{"SLOW", version, zeros(8), "#0000100000000000 40420f0000000000 0000", "#00 07000000 0400", "main",
		"#01 0010000000000000 0900", "X\ta\t()V\t\n", "#01 c00f000000000000 0900", "X\tb\t()V\t\n"}
	return file(t, append(start, packets...)...)
}

func summaryPacket(settings string) string {
	text := "*version\n" + settings + "*end\n"
	return string(le.AppendUint16([]byte{packetSummary}, uint16(len(text)))) + text
}

func TestAndroid17Layout(t *testing.T) {
	for name, test := range map[string]struct {
		data  []byte
		clock Clock
		want  []string
	}{
		"exits find their methods across packets, and a stray one is dropped": {
			tickFile(t, "#0400", "#02 07000000 020000 08000000 88808002 8020 0c 40", "#02 07000000 030000 06000000 9e808002 03 04", summaryPacket("")),
			WallClock, []string{"main > LX;a()V 2µs 2µs", "main > LX;b()V 5µs 5µs", "main ! LX;b()V 7µs 7µs", "main < LX;a()V 8µs 8µs"},
		},
		"two clocks": {
			tickFile(t, "#0500", "#02 07000000 020000 09000000 88808002 05 8020 0d 64", summaryPacket("")),
			DualClock, []string{"main > LX;a()V 2µs 5ns", "main < LX;a()V 5µs 105ns"},
		},
		"CPU time is in nanoseconds, whatever the header says of the counter": {
			tickFile(t, "#0400", "#02 07000000 020000 04000000 00 8020 29", summaryPacket("clock=thread-cpu\n")),
			ThreadCPU, []string{"main > LX;a()V 0s 0s", "main < LX;a()V 10ns 10ns"},
		},
	} {
		tr, got := read(t, test.data)
		if diff := cmp.Diff(test.want, got); diff != "" || len(tr.Warnings) > 0 || tr.Clock != test.clock {
			t.Errorf("%s: clock %s, warnings %q (-want +got):\n%s", name, tr.Clock, tr.Warnings, diff)
		}
		for size := range len(test.data) {
			if tr, err := Read(bytes.NewReader(test.data[:size])); err == nil && !tr.Truncated {
				t.Errorf("%s: a cut at %d goes unnoticed", name, size)
			}
		}
	}
	tr, _ := read(t, tickFile(t, "#0400", summaryPacket("pid=700\nis_streaming=true\ncompilation-filter=speed-profile\n")))
	if tr.PID != 700 || !tr.Streaming || tr.CompilerFilter != "speed-profile" {
		t.Errorf("the summary gives pid %d, streaming %v and filter %q", tr.PID, tr.Streaming, tr.CompilerFilter)
	}
}

func TestUnknownLayoutsAreRefused(t *testing.T) {
	const android16, android17 = "#02 07000000 040000 09000000 802064 0132 7f01 0101", "#02 07000000 040000 0b000000 88808002 8020 0c 40 05 04 04"
	withHeader := func(data []byte, rest string) []byte {
		copy(data[14:], file(t, rest))
		return data
	}
	for want, data := range map[string][]byte{
		"offset 0x1e: the header has a field":         withHeader(tickFile(t, "#0400"), "#"+strings.Repeat("01", 18)),
		"offset 0x16: the header has a start tick":    withHeader(tickFile(t, "#0400"), "#01"+strings.Repeat("00", 17)),
		"offset 0x53: a packet of 4 records reads as": tickFile(t, "#0400", android16),
		"offset 0x69: a record is malformed":          withHeader(tickFile(t, "#0500", android17), zeros(18)),
		"offset 0x53: unknown packet type 9":          tickFile(t, "#0400", "#09"),
	} {
		_, err := Read(bytes.NewReader(data))
		if _, ok := errors.AsType[*LayoutError](err); !ok || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	// After a packet that fits, one that does not is damage.
	if tr, _ := read(t, tickFile(t, "#0400", "#02 07000000 010000 06000000 88808002 8020", "#09")); !tr.Truncated || tr.Records != 1 {
		t.Errorf("%d records, truncated = %v", tr.Records, tr.Truncated)
	}
}

func TestLostReturnsAreBounded(t *testing.T) {
	const count = MaxOpenCalls + 1
	head := le.AppendUint32(le.AppendUint32(file(t, "#02 07000000"), count)[:8], 2*count)
	if _, err := Read(bytes.NewReader(tickFile(t, "#0400", string(head), zeros(2*count)))); err == nil || !strings.Contains(err.Error(), "in progress") {
		t.Errorf("got %v", err)
	}
}

// heapWatcher notes the live heap when its stream has ended.
type heapWatcher struct{ live uint64 }

func (w *heapWatcher) Read([]byte) (int, error) {
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	w.live = memory.HeapAlloc
	return 0, io.EOF
}

func TestNamesTakeNoMemoryUntilTheTraceIsAccepted(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	const methods = 1000
	long := strings.Repeat("n", 50_000)
	parts := []io.Reader{strings.NewReader("SLOW\xf3\x00\x20\x00" + zeros(24))}
	for i := range methods {
		line := fmt.Sprintf("%#x\tX\tm%d\t()V\t", 4*i, i)
		head := le.AppendUint16([]byte{0, 0, opMethod}, uint16(len(line)+len(long)))
		parts = append(parts, strings.NewReader(string(head)+line), strings.NewReader(long))
	}
	var watcher heapWatcher
	tr, err := Read(io.MultiReader(append(parts, &watcher)...))
	if err != nil {
		t.Fatal(err)
	}
	if watcher.live > 20<<20 {
		t.Errorf("50 MB of names held %d bytes while the file was read", watcher.live)
	}
	for i := range methods {
		if tr.Methods[i] != (Method{"LX;", fmt.Sprint("m", i), "()V", long}) {
			t.Fatalf("method %d is %.50v", i, tr.Methods[i])
		}
	}
}
