package profile

import (
	"encoding/binary"
	"iter"
	"math/bits"
	"slices"
)

// Set is a set of 16-bit indexes, held as a bit for each. The zero value is
// empty. Copies share storage, so use [Set.Union] to make an independent one.
type Set[I ~uint16] struct {
	words []uint64 // the last is never zero
}

// Add puts i in the set.
func (s *Set[I]) Add(i I) {
	word := int(i / 64)
	if word >= len(s.words) {
		s.grow(word + 1)
	}
	s.words[word] |= 1 << (i % 64)
}

// AddAll is [Set.Add] for many indexes, and several times as fast if they ascend.
func (s *Set[I]) AddAll(indexes []I) {
	if len(indexes) == 0 {
		return
	}
	s.Add(indexes[len(indexes)-1])
	words := s.words
	for _, i := range indexes {
		if int(i/64) >= len(words) {
			s.grow(int(i/64) + 1)
			words = s.words
		}
		words[i/64] |= 1 << (i % 64)
	}
}

func (s *Set[I]) grow(words int) {
	if missing := words - len(s.words); missing > 0 {
		s.words = append(s.words, make([]uint64, missing)...)
	}
}

func (s *Set[I]) trim() {
	for len(s.words) > 0 && s.words[len(s.words)-1] == 0 {
		s.words = s.words[:len(s.words)-1]
	}
}

// Remove takes i out of the set.
func (s *Set[I]) Remove(i I) {
	if s.Has(i) {
		s.words[i/64] &^= 1 << (i % 64)
		s.trim()
	}
}

// Clear empties the set and keeps its storage.
func (s *Set[I]) Clear() { s.words = s.words[:0] }

// Has reports whether i is in the set.
func (s Set[I]) Has(i I) bool { return int(i/64) < len(s.words) && s.words[i/64]>>(i%64)&1 != 0 }

// Empty reports whether the set has no members.
func (s Set[I]) Empty() bool { return len(s.words) == 0 }

// Len returns the number of members.
func (s Set[I]) Len() int {
	n := 0
	for _, w := range s.words {
		n += bits.OnesCount64(w)
	}
	return n
}

// End returns the largest member plus one, or 0 for an empty set.
func (s Set[I]) End() int {
	if s.Empty() {
		return 0
	}
	return 64*(len(s.words)-1) + bits.Len64(s.words[len(s.words)-1])
}

// All yields the members in ascending order.
func (s Set[I]) All() iter.Seq[I] {
	return func(yield func(I) bool) {
		for at, w := range s.words {
			for ; w != 0; w &= w - 1 {
				if !yield(I(64*at + bits.TrailingZeros64(w))) {
					return
				}
			}
		}
	}
}

// Equal reports whether both sets have the same members.
func (s Set[I]) Equal(other Set[I]) bool { return slices.Equal(s.words, other.words) }

// Union adds the members of other.
func (s *Set[I]) Union(other Set[I]) {
	s.grow(len(other.words))
	words := s.words[:len(other.words)]
	for i, w := range other.words {
		words[i] |= w
	}
}

// ReadBits adds each i below n for which bit start+i of bitmap is set, counting
// from the low bit of the first byte. The bitmap must hold those bits.
func (s *Set[I]) ReadBits(bitmap []byte, start, n int) {
	count := (n + 63) / 64
	s.grow(count)
	words, src, shift := s.words[:count], bitmap[start/8:], uint(start%8)
	for ; len(words) > 1 && len(src) > 8; words, src = words[1:], src[8:] {
		words[0] |= binary.LittleEndian.Uint64(src)>>shift | uint64(src[8])<<1<<(63-shift)
	}
	if count > 0 { // The last word may reach past both the n bits and the bitmap.
		var last [9]byte
		copy(last[:], src)
		words[0] |= (binary.LittleEndian.Uint64(last[:])>>shift | uint64(last[8])<<(64-shift)) & (1<<(n-64*(count-1)) - 1)
	}
	s.trim()
}

// WriteBits sets bit start+i of bitmap for each member i.
func (s Set[I]) WriteBits(bitmap []byte, start int) {
	dst, shift := bitmap[start/8:], uint(start%8)
	for i, w := range s.words {
		// A word spans up to nine bytes. Those past the bitmap's end get no bits.
		var spread [9]byte
		binary.LittleEndian.PutUint64(spread[:], w<<shift)
		spread[8] = byte(w >> (64 - shift))
		for j := range min(len(spread), len(dst)-8*i) {
			dst[8*i+j] |= spread[j]
		}
	}
}
