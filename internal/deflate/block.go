package deflate

import (
	"math/bits"
	"sync"
)

const (
	blockTokens = 1<<14 - 1 // a block ends when it has this many

	endOfBlock      = 256
	litLenSymbols   = 288
	distanceSymbols = 32
)

// The block types, as they are written.
const (
	storedBlock = iota
	fixedBlock
	dynamicBlock
)

// A token is a literal or a match.
//
//	bits 0-8    a literal, or 256 plus the length less minMatch
//	bits 9-13   the distance symbol, or noDistance
//	bits 16-28  the distance's extra bits
type token uint32

// noDistance is an unused distance symbol, written as no bits. With it,
// literals and matches are written by the same steps.
const noDistance = distanceSymbols - 1

// A block collects tokens and writes them in the shortest of the three forms.
type block struct {
	size           int
	tokens         [blockTokens]token
	litLenCounts   [litLenSymbols]uint16
	distanceCounts [distanceSymbols]uint16

	litLen, distance code
	header           header
}

func (b *block) reset() { b.size = 0 }

func (b *block) addLiteral(value byte) {
	b.tokens[b.size] = token(value) | noDistance<<9
	b.size++
}

func (b *block) addMatch(length, distance int) {
	d := uint32(distance - 1)
	extraBits := uint(bits.Len32(d|2)-2) & 15
	symbol := uint32(2*extraBits) + d>>extraBits
	b.tokens[b.size] = token(uint32(256-minMatch+length) | symbol<<9 | d&(1<<extraBits-1)<<16)
	b.size++
}

// lengthSymbol returns the symbol for a match of minMatch+n bytes, and how many
// low bits of n follow it.
func lengthSymbol(n int) (symbol, extraBits int) {
	if n == maxMatch-minMatch {
		return 285, 0
	}
	extraBits = bits.Len(uint(n|4)) - 3
	return endOfBlock + 1 + 4*extraBits + n>>extraBits, extraBits
}

func distanceExtraBits(symbol int) int { return max(symbol/2-1, 0) }

// count fills in how often each symbol occurs and returns the extra bits' total.
func (b *block) count() (extraBits int) {
	var heads [512]uint16
	clear(b.distanceCounts[:])
	for _, t := range b.tokens[:b.size] {
		heads[t%512]++
		b.distanceCounts[t>>9%distanceSymbols]++
	}
	b.distanceCounts[noDistance] = 0
	copy(b.litLenCounts[:], heads[:256])
	clear(b.litLenCounts[256:])
	b.litLenCounts[endOfBlock] = 1
	for n, times := range heads[256:] {
		symbol, extra := lengthSymbol(n)
		b.litLenCounts[symbol] += times
		extraBits += extra * int(times)
	}
	for symbol, times := range b.distanceCounts {
		extraBits += distanceExtraBits(symbol) * int(times)
	}
	return extraBits
}

// write writes the block, whose tokens stand for raw.
func (b *block) write(w *bitWriter, raw []byte, final bool) {
	extraBits := b.count()
	cost := func(litLen, distance *code) int {
		return 3 + litLen.cost(b.litLenCounts[:]) + distance.cost(b.distanceCounts[:]) + extraBits
	}
	b.litLen.fit(b.litLenCounts[:], maxCodeBits)
	b.distance.fit(b.distanceCounts[:], maxCodeBits)
	fixedLitLen, fixedDistance := fixedCodes()

	// Sizes compare in whole bytes, and the simpler form wins a tie.
	fixedSize := (cost(fixedLitLen, fixedDistance) + 7) / 8
	dynamicSize := (cost(&b.litLen, &b.distance) + b.header.describe(&b.litLen, &b.distance) + 7) / 8
	size := min(fixedSize, dynamicSize)
	w.reserve(8 * size)
	if final {
		w.put(1, 1)
	} else {
		w.put(0, 1)
	}
	switch {
	case len(raw)+4 <= size:
		// zlib stores a block only while its bytes are in the window. Tokens
		// that span a window always compress, so that never decides, and the
		// length always fits 16 bits.
		w.put(storedBlock, 2)
		w.align()
		w.put(uint64(len(raw))|uint64(^uint16(len(raw)))<<16, 32)
		w.buf = append(w.buf, raw...)
	case fixedSize == size:
		w.put(fixedBlock, 2)
		b.writeTokens(w, fixedLitLen, fixedDistance)
	default:
		w.put(dynamicBlock, 2)
		b.header.write(w)
		b.writeTokens(w, &b.litLen, &b.distance)
	}
}

func (b *block) writeTokens(w *bitWriter, litLen, distance *code) {
	// What each half of a token is written as. A distance's extra bits follow
	// its word, and are counted in its width.
	type field struct {
		value           uint32
		wordBits, width uint8
	}
	var heads [512]field
	for i := range 256 {
		heads[i] = field{value: uint32(litLen.words[i]), width: litLen.lengths[i]}
		symbol, extraBits := lengthSymbol(i)
		word, n := uint32(litLen.words[symbol]), litLen.lengths[symbol]
		heads[256+i] = field{value: word | uint32(i)&(1<<extraBits-1)<<n, width: n + uint8(extraBits)}
	}
	var tails [distanceSymbols]field
	for symbol, n := range distance.lengths[:noDistance] {
		tails[symbol] = field{uint32(distance.words[symbol]), n, n + uint8(distanceExtraBits(symbol))}
	}
	for _, t := range b.tokens[:b.size] {
		head, tail := &heads[t%512], &tails[t>>9%distanceSymbols]
		far := uint64(tail.value) | uint64(t>>16)<<(tail.wordBits&63)
		w.put(uint64(head.value)|far<<(head.width&63), uint(head.width+tail.width))
	}
	w.put(uint64(litLen.words[endOfBlock]), uint(litLen.lengths[endOfBlock]))
}

var fixed struct {
	once             sync.Once
	litLen, distance code
}

// fixedCodes returns the two codes that the format itself defines.
func fixedCodes() (litLen, distance *code) {
	fixed.once.Do(func() {
		fixed.litLen.extend(144, 8)
		fixed.litLen.extend(256, 9)
		fixed.litLen.extend(280, 7)
		fixed.litLen.extend(litLenSymbols, 8)
		fixed.litLen.assignWords()
		fixed.distance.extend(distanceSymbols, 5)
		fixed.distance.assignWords()
	})
	return &fixed.litLen, &fixed.distance
}
