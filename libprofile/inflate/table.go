package inflate

import (
	"errors"
	"math/bits"
	"sync"
)

const (
	maxCodeBits      = 15
	endOfBlockSymbol = 256

	// The fixed codes name two symbols of each alphabet that mean nothing.
	litLenSymbols, usedLitLenSymbols     = 288, 286
	distanceSymbols, usedDistanceSymbols = 32, 30

	// The index width of each primary table. Longer codes go on in a subtable.
	litLenBits     = 11
	distanceBits   = 8
	lengthCodeBits = 7

	// A subtable of a complete code serves at least two symbols.
	litLenTableSize   = 1<<litLenBits + litLenSymbols/2<<(maxCodeBits-litLenBits)
	distanceTableSize = 1<<distanceBits + distanceSymbols/2<<(maxCodeBits-distanceBits)
)

// An entry says what the upcoming bits mean.
//
//	bits 0-5    width: the bits to consume, which are the code and its extra bits
//	bits 8-13   the length of the code alone
//	bits 16-31  base: a literal, or the least length or distance
//
// A link to a subtable has the same form: its code is the primary index, its
// extra bits are the index in the subtable, and its base is where that starts.
type entry uint32

const (
	link       entry = 1 << 6
	endOfBlock entry = 1 << 7
	special    entry = 1 << 14 // a link, the end of the block, or else invalid
	literal    entry = 1 << 15
)

func (e entry) width() uint { return uint(e & 63) }
func (e entry) base() int   { return int(e >> 16) }

// value returns the base plus the extra bits, given the bits that start with
// the entry's code.
func (e entry) value(upcoming uint64) int {
	return e.base() + int(upcoming&(1<<e.width()-1)>>(e>>8&63))
}

// alphabets holds each symbol's entry as it would be with a code of no bits.
type alphabets struct {
	litLen     [litLenSymbols]entry
	distance   [distanceSymbols]entry
	lengthCode [len(lengthCodeOrder)]entry
}

var (
	theAlphabets  alphabets
	alphabetsOnce sync.Once
)

func meanings() *alphabets {
	alphabetsOnce.Do(theAlphabets.fill)
	return &theAlphabets
}

func (a *alphabets) fill() {
	for symbol := range entry(endOfBlockSymbol) {
		a.litLen[symbol] = symbol<<16 | literal
	}
	a.litLen[endOfBlockSymbol] = special | endOfBlock
	fillRanges(a.litLen[endOfBlockSymbol+1:], 3, 4)
	a.litLen[285], a.litLen[286], a.litLen[287] = 258<<16, special, special
	fillRanges(a.distance[:], 1, 2)
	a.distance[30], a.distance[31] = special, special
	for symbol := range a.lengthCode {
		a.lengthCode[symbol] = entry(symbol) << 16
	}
}

// fillRanges gives symbols adjoining ranges from base up. After the first two
// groups of symbols, each group has one more extra bit than the last.
func fillRanges(symbols []entry, base entry, group int) {
	for i := range symbols {
		extra := entry(max(i/group-1, 0))
		symbols[i] = base<<16 | extra
		base += 1 << extra
	}
}

// buildTable fills table for the canonical Huffman code with the given lengths.
func buildTable(table []entry, primaryBits uint, lengths []uint8, meanings []entry) error {
	var counts [maxCodeBits + 1]int
	for _, length := range lengths {
		counts[length&maxCodeBits]++
	}
	var next [maxCodeBits + 1]int // where each length's symbols go in sorted
	var longest uint
	used, free := 0, 1
	for length := uint(1); length <= maxCodeBits; length++ {
		next[length] = used
		used += counts[length]
		free = 2*free - counts[length]
		if counts[length] > 0 {
			longest = length
		}
	}
	switch {
	case free < 0:
		return errors.New("more codes than their lengths allow")
	case free > 0 && longest > 1: // The format allows a lone one-bit code, or none.
		return errors.New("the lengths leave codes unassigned")
	}
	next[0] = used
	var sorted [litLenSymbols]entry
	for symbol, length := range lengths {
		length &= maxCodeBits
		sorted[next[length]] = meanings[symbol] + entry(length)*(1<<8+1)
		next[length]++
	}

	// Codes arrive first bit lowest, so a short code owns every index that ends
	// in it. Doubling the table at each length makes those copies in bulk.
	pending := sorted[:used]
	var code uint16 // the next code, first bit highest
	table[0] = special | 1
	for length := uint(1); length <= primaryBits; length++ {
		copy(table[1<<(length-1):1<<length], table)
		for _, e := range pending[:counts[length]] {
			table[bits.Reverse16(code)] = e
			code += 1 << (16 - length)
		}
		pending = pending[counts[length]:]
	}

	var subtable []entry
	end := 1 << primaryBits
	for _, e := range pending {
		length, index := uint(e>>8&maxCodeBits), int(bits.Reverse16(code))
		if index>>primaryBits == 0 { // the first code with this primary index
			table[index] = entry(end)<<16 | special | link | entry(primaryBits<<8|longest)
			subtable = table[end : end+1<<(longest-primaryBits)]
			end += len(subtable)
		}
		for i := index >> primaryBits; i < len(subtable); i += 1 << (length - primaryBits) {
			subtable[i] = e
		}
		code += 1 << (16 - length)
	}
	return nil
}
