package testrecording

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"
)

// Packet is a packet of a Perfetto trace. A trace is any run of them.
func Packet(fields ...[]byte) []byte { return Message(1, fields...) }

// Process is a packet that names a process.
func Process(pid uint64, name string) []byte {
	return Packet(Message(2, Message(1, Uint(1, pid), Text(3, name), Text(3, "--flag"))))
}

// Slices is a packet in which a process begins and ends slices, one each millisecond.
func Slices(pid uint64, names ...string) []byte {
	events := [][]byte{Uint(1, 0)}
	for i, name := range names {
		for j, text := range []string{fmt.Sprintf("B|%d|%s\n", pid, name), fmt.Sprintf("E|%d\n", pid)} {
			events = append(events, Message(2, Uint(1, uint64(1e9+1e6*i+5e5*j)), Uint(2, pid), Message(3, Text(2, text))))
		}
	}
	return Packet(Message(1, events...))
}

// Frame is a function in a file.
type Frame struct{ Path, Symbol string }

// Samples is a packet that clears a writer's state and defines a stack, given from
// the outermost frame, followed by count packets that sample it.
func Samples(sequence, pid uint64, count int, stack ...Frame) []byte {
	var interned [][]byte
	callstack, parts := Uint(1, 1), uint64(0)
	for i, frame := range stack {
		id := uint64(i + 1)
		mapping := Uint(1, id)
		for part := range strings.SplitSeq(strings.TrimPrefix(frame.Path, "/"), "/") {
			parts++
			interned, mapping = append(interned, Message(17, Uint(1, parts), Text(2, part))), append(mapping, Uint(7, parts)...)
		}
		interned = append(interned, Message(19, mapping), Message(5, Uint(1, id), Text(2, frame.Symbol)),
			Message(6, Uint(1, id), Uint(2, id), Uint(3, id), Uint(4, 0x100*id)))
		callstack = append(callstack, Uint(2, id)...)
	}
	// Definitions may come in any order.
	slices.Reverse(interned)
	trace := Packet(Uint(10, sequence), Uint(13, 1), Message(12, Message(7, callstack), slices.Concat(interned...)))
	for i := range uint64(count) {
		trace = append(trace, Packet(Uint(8, 1e9+1e6*i), Message(66, Uint(1, 0), Uint(2, pid), Uint(3, pid), Uint(4, 1), Uint(5, 2)), Uint(10, sequence), Uint(13, 2))...)
	}
	return trace
}

// Zlib is a packet that holds others, compressed with zlib.
func Zlib(packets ...[]byte) []byte {
	var b bytes.Buffer
	w := zlib.NewWriter(&b)
	w.Write(slices.Concat(packets...))
	w.Close()
	return Packet(Message(50, b.Bytes()))
}

// Zstd is a packet that holds others, compressed with zstd.
func Zstd(packets ...[]byte) []byte {
	return Packet(Message(133, zstdOf(slices.Concat(packets...))))
}

func zstdOf(data []byte) []byte {
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1))
	if err != nil {
		panic(err)
	}
	defer encoder.Close()
	return encoder.EncodeAll(data, nil)
}
