package inflate

import "encoding/binary"

// A cursor is the position in both buffers. It reads src as if endless zeros
// followed it, so that a run of reads needs one call of overran, not one each.
type cursor struct {
	dst, src []byte
	out      int    // bytes of dst written
	in       int    // bytes of src counted into bits; may pass len(src)
	bits     uint64 // upcoming bits, lowest first; above count, zeros or the bits that follow
	count    uint   // how many of bits are counted, at most 63
}

// refill tops the bit buffer up to at least 56 bits, which is more than the 48
// of the longest match.
func (c *cursor) refill() {
	if c.in+8 <= len(c.src) {
		c.bits |= binary.LittleEndian.Uint64(c.src[c.in:]) << (c.count & 63)
		c.in += int(63-c.count) >> 3
		c.count |= 56
		return
	}
	for ; c.count < 56; c.count += 8 {
		if c.in < len(c.src) {
			c.bits |= uint64(c.src[c.in]) << c.count
		}
		c.in++
	}
}

// take consumes n buffered bits and returns them.
func (c *cursor) take(n uint) int {
	v := c.bits & (1<<(n&63) - 1)
	c.bits >>= n & 63
	c.count -= n
	return int(v)
}

// offset returns the number of bytes of src that are wholly or partly consumed.
func (c *cursor) offset() int { return c.in - int(c.count>>3) }

// overran reports whether bits beyond the end of src were consumed.
func (c *cursor) overran() bool { return c.offset() > len(c.src) }

// seek empties the bit buffer and goes to a byte of src.
func (c *cursor) seek(offset int) { c.in, c.bits, c.count = offset, 0, 0 }
