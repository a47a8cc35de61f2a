// Package testbytes generates data for the tests and benchmarks of compression
// code. The same arguments give the same bytes on every machine.
package testbytes

import (
	"encoding/binary"
	"math/bits"
	"math/rand/v2"
)

// A Shape is a kind of data that sends a compressor down particular paths.
type Shape struct {
	Name string
	grow func(data []byte, r random) []byte
}

type random struct{ *rand.PCG }

func (r random) below(n int) int { return int(r.Uint64() % uint64(n)) }

// rarely returns 0 half of the time, 1 a quarter of the time, and so on.
func (r random) rarely() int { return bits.TrailingZeros64(r.Uint64()) }

// Generate returns size bytes of this shape.
func (s Shape) Generate(seed uint64, size int) []byte {
	r := random{rand.NewPCG(seed, 0)}
	data := make([]byte, 0, size)
	for len(data) < size {
		data = s.grow(data, r)
	}
	return data[:size:size]
}

var (
	// Noise does not compress.
	Noise = Shape{"noise", noise}
	// Code is like a DEX file: literals among short matches at every distance.
	Code = Shape{"code", code}
	// Profile is like a profile's body: small 16-bit numbers with zeros between.
	Profile = Shape{"profile", profile}

	// Shapes lists every shape.
	Shapes = []Shape{Noise, Code, Profile, {"runs", runs}, {"skewed", skewed}, {"far", far}, {"mixed", mixed}}
)

func noise(data []byte, r random) []byte {
	return binary.LittleEndian.AppendUint64(data, r.Uint64())
}

func code(data []byte, r random) []byte {
	if r.below(2) == 0 {
		return append(data, byte(r.below(1+r.below(256))))
	}
	return repeat(data, 1+r.below(8<<r.below(13)), 3+r.rarely()*(1+r.rarely()))
}

func profile(data []byte, r random) []byte {
	return binary.LittleEndian.AppendUint32(data, uint32(1+r.below(8+16*r.rarely())))
}

// runs repeats short patterns, so that matches overlap themselves.
func runs(data []byte, r random) []byte {
	return repeat(noise(data, r), 1+r.below(40), r.below(1<<r.below(12)))
}

// skewed has rare bytes, lengths and distances, whose codes are very long.
func skewed(data []byte, r random) []byte {
	if r.below(2) == 0 {
		return append(data, byte(r.rarely()<<4|r.below(16)))
	}
	return repeat(data, 4<<min(r.rarely(), 13), 3+r.rarely()*r.rarely())
}

// far repeats from about as far back as a match can reach.
func far(data []byte, r random) []byte {
	return repeat(noise(data, r), 32768-r.below(2)*260-r.below(5), r.below(12))
}

// mixed changes shape every few kilobytes.
func mixed(data []byte, r random) []byte {
	shapes := [...]func([]byte, random) []byte{noise, code, profile, runs, skewed, far}
	grow := shapes[r.below(len(shapes))]
	for end := len(data) + r.below(1<<r.below(17)); len(data) < end; {
		data = grow(data, r)
	}
	return data
}

// repeat appends length bytes from distance back, if there is that much data.
func repeat(data []byte, distance, length int) []byte {
	for ; length > 0 && distance <= len(data); length-- {
		data = append(data, data[len(data)-distance])
	}
	return data
}
