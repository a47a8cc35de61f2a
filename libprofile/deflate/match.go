package deflate

import (
	"encoding/binary"
	"math/bits"
)

// The figures that decide which matches level 1 finds.
const (
	minMatch = 3
	maxMatch = 258

	windowSize = 1 << 15
	// zlib keeps this much of its window for input that it has yet to parse.
	lookahead   = maxMatch + minMatch + 1
	maxDistance = windowSize - lookahead

	hashBits      = 15
	maxCandidates = 4 // how many earlier positions are tried
	goodEnough    = 8 // a match this long ends the search
	maxIndexed    = 4 // the inside of a longer match is not indexed
)

// A matcher indexes earlier positions by the hash of their first three bytes.
// Positions count from origin, and 0 stands for none, so that nothing ever
// matches the first byte of the input.
type matcher struct {
	origin int
	latest [1 << hashBits]uint16 // by hash
	older  [windowSize]uint16    // by position: the one before it with the same hash
}

// reset forgets all positions. Only latest leads into older, which can stay.
func (m *matcher) reset() {
	m.origin = 0
	clear(m.latest[:])
}

// slide moves origin on by a window, and forgets the positions before it.
func (m *matcher) slide() {
	m.origin += windowSize
	for _, positions := range [...]*[windowSize]uint16{&m.latest, &m.older} {
		for i, p := range positions {
			positions[i] = p & uint16(int16(p)>>15) &^ windowSize
		}
	}
}

// index records a position of window and returns the last with the same hash.
func (m *matcher) index(window []byte, at int) int {
	b := window[at : at+minMatch]
	hash := (uint(b[0])<<10 ^ uint(b[1])<<5 ^ uint(b[2])) % (1 << hashBits)
	previous := m.latest[hash]
	m.latest[hash] = uint16(at)
	m.older[uint(at)%windowSize] = previous
	return int(previous)
}

// parse greedily turns src from start on into tokens, until b is full or src
// ends, and returns where it stopped.
func (m *matcher) parse(b *block, src []byte, start int) int {
	for start < len(src) && b.size < blockTokens {
		// zlib's buffer holds two windows, and slides when the lookahead runs
		// short in its upper end. That can cost a match at exactly maxDistance.
		slideAt := 2*windowSize - lookahead
		if len(src)-m.origin >= 2*windowSize {
			slideAt++
		}
		if start-m.origin >= slideAt {
			m.slide()
			continue
		}
		window := src[m.origin:]
		start = m.origin + m.parseWindow(b, window, start-m.origin, min(slideAt, len(window)))
	}
	return start
}

// parseWindow is parse for the tokens that start in window[at:stop].
func (m *matcher) parseWindow(b *block, window []byte, at, stop int) int {
	for at < stop && b.size < blockTokens {
		length, distance := 0, 0
		if at+minMatch <= len(window) {
			if candidate := m.index(window, at); candidate != 0 && at-candidate <= maxDistance {
				length, distance = m.longest(window, at, candidate)
			}
		}
		if length < minMatch {
			b.addLiteral(window[at])
			at++
			continue
		}
		b.addMatch(length, distance)
		if length <= maxIndexed && at+length+minMatch <= len(window) {
			for i := 1; i < length; i++ {
				m.index(window, at+i)
			}
		}
		at += length
	}
	return at
}

// longest returns the best match among candidate and the positions before it
// with the same hash. The nearest wins a tie.
func (m *matcher) longest(window []byte, at, candidate int) (length, distance int) {
	ahead := window[at:min(at+maxMatch, len(window))]
	// Only the first candidate may be as far back as maxDistance itself.
	horizon := max(at-maxDistance, 0)
	for range maxCandidates {
		if n := commonPrefix(ahead, window[candidate:]); n > length {
			length, distance = n, at-candidate
		}
		candidate = int(m.older[uint(candidate)%windowSize])
		if length >= goodEnough || candidate <= horizon {
			break
		}
	}
	return length, distance
}

// commonPrefix counts the bytes that a shares with the start of the longer b.
func commonPrefix(a, b []byte) int {
	n := 0
	for ; n+8 <= len(a); n += 8 {
		if diff := binary.LittleEndian.Uint64(a[n:]) ^ binary.LittleEndian.Uint64(b[n:]); diff != 0 {
			return n + bits.TrailingZeros64(diff)/8
		}
	}
	for n < len(a) && a[n] == b[n] {
		n++
	}
	return n
}
