package inflate

import "sync"

// An entry says what the upcoming bits mean.
//
//	byte 0     width: the bits to consume, which are a code and its extra bits
//	byte 1     the bits of the code alone
//	byte 2     size: the bytes of output, for a literal or a whole match
//	byte 3     kind: one of the flags below, or none for a distance or a whole match
//	bytes 4-7  base: what the extra bits are added to
//
// A whole match is the entry of its distance, with a size, and with the bits of
// its length counted as part of the code.
type entry uint64

const (
	codeShift = 8
	sizeShift = 16
	baseShift = 32
)

const (
	// The low byte of the base is the literal.
	literal entry = 1 << (24 + iota)
	// The value is a match's length, and its distance follows.
	lengthOnly
	// The value is an index in a subtable, whose entry replaces this one.
	link
	endOfBlock
	invalid

	// An entry with none of these stands for output all by itself.
	incomplete = lengthOnly | link | endOfBlock | invalid
)

// literalBase is added to each literal. The bulk loops read ahead of knowing an
// entry's kind, as if its value were a distance, and such a read is slow if it
// meets bytes that have only just been written.
const literalBase = 256

func (e entry) width() uint    { return uint(e & 63) }
func (e entry) codeBits() uint { return uint(e >> codeShift & 63) }
func (e entry) size() int      { return int(uint8(e >> sizeShift)) }
func (e entry) base() int      { return int(e >> baseShift) }

// value returns the base plus the extra bits, given the bits that start with
// the entry's code.
func (e entry) value(upcoming uint64) int {
	return e.base() + int(upcoming&(1<<e.width()-1)>>e.codeBits())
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
		a.litLen[symbol] = (literalBase+symbol)<<baseShift | 1<<sizeShift | literal
	}
	a.litLen[endOfBlockSymbol] = endOfBlock
	fillRanges(a.litLen[endOfBlockSymbol+1:], lengthOnly, 3, 4)
	a.litLen[285], a.litLen[286], a.litLen[287] = maxMatch<<baseShift|lengthOnly, invalid, invalid
	fillRanges(a.distance[:], 0, 1, 2)
	a.distance[30], a.distance[31] = invalid, invalid
	for symbol := range a.lengthCode {
		a.lengthCode[symbol] = entry(symbol) << baseShift
	}
}

// fillRanges gives symbols adjoining ranges from base up. After the first two
// groups of symbols, each group has one more extra bit than the last.
func fillRanges(symbols []entry, kind, base entry, group int) {
	for i := range symbols {
		extra := entry(max(i/group-1, 0))
		symbols[i] = base<<baseShift | kind | extra
		base += 1 << extra
	}
}
