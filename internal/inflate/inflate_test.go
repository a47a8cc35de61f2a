package inflate

import (
	"bytes"
	"compress/flate"
	"compress/zlib"
	"errors"
	"fmt"
	"hash/adler32"
	"io"
	"slices"
	"sync"
	"testing"

	"golang.org/x/sys/cpu"

	"github.com/artprof/artprof/internal/deflate"
	"github.com/artprof/artprof/internal/testbytes"
)

// onEachPath runs test with what this processor supports, and with Go code alone.
func onEachPath(t *testing.T, test func(t *testing.T)) {
	t.Run("native", test)
	t.Run("portable", func(t *testing.T) {
		withoutAssembly(t)
		test(t)
	})
}

func withoutAssembly(tb testing.TB) {
	features := cpu.X86
	tb.Cleanup(func() { cpu.X86 = features })
	cpu.X86.HasBMI2, cpu.X86.HasAVX2 = false, false
}

// compress returns the standard library's zlib stream of data.
func compress(tb testing.TB, data []byte, level int) []byte {
	tb.Helper()
	var stream bytes.Buffer
	w, err := zlib.NewWriterLevel(&stream, level)
	if err != nil {
		tb.Fatal(err)
	}
	if _, err := w.Write(data); err != nil {
		tb.Fatal(err)
	}
	if err := w.Close(); err != nil {
		tb.Fatal(err)
	}
	return stream.Bytes()
}

// unwrap returns the DEFLATE stream inside a zlib stream.
func unwrap(stream []byte) []byte { return stream[2 : len(stream)-4] }

func TestRoundTrip(t *testing.T) {
	for _, shape := range testbytes.Shapes {
		for _, size := range []int{0, 1, dstMargin, 1000, 5000, 300_000} {
			data := shape.Generate(1, size)
			streams := [][]byte{deflate.Zlib(nil, data)}
			for _, level := range []int{zlib.HuffmanOnly, zlib.NoCompression, 4} {
				streams = append(streams, compress(t, data, level))
			}
			t.Run(fmt.Sprint(shape.Name, size), func(t *testing.T) {
				onEachPath(t, func(t *testing.T) {
					for _, stream := range streams {
						mustGive(t, Zlib, stream, data)
						mustGive(t, Raw, stream[2:], data)
						mustGive(t, Prefix, stream[2:], data[:size/3])
					}
				})
			})
		}
	}
}

func mustGive(t *testing.T, decode func(dst, src []byte) error, src, want []byte) {
	t.Helper()
	got := make([]byte, len(want))
	if err := decode(got, src); err != nil {
		t.Fatalf("decoding %d bytes from %d: %v", len(want), len(src), err)
	}
	if !bytes.Equal(got, want) {
		t.Fatalf("decoding %d bytes from %d gave other bytes", len(want), len(src))
	}
}

func TestEveryTruncation(t *testing.T) {
	data := testbytes.Code.Generate(2, 1500)
	onEachPath(t, func(t *testing.T) {
		for _, level := range []int{zlib.NoCompression, zlib.BestCompression} {
			stream := compress(t, data, level)
			dst := make([]byte, len(data))
			for n := range stream {
				want := fmt.Sprintf("compressed data, offset %#x: truncated", n)
				if err := Zlib(dst, stream[:n]); !errors.Is(err, ErrTruncated) || err.Error() != want {
					t.Fatalf("level %d: got %v, want %s", level, err, want)
				}
			}
		}
	})
}

// Prefix needs no more input than a streaming decoder does, and invents nothing
// when it has less.
func TestPrefixOfCutStream(t *testing.T) {
	data := testbytes.Code.Generate(3, 1000)
	onEachPath(t, func(t *testing.T) {
		for _, level := range []int{zlib.NoCompression, zlib.BestCompression} {
			stream := unwrap(compress(t, data, level))
			for n := range stream {
				available, _ := io.ReadAll(flate.NewReader(bytes.NewReader(stream[:n])))
				mustGive(t, Prefix, stream[:n], available)
				dst := make([]byte, min(len(available)+1, len(data)))
				switch err := Prefix(dst, stream[:n]); {
				case err == nil && !bytes.HasPrefix(data, dst):
					t.Fatalf("level %d, %d bytes: wrong output", level, n)
				case err != nil && !errors.Is(err, ErrTruncated):
					t.Fatalf("level %d, %d bytes: %v", level, n, err)
				}
			}
		}
	})
}

