package inflate

import (
	"errors"
	"fmt"
)

// A decoder holds the tables of the current block. It is large, and so reused.
type decoder struct {
	cursor   // first, where the assembly expects it
	litLen   [litLenTableSize]entry
	distance [distanceTableSize]entry
	fixed    bool // the tables hold the fixed codes
}

// blocks decodes up to the end of the final block. The caller must check
// overran before it trusts the result, error or not.
func (d *decoder) blocks() error {
	for final := false; !final; {
		d.refill()
		final = d.take(1) == 1
		var err error
		switch d.take(2) {
		case 0:
			err = d.storedBlock()
		case 1:
			err = d.fixedBlock()
		case 2:
			err = d.dynamicBlock()
		default:
			err = errors.New("reserved block type 3")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) storedBlock() error {
	d.take(d.count % 8)
	size, complement := d.take(16), d.take(16)
	if d.overran() {
		return ErrTruncated
	}
	if size^complement != 0xffff {
		return fmt.Errorf("stored block's length %#04x does not match its complement %#04x", size, complement)
	}
	start, room := d.offset(), len(d.dst)-d.out
	d.out += copy(d.dst[d.out:], d.src[start:min(start+size, len(d.src))])
	d.seek(start + min(size, room))
	if size > room {
		return errFull
	}
	return nil
}

func (d *decoder) fixedBlock() error {
	// An empty fixed block is ten bits long, so a stream of them must not cost
	// a pair of tables each.
	if !d.fixed {
		var lengths [litLenSymbols + distanceSymbols]uint8
		for symbol := range lengths {
			switch {
			case symbol >= litLenSymbols:
				lengths[symbol] = 5
			case symbol < 144 || symbol >= 280:
				lengths[symbol] = 8
			case symbol < 256:
				lengths[symbol] = 9
			default:
				lengths[symbol] = 7
			}
		}
		if err := d.setCodes(lengths[:litLenSymbols], lengths[litLenSymbols:]); err != nil {
			return err
		}
		d.fixed = true
	}
	return d.symbols()
}

// lengthCodeOrder is the order in which a header lists the code that its other
// code lengths are written in.
var lengthCodeOrder = [...]uint8{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}

func (d *decoder) dynamicBlock() error {
	litLens, distances, lengthCodes := 257+d.take(5), 1+d.take(5), 4+d.take(4)
	if litLens > usedLitLenSymbols || distances > usedDistanceSymbols {
		return fmt.Errorf("block has %d literal/length and %d distance codes, but at most %d and %d exist",
			litLens, distances, usedLitLenSymbols, usedDistanceSymbols)
	}
	var lengthCode [len(lengthCodeOrder)]uint8
	for _, symbol := range lengthCodeOrder[:lengthCodes] {
		d.refill()
		lengthCode[symbol] = uint8(d.take(3))
	}
	var lengths [litLenSymbols + distanceSymbols]uint8
	if err := d.readLengths(lengths[:litLens+distances], lengthCode[:]); err != nil {
		return err
	}
	if lengths[endOfBlockSymbol] == 0 {
		return errors.New("block has no end-of-block code")
	}
	if err := d.setCodes(lengths[:litLens], lengths[litLens:litLens+distances]); err != nil {
		return err
	}
	return d.symbols()
}

// readLengths fills lengths from their run-length form, which is written in the
// code that lengthCode describes.
func (d *decoder) readLengths(lengths, lengthCode []uint8) error {
	var table [1 << lengthCodeBits]entry
	if err := buildTable(table[:], lengthCodeBits, lengthCode, meanings().lengthCode[:]); err != nil {
		return fmt.Errorf("code-length code: %w", err)
	}
	for i := 0; i < len(lengths); {
		if d.count < 2*lengthCodeBits {
			d.refill()
		}
		e := table[d.bits%(1<<lengthCodeBits)]
		d.take(e.width())
		var length uint8
		var run int
		switch symbol := e.base(); {
		case e&invalid != 0:
			return errors.New("invalid code-length code")
		case symbol < 16:
			lengths[i] = uint8(symbol)
			i++
			continue
		case symbol == 17:
			run = 3 + d.take(3)
		case symbol == 18:
			run = 11 + d.take(7)
		case i == 0:
			return errors.New("the first code length repeats an earlier one")
		default:
			length, run = lengths[i-1], 3+d.take(2)
		}
		if run > len(lengths)-i {
			return errors.New("a run of code lengths passes the last code")
		}
		for ; run > 0; run-- {
			lengths[i] = length
			i++
		}
	}
	return nil
}

// worthFusing is the least output that repays the time of fuseMatches.
const worthFusing = 4096

func (d *decoder) setCodes(litLen, distance []uint8) error {
	d.fixed = false
	m := meanings()
	if err := buildTable(d.litLen[:], litLenBits, litLen, m.litLen[:]); err != nil {
		return fmt.Errorf("literal/length code: %w", err)
	}
	if err := buildTable(d.distance[:], distanceBits, distance, m.distance[:]); err != nil {
		return fmt.Errorf("distance code: %w", err)
	}
	if len(d.dst)-d.out >= worthFusing {
		d.fuseMatches()
	}
	return nil
}
