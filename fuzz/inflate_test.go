package fuzz

import (
	"bytes"
	"compress/flate"
	"fmt"
	"io"
	"testing"

	"golang.org/x/sys/cpu"

	"github.com/artprof/artprof/internal/deflate"
	"github.com/artprof/artprof/internal/inflate"
	"github.com/artprof/artprof/internal/testbytes"
)

// FuzzInflate checks that inflate accepts the streams that the standard library
// accepts and no others, and gives the same bytes.
func FuzzInflate(f *testing.F) {
	for _, shape := range testbytes.Shapes {
		for _, size := range []int{40, 5000} {
			f.Add(deflate.Zlib(nil, shape.Generate(1, size))[2:], uint16(size))
		}
	}
	f.Fuzz(func(t *testing.T, stream []byte, size uint16) {
		const limit = 1 << 18
		want, wantErr := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(stream)), limit))
		if len(want) == limit {
			t.Skip("the stream is too long to judge quickly")
		}
		for _, size := range []int{len(want), int(size)} {
			got, err := inflateBothWays(t, inflate.Raw, stream, size)
			if valid := wantErr == nil && size == len(want); valid != (err == nil) || valid && !bytes.Equal(got, want) {
				t.Fatalf("Raw into %d bytes: %v; compress/flate gives %d bytes and %v", size, err, len(want), wantErr)
			}
			// Of a bad stream, either decoder may get further than the other.
			got, err = inflateBothWays(t, inflate.Prefix, stream, size)
			shared := min(size, len(want))
			if wantErr == nil && (size <= len(want)) != (err == nil) || err == nil && !bytes.Equal(got[:shared], want[:shared]) {
				t.Fatalf("Prefix into %d bytes: %v; compress/flate gives %d bytes and %v", size, err, len(want), wantErr)
			}
		}
	})
}

// inflateBothWays decodes with and without assembly, and fails unless the two
// agree and leave the memory after dst alone.
func inflateBothWays(t *testing.T, decode func(dst, src []byte) error, stream []byte, size int) ([]byte, error) {
	t.Helper()
	// Different fillings also show up any use of what dst held before.
	native, portable := make([]byte, size+64), bytes.Repeat([]byte{0xa5}, size+64)
	err := decode(native[:size], stream)

	defer func(had bool) { cpu.X86.HasBMI2 = had }(cpu.X86.HasBMI2)
	cpu.X86.HasBMI2 = false
	portableErr := decode(portable[:size], stream)

	if fmt.Sprint(err) != fmt.Sprint(portableErr) || err == nil && !bytes.Equal(native[:size], portable[:size]) {
		t.Fatalf("native (error: %v) and portable (error: %v) disagree", err, portableErr)
	}
	if bytes.Count(native[size:], []byte{0}) != 64 || bytes.Count(portable[size:], []byte{0xa5}) != 64 {
		t.Fatal("wrote past the end of dst")
	}
	return native[:size], err
}
