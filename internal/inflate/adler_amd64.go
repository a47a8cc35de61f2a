package inflate

import (
	"hash/adler32"

	"golang.org/x/sys/cpu"
)

// checksum returns the Adler-32 of data.
func checksum(data []byte) uint32 {
	if !cpu.X86.HasAVX2 {
		return adler32.Checksum(data)
	}
	const (
		modulus = 65521
		vector  = 32
		maxRun  = 4096 // keeps the weighted sum within 32 bits
	)
	a, b := uint64(1), uint64(0)
	for len(data) >= vector {
		n := min(len(data), maxRun) &^ (vector - 1)
		sum, weighted := sumsAVX2(data[:n])
		a, b = (a+uint64(sum))%modulus, (b+a*uint64(n)+uint64(weighted))%modulus
		data = data[n:]
	}
	for _, c := range data {
		a += uint64(c)
		b += a
	}
	return uint32(b%modulus<<16 | a%modulus)
}

// sumsAVX2 returns the sum of the bytes, and their sum when the last counts
// once, the one before it twice, and so on. len(data) is a positive multiple of 32.
//
//go:noescape
func sumsAVX2(data []byte) (sum, weighted uint32)
