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

	maxCandidates = 4 // how many earlier positions are tried
	goodEnough    = 8 // a match this long ends the search
	maxIndexed    = 4 // the inside of a longer match is not indexed
)

// A matcher indexes earlier positions by the hash of their first three bytes.
// Positions count from origin, and 0 stands for none, so that nothing ever
// matches the first byte of the input.
type matcher struct {
	origin int
	latest positions // by the low 15 bits of the hash
	older  positions // by position: the one before it with the same hash
}

// positions is an array of 16-bit positions, whose index wraps around. It is
// kept as bytes so that slide can take four at a time. The spare byte lets the
// compiler see that any 16-bit offset is in bounds.
type positions [2*windowSize + 1]byte

func (p *positions) get(i int) int {
	return int(binary.LittleEndian.Uint16(p[uint16(2*i):]))
}

// slide takes windowSize off each position, stopping at 0.
func (p *positions) slide() {
	for i := 0; i <= len(p)-8; i += 8 {
		four := binary.LittleEndian.Uint64(p[i : i+8])
		upper := four & 0x8000_8000_8000_8000
		binary.LittleEndian.PutUint64(p[i:i+8], four&(upper-upper>>15))
	}
}

// reset forgets all positions. Only latest leads into older, which can stay.
func (m *matcher) reset() {
	m.origin = 0
	clear(m.latest[:])
}

// slide moves origin on by a window, and forgets the positions before it.
func (m *matcher) slide() {
	m.origin += windowSize
	m.latest.slide()
	m.older.slide()
}

// index records a position of window and returns the last with the same hash.
func (m *matcher) index(window []byte, at int) int {
	slot := m.latest[2*(uint16(window[at])<<10^uint16(window[at+1])<<5^uint16(window[at+2])):]
	previous := binary.LittleEndian.Uint16(slot)
	binary.LittleEndian.PutUint16(slot, uint16(at))
	binary.LittleEndian.PutUint16(m.older[uint16(2*at):], previous)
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
		n := 8 // Most matches end within a word.
		if len(ahead) >= 8 {
			n = bits.TrailingZeros64(binary.LittleEndian.Uint64(ahead)^binary.LittleEndian.Uint64(window[candidate:candidate+8])) / 8
		}
		if n == 8 {
			n = commonPrefix(ahead, window[candidate:])
		}
		if n > length {
			length, distance = n, at-candidate
		}
		candidate = m.older.get(candidate)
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
