package inflate

import (
	"bytes"
	"math/rand/v2"
	"syscall"
	"testing"

	"github.com/artprof/artprof/internal/deflate"
	"github.com/artprof/artprof/internal/testbytes"
)

// fenced returns memory between two pages that fault when touched.
func fenced(t *testing.T) []byte {
	t.Helper()
	const size, fence = 256 << 10, 64 << 10
	all, err := syscall.Mmap(-1, 0, size+2*fence, syscall.PROT_NONE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = syscall.Munmap(all) })
	inner := all[fence : fence+size : fence+size]
	if err := syscall.Mprotect(inner, syscall.PROT_READ|syscall.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	return inner
}

// Nothing checks the bounds of assembly, so this test puts the buffers against
// fences, and crashes if a cut or damaged stream leads outside them.
func TestStaysInsideBuffers(t *testing.T) {
	srcArea, dstArea := fenced(t), fenced(t)
	r := rand.New(rand.NewPCG(3, 4))
	check := func(stream, data []byte) {
		for range 300 {
			src := srcArea[len(srcArea)-len(stream)+r.IntN(2)*r.IntN(len(stream)):]
			copy(src, stream)
			damaged := r.IntN(2) == 0
			if damaged {
				src[r.IntN(len(src))] ^= 1 << r.IntN(8)
			}
			size := r.IntN(len(data))
			for _, dst := range [][]byte{dstArea[:size], dstArea[len(dstArea)-size:]} {
				if err := Prefix(dst, src); err == nil && !damaged && !bytes.HasPrefix(data, dst) {
					t.Fatalf("wrong output for %d bytes from %d", size, len(src))
				}
			}
		}
	}
	for _, shape := range testbytes.Shapes {
		data := shape.Generate(7, 12_000)
		check(unwrap(deflate.Zlib(nil, data)), data)
	}
	check(randomBlock(t, r, 400))

	// The round that writes most: a whole match of a full stride, then the longest match.
	litLen, distance := []int{'a': 2, 256: 2, 267: 2, 285: 2}, []int{0: 1, 8: 1}
	c := dynamic(litLen, distance).number(0, 2*40)
	for range 30 {
		c.symbol(litLen, 267).number(1, 1).symbol(distance, 8).number(0, 3)
		c.symbol(litLen, 285).symbol(distance, 8).number(0, 3)
	}
	for size := worthFusing; size < worthFusing+2*dstMargin; size++ {
		if err := Prefix(dstArea[len(dstArea)-size:], c.bytes); err != nil {
			t.Fatal(err)
		}
	}
}
