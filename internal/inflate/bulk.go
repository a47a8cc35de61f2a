package inflate

import "encoding/binary"

const (
	// stride is how many bytes a bulk loop copies at once. What it writes past
	// the end of a match, later output overwrites.
	stride = 16

	// The room that one round of a bulk loop may touch in each buffer: two
	// refills, and a whole match followed by the longest one and its overshoot.
	srcMargin = 2 * 8
	dstMargin = stride + maxMatch + 2*stride
)

// bulkPortable decodes literals and whole matches while both buffers have their
// margins left. It stops before any other entry, and before any error.
//
// Whether a literal or a match comes next is close to a coin toss, and a wrong
// guess costs the processor more than either. So both take the same steps.
func (d *decoder) bulkPortable() {
	dst := d.dst[:len(d.dst):len(d.dst)]
	d.refill()
	out, bits, count := d.out, d.bits, d.count
	for out <= len(dst)-dstMargin {
		e := d.litLen[bits%(1<<litLenBits)]
		from := out - e.value(bits)
		if e&incomplete != 0 || from < 0 || d.in > len(d.src)-srcMargin {
			break
		}
		bits >>= e.width()
		count -= e.width()
		bits |= binary.LittleEndian.Uint64(d.src[d.in:d.in+8]) << (count & 63)
		d.in += int(63-count) >> 3
		count |= 56

		source, target := (*[stride]byte)(dst[from:from+stride]), (*[stride]byte)(dst[out:out+stride])
		low, high := binary.LittleEndian.Uint64(source[:]), binary.LittleEndian.Uint64(source[8:])
		if base := uint64(e.base()); e&literal != 0 {
			low = base // compiles to a conditional move
		}
		binary.LittleEndian.PutUint64(target[:], low)
		binary.LittleEndian.PutUint64(target[8:], high)
		out += e.size()
	}
	d.out, d.bits, d.count = out, bits, count
}
