package inflate

import (
	"errors"
	"fmt"
)

// symbols decodes the body of a compressed block. It leaves what it can to
// bulk, and itself takes the ends of the buffers, the end of the block and
// every error, a checked symbol at a time.
func (d *decoder) symbols() error {
	for {
		if d.in <= len(d.src)-srcMargin && d.out <= len(d.dst)-dstMargin {
			d.bulk()
		}
		d.refill()
		e, value := d.next(d.litLen[:], litLenBits)
		length := e.size()
		if e&lengthOnly != 0 {
			length = value
			e, value = d.next(d.distance[:], distanceBits)
		}
		switch {
		case d.overran():
			return ErrTruncated
		case e&endOfBlock != 0:
			return nil
		case e&invalid != 0 && length > 0:
			return errors.New("invalid distance code")
		case e&invalid != 0:
			return errors.New("invalid literal/length code")
		case e&literal == 0:
			if err := d.match(length, value); err != nil {
				return err
			}
		case d.out == len(d.dst):
			return errFull
		default:
			d.dst[d.out] = byte(value)
			d.out++
		}
	}
}

// next consumes one code with its extra bits.
func (d *decoder) next(table []entry, primaryBits uint) (e entry, value int) {
	e = table[d.bits&(1<<primaryBits-1)]
	if e&link != 0 {
		e = table[e.value(d.bits)]
	}
	value = e.value(d.bits)
	d.take(e.width())
	return e, value
}

// match copies length bytes from distance back, or as many as fit.
func (d *decoder) match(length, distance int) error {
	if distance > d.out {
		return fmt.Errorf("a match reaches %d bytes back, but only %d precede it", distance, d.out)
	}
	from, room := d.out-distance, len(d.dst)-d.out
	for end := d.out + min(length, room); d.out < end; {
		d.out += copy(d.dst[d.out:end], d.dst[from:d.out])
	}
	if length > room {
		return errFull
	}
	return nil
}