func TestZlibErrors(t *testing.T) {
	hello := deflate.Zlib(nil, []byte("hello"))
	for _, test := range []struct {
		src  []byte
		size int
		want string
	}{
		{[]byte("PK\x03\x04"), 5, "offset 0x0: 0x504b is not a zlib header"},
		{[]byte{0x78, 0x02}, 5, "offset 0x0: 0x7802 is not a zlib header"},
		{[]byte{0x88, 0x1c}, 5, "offset 0x0: 0x881c is not a zlib header"},
		{[]byte{0x78, 0x20}, 5, "offset 0x1: needs a preset dictionary"},
		{hello, 4, "offset 0x8: holds more than the expected 4 bytes"},
		{hello, 6, "offset 0x9: holds 5 bytes, not the expected 6"},
		{compress(t, []byte("hello"), zlib.NoCompression), 4, "offset 0xb: holds more than the expected 4 bytes"},
		{slices.Concat(hello, []byte{0, 0}), 5, "offset 0xd: 2 bytes follow the end of the stream"},
		{slices.Concat(hello[:12], []byte{0}), 5, "offset 0x9: the data has Adler-32 0x062c0215, not the recorded 0x062c0200"},
	} {
		if err := Zlib(make([]byte, test.size), test.src); err == nil || err.Error() != "compressed data, "+test.want {
			t.Errorf("% x: got %v, want %s", test.src, err, test.want)
		}
	}
}

func TestChecksum(t *testing.T) {
	// Bytes of 0xff bring the sums closest to overflowing.
	for _, data := range [][]byte{testbytes.Noise.Generate(4, 70_000), bytes.Repeat([]byte{0xff}, 70_000)} {
		for size := 0; size <= len(data); size += 1 + size/40 {
			if got, want := checksum(data[:size]), adler32.Checksum(data[:size]); got != want {
				t.Fatalf("%d bytes: got %#x, want %#x", size, got, want)
			}
		}
	}
}

func TestConcurrentUse(t *testing.T) {
	var group sync.WaitGroup
	for _, shape := range testbytes.Shapes {
		data := shape.Generate(5, 20_000)
		group.Go(func() {
			for range 5 {
				got := make([]byte, len(data))
				if err := Zlib(got, deflate.Zlib(nil, data)); err != nil || !bytes.Equal(got, data) {
					t.Errorf("%s did not survive a round trip (error: %v)", shape.Name, err)
				}
			}
		})
	}
	group.Wait()
}

func TestNoGarbage(t *testing.T) {
	dst := testbytes.Profile.Generate(6, 5000)
	stream := deflate.Zlib(nil, dst)
	// The average is rounded down, which forgives a pool that now and then drops a decoder.
	if allocs := testing.AllocsPerRun(100, func() { _ = Zlib(dst, stream) }); allocs > 0 {
		t.Errorf("Zlib allocates %v times a call", allocs)
	}
}

func BenchmarkZlib(b *testing.B) {
	standard := func(dst, src []byte) error {
		r, err := zlib.NewReader(bytes.NewReader(src))
		if err == nil {
			_, err = io.ReadFull(r, dst)
		}
		return err
	}
	for _, input := range []struct {
		shape testbytes.Shape
		size  int
	}{{testbytes.Code, 4 << 20}, {testbytes.Profile, 40 << 10}} {
		dst := input.shape.Generate(1, input.size)
		stream := deflate.Zlib(nil, dst)
		measure := func(b *testing.B, decode func(dst, src []byte) error) {
			b.SetBytes(int64(len(dst)))
			b.ReportAllocs()
			for b.Loop() {
				if err := decode(dst, stream); err != nil {
					b.Fatal(err)
				}
			}
		}
		b.Run(input.shape.Name+"/native", func(b *testing.B) { measure(b, Zlib) })
		b.Run(input.shape.Name+"/portable", func(b *testing.B) {
			withoutAssembly(b)
			measure(b, Zlib)
		})
		b.Run(input.shape.Name+"/standard", func(b *testing.B) { measure(b, standard) })
	}
}
