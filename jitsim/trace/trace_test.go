package trace

import (
	"bytes"
	"compress/gzip"
	"encoding/hex"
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
)

const us = time.Microsecond

var allFormats = []Format{{1, false}, {2, false}, {3, false}, {2, true}, {3, true}, {4, false}, {5, false}, {4, true}, {5, true}}

// file joins parts: text as it is, and hex after a "#".
func file(t *testing.T, parts ...string) []byte {
	t.Helper()
	var b []byte
	for _, part := range parts {
		if digits, ok := strings.CutPrefix(part, "#"); ok {
			raw, err := hex.DecodeString(strings.ReplaceAll(digits, " ", ""))
			if err != nil {
				t.Fatal(err)
			}
			part = string(raw)
		}
		b = append(b, part...)
	}
	return b
}

func zeros(n int) string { return string(make([]byte, n)) }

func read(t *testing.T, data []byte) (*Trace, []string) {
	t.Helper()
	tr, err := Read(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { tr.Close() })
	var lines []string
	if err := tr.Events(func(events []Event) error {
		for _, e := range events {
			m := tr.Methods[e.Method]
			lines = append(lines, fmt.Sprintf("%s %c %s%s%s %v %v", tr.Threads[e.Thread].Name, "><!"[e.Action], m.Class, m.Name, m.Signature, e.Time, e.CPU))
		}
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	return tr, lines
}

func write(t *testing.T, format Format, events []Event) []byte {
	t.Helper()
	var b bytes.Buffer
	w := NewWriter(&b, format)
	w.AddThread(Thread{70001, "main"})
	w.AddThread(Thread{2, "pool 1"})
	for _, name := range []string{"a", "b", "c"} {
		w.AddMethod(Method{"Lx/Y$Z;", name, "()V", "Y.java"})
	}
	for _, e := range events {
		w.Write(e)
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

// These files are spelled out byte by byte, so that they owe nothing to the writer.
func TestLayouts(t *testing.T) {
	const run = "x.Y\trun\t()V\tY.java\n"
	packetStart := func(version string) string {
		return string(file(t, "SLOW", version, zeros(26), "#00 07000100 0400", "main", "#01 0010000000000000 1300", run))
	}
	for name, test := range map[string]struct {
		parts []string
		want  []string
	}{
		"version 1 from Dalvik": {
			[]string{"*version\n1\nclock=global\n*threads\n1\tmain\n*methods\n0xb6d0601c\tx/Y\trun\t()V\tY.java\t-2\n*end\n",
				"SLOW", "#0100 1000", zeros(8), "#01 1c60d0b6 05000000", "#01 1e60d0b6 09000000"},
			[]string{"main > Lx/Y;run()V 5µs 5µs", "main ! Lx/Y;run()V 9µs 9µs"},
		},
		"version 2 with method 0 and a name outside the BMP": {
			[]string{"*version\n2\nclock=wall\nnew-key=1\n*threads\n1\tmain\n*methods\n0\tx.Y\t𝛌\t()V\t\n*end\n",
				"SLOW", "#0200 2000", zeros(24), "#0100 00000000 05000000"},
			[]string{"main > Lx/Y;\xed\xa0\xb5\xed\xbb\x8c()V 5µs 5µs"},
		},
		"version 3 with a long thread id and an undefined method": {
			[]string{"*version\n3\n*threads\n65543\tmain\n*methods\n0x4\t" + run + "*end\n",
				"SLOW", "#0300 2000", zeros(8), "#0e00", zeros(14), "#0700 04000000 02000000 05000000", "#0700 09000000 03000000 06000000"},
			[]string{"main > Lx/Y;run()V 5µs 2µs", "main <  6µs 3µs"},
		},
		"streaming, named after use": {
			[]string{"SLOW", "#f300 2000", zeros(8), "#0e00", zeros(14), "#0700 04000000 02000000 05000000",
				"#0000 01 1700", "0x4\t" + run, "#0000 03 20000000", "*version\n3\n*threads\n7\tmain\n*end\n"},
			[]string{"main > Lx/Y;run()V 5µs 2µs"},
		},
		"version 4, of whose count only 16 bits hold": {
			[]string{packetStart("#0400"), "#02 07000100 020001 05000000 8020640132", "#03 0b00", "*version\n4\n"},
			[]string{"main > Lx/Y;run()V 100ns 100ns", "main < Lx/Y;run()V 150ns 150ns"},
		},
		"version 5 in microseconds": {
			[]string{packetStart("#f500"), "#02 07000100 010000 04000000 80206403", "#03 1f00", "*version\n5\nelapsed-time-usec=9\n"},
			[]string{"main > Lx/Y;run()V 100µs 3µs"},
		},
		"a split batch goes on, and a new one starts from 0": {
			[]string{packetStart("#f400"), "#02 07000100 010000 03000000 802064", "#02 07000100 020000 02000000 0105",
				"#02 07000100 020000 05000000 8220 70 7e01", "#03 0000"},
			[]string{"main > Lx/Y;run()V 100ns 100ns", "main < Lx/Y;run()V 105ns 105ns", "main ! Lx/Y;run()V 112ns 112ns", "main > Lx/Y;run()V 113ns 113ns"},
		},
	} {
		tr, got := read(t, file(t, test.parts...))
		if diff := cmp.Diff(test.want, got); diff != "" || len(tr.Warnings) > 0 {
			t.Errorf("%s: warnings %q (-want +got):\n%s", name, tr.Warnings, diff)
		}
	}
}

// batched has each thread's records together, as recent ART writes them.
var batched = []Event{
	{10 * us, 10 * us, 0, 0, Enter}, {30 * us, 30 * us, 1, 0, Enter}, {50 * us, 50 * us, 1, 0, Unwind}, {60 * us, 60 * us, 0, 0, Exit},
	{20 * us, 20 * us, 2, 1, Enter}, {40 * us, 40 * us, 2, 1, Exit},
}

func gzipped(data []byte) []byte {
	var b bytes.Buffer
	z := gzip.NewWriter(&b)
	z.Write(data)
	z.Close()
	return b.Bytes()
}

func TestEveryFormatIsWrittenAndMergedByTime(t *testing.T) {
	want := []string{
		"main > Lx/Y$Z;a()V 10µs 10µs", "pool 1 > Lx/Y$Z;c()V 20µs 20µs", "main > Lx/Y$Z;b()V 30µs 30µs",
		"pool 1 < Lx/Y$Z;c()V 40µs 40µs", "main ! Lx/Y$Z;b()V 50µs 50µs", "main < Lx/Y$Z;a()V 60µs 60µs",
	}
	for _, format := range allFormats {
		data := write(t, format, batched)
		for _, data := range [][]byte{data, gzipped(data)} {
			tr, got := read(t, data)
			if diff := cmp.Diff(want, got); diff != "" || tr.Format != format || len(tr.Warnings) > 0 || tr.Duration != 60*us {
				t.Errorf("%+v read as %+v with %q (-want +got):\n%s", format, tr.Format, tr.Warnings, diff)
			}
		}
		if tr, err := Read(iotest.OneByteReader(bytes.NewReader(data))); err != nil || tr.Records != 6 {
			t.Errorf("%+v, a byte at a time: %v", format, err)
		}
	}
}

func TestEveryCutIsNoticedAndKeepsWhatCameBefore(t *testing.T) {
	for _, format := range allFormats {
		data := write(t, format, batched)
		kept := int64(-1)
		for size := range len(data) {
			tr, err := Read(bytes.NewReader(data[:size]))
			if err != nil {
				if kept > 0 {
					t.Fatalf("%+v cut at %d loses %d records: %v", format, size, kept, err)
				}
				continue
			}
			if !tr.Truncated || len(tr.Warnings) != 1 || tr.Records < kept {
				t.Fatalf("%+v cut at %d: %d records, warnings %q", format, size, tr.Records, tr.Warnings)
			}
			kept = tr.Records
		}
		if kept < 5 {
			t.Errorf("%+v without its last byte keeps %d records", format, kept)
		}
	}
}

func TestDamagedGzip(t *testing.T) {
	data := gzipped(write(t, Format{3, true}, slices.Repeat(batched, 1000)))
	if tr, _ := read(t, data[:len(data)*3/4]); !tr.Truncated || tr.Records == 0 {
		t.Errorf("a cut file has %d records, truncated = %v", tr.Records, tr.Truncated)
	}
	data[len(data)-6] ^= 1
	if _, err := Read(bytes.NewReader(data)); !errors.Is(err, gzip.ErrChecksum) {
		t.Errorf("a wrong checksum gives %v", err)
	}
}

func TestOverflow(t *testing.T) {
	tr, _ := read(t, bytes.Replace(write(t, Format{Version: 3}, batched), []byte("overflow=false"), []byte("overflow=true"), 1))
	if !tr.Overflowed || tr.Truncated || len(tr.Warnings) != 1 || tr.Records != 6 {
		t.Errorf("overflowed = %v, warnings %q", tr.Overflowed, tr.Warnings)
	}
}

func TestTimesWrapAndNeverGoBack(t *testing.T) {
	var events []Event
	for _, at := range []time.Duration{time.Hour, time.Hour - us, 2 * time.Hour} {
		events = append(events, Event{Time: at})
	}
	_, got := read(t, write(t, Format{Version: 2}, append(events, Event{Time: 121 * time.Minute, Thread: 1})))
	for i, want := range []string{"1h0m0s", "1h0m0s", "2h0m0s", "2h1m0s"} {
		if !strings.HasSuffix(got[i], " "+want) {
			t.Errorf("record %d is %q, want it at %s", i, got[i], want)
		}
	}
}

func TestSampledIsToldFromInstrumented(t *testing.T) {
	// Each character is a record, and a space lets a millisecond pass and a dot 2 µs.
	for pattern, sampled := range map[string]bool{
		">>> <<>> <<>> <>":  true,
		"> > < > < <":       false,
		">>>>>>>>> > < <":   false, // frames that were on the stack when tracing began
		"> ><><>< ><><>< ":  false, // calls shorter than a tick of the clock
		">>> <<>> !!>> <>":  false,
		">>.>>.<<.>>.<<.<<": false, // too close together to be samples
	} {
		var events []Event
		var now time.Duration
		for _, c := range pattern {
			if c == ' ' {
				now += time.Millisecond
			} else if c == '.' {
				now += 2 * us
			} else {
				events = append(events, Event{Time: now, Action: Action(strings.IndexRune("><!", c))})
			}
		}
		if tr, _ := read(t, write(t, Format{Version: 3}, events)); tr.Sampled != sampled {
			t.Errorf("%q: sampled = %v", pattern, tr.Sampled)
		}
	}
}

func TestOtherFiles(t *testing.T) {
	for content, want := range map[string]string{
		"":                                    "empty",
		"SIMPLEPERF\x01\x00":                  "simpleperf recording",
		"\n\x02\x08\x01\n\x03\x08\x01\x10":    "Perfetto trace",
		"# tracer: nop\n":                     "ftrace text",
		"\n----- pid 12 at 2020":              "ANR report",
		`{"traceEvents":[]}`:                  "JSON",
		string(gzipped([]byte("SIMPLEPERF"))): "simpleperf recording",
		"\nhello, and more words than that":   `starts with "*version"`,
		"*version\r\n3\r\n":                   "converted as if it were text",
		"*version\n3\n*threads\n":             "ends inside the text",
		"SLOW\x06\x00" + zeros(26):            "version 0x6 is not supported",
		"SLOW\x03\x00\x20\x00" + zeros(24):    "only the binary half",
		"SLOW\x04\x00" + zeros(26) + "\x01\x04\x00\x00\x00\x0a\x00x.Y\tm\t()V\n": "incompatible draft",
	} {
		if _, err := Read(strings.NewReader(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func TestWriterRefusals(t *testing.T) {
	for name, misuse := range map[string]func(*Writer){
		"thread 0":       func(w *Writer) { w.AddThread(Thread{ID: 1 << 16}) },
		"unknown method": func(w *Writer) { w.Write(Event{Thread: w.AddThread(Thread{ID: 1})}) },
		"long name":      func(w *Writer) { w.AddMethod(Method{Name: zeros(1 << 16)}) },
	} {
		w := NewWriter(io.Discard, Format{3, true})
		if misuse(w); w.Close() == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}

func TestALongTraceSpillsInsteadOfGrowing(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	const records = 700_000
	event := func(i int) Event {
		at := time.Duration(i) << 30 // long steps make long records
		return Event{at, at, int32(i % 3), uint16(i / 1000 % 2), Action(i % 2)}
	}
	r, pipe := io.Pipe()
	go func() {
		w := NewWriter(pipe, Format{5, true})
		w.AddThread(Thread{ID: 1})
		w.AddThread(Thread{ID: 2})
		for range 3 {
			w.AddMethod(Method{"LA;", "m", "()V", ""})
		}
		for i := range records {
			w.Write(event(i))
		}
		pipe.CloseWithError(w.Close())
	}()
	tr, err := Read(r)
	if err != nil {
		t.Fatal(err)
	}
	defer tr.Close()
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	if spooled := uint64(tr.spool.slots) * slotSize; spooled < 15<<20 || memory.HeapAlloc > 12<<20 {
		t.Errorf("%d bytes of records left %d on the heap", spooled, memory.HeapAlloc)
	}
	n := 0
	err = tr.Events(func(events []Event) error {
		for _, e := range events {
			if e != event(n) {
				return fmt.Errorf("record %d is %+v, want %+v", n, e, event(n))
			}
			n++
		}
		return nil
	})
	if err != nil || n != records {
		t.Errorf("after %d records: %v", n, err)
	}
}
