package inflate

import (
	"errors"
	"math/bits"
)

const (
	maxCodeBits      = 15
	maxMatch         = 258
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
		sorted[next[length]] = meanings[symbol] + entry(length)<<codeShift + entry(length)
		next[length]++
	}

	// Codes arrive first bit lowest, so a short code owns every index that ends
	// in it. Doubling the table at each length makes those copies in bulk.
	pending := sorted[:used]
	var code uint16 // the next code, first bit highest
	table[0] = invalid | 1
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
		length, index := e.codeBits(), int(bits.Reverse16(code))
		if index>>primaryBits == 0 { // the first code with this primary index
			table[index] = entry(end)<<baseShift | link | entry(primaryBits<<codeShift|longest)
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

// fuseMatches finds the indexes of the primary literal/length table that hold
// a length and also the code of its distance, and makes each the entry of that
// whole match. Most matches then take one lookup and one copy, like a literal.
func (d *decoder) fuseMatches() {
	for first, e := range d.litLen[:1<<(litLenBits-2)] {
		width := e.width()
		if uint(first)>>width != 0 || e&lengthOnly == 0 {
			continue // Each length is handled at the lowest index that has it.
		}
		length := e.value(uint64(first))
		if length > stride || width >= litLenBits {
			continue
		}
		head := entry(length)<<sizeShift | entry(width)<<codeShift | entry(width)
		for rest := range uint(1) << (litLenBits - width) {
			index := (uint(first) | rest<<width) % (1 << litLenBits)
			far := d.distance[rest%(1<<distanceBits)]
			// One copy cannot make a match that overlaps itself.
			if far&(link|invalid) == 0 && width+far.codeBits() <= litLenBits && far.base() >= length {
				d.litLen[index] = head + far
			}
		}
	}
}
