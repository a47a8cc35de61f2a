package conformance

import (
	"bytes"
	"compress/gzip"
	"os"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/artprof/artprof/internal/testrecording"
)

// scriptMkperfetto makes a Perfetto trace from a description, a line for each step:
//
//	process PID NAME              go on in that process
//	slice NAME                    begin and end a slice
//	samples N PATH SYMBOL ...     sample a stack, given from the outermost frame
//
// The form is plain, zlib or zstd for the packets, or gzip for the whole file.
func scriptMkperfetto(ts *testscript.TestScript, args []string) {
	var trace []byte
	var pid uint64
	for line := range strings.Lines(ts.ReadFile(args[1])) {
		verb, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch words := strings.Fields(rest); verb {
		case "":
		case "process":
			pid = uint64(scriptNumber(ts, words[0]))
			trace = append(trace, testrecording.Process(pid, words[1])...)
		case "slice":
			trace = append(trace, testrecording.Slices(pid, rest)...)
		case "samples":
			var stack []testrecording.Frame
			for i := 1; i < len(words); i += 2 {
				stack = append(stack, testrecording.Frame{Path: words[i], Symbol: words[i+1]})
			}
			trace = append(trace, testrecording.Samples(1, pid, int(scriptNumber(ts, words[0])), stack...)...)
		default:
			ts.Fatalf("unknown step %q", line)
		}
	}
	switch args[0] {
	case "plain":
	case "zlib":
		trace = testrecording.Zlib(trace)
	case "zstd":
		trace = testrecording.Zstd(trace)
	case "gzip":
		trace = gzipOf(trace)
	default:
		ts.Fatalf("unknown form %q", args[0])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[2]), trace, 0o666))
}

func gzipOf(data []byte) []byte {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	w.Write(data)
	w.Close()
	return b.Bytes()
}
