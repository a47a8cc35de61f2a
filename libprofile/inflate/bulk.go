package inflate

import "encoding/binary"

// The room that one round of a bulk loop may touch in each buffer.
const (
	srcMargin = 16
	dstMargin = 320
)

// bulk decodes literals and matches while both buffers have room to spare. It
// stops before any symbol that is not a plain literal or a valid match.
func (d *decoder) bulk() {
	dst, src := d.dst, d.src
	out, in, bits, count := d.out, d.in, d.bits, d.count
	for in <= len(src)-srcMargin && out <= len(dst)-dstMargin {
		bits |= binary.LittleEndian.Uint64(src[in:in+8]) << (count & 63)
		in += int(63-count) >> 3
		count |= 56

		e := d.litLen[bits%(1<<litLenBits)]
		if e&literal != 0 {
			// One refill covers five literals from the primary table.
			for range 56 / litLenBits {
				dst[out] = byte(e.base())
				out++
				bits >>= e.width()
				count -= e.width()
				if e = d.litLen[bits%(1<<litLenBits)]; e&literal == 0 {
					break
				}
			}
			continue
		}
		if e&special != 0 {
			if e&link != 0 {
				e = d.litLen[e.value(bits)]
			}
			if e&special != 0 {
				break
			}
			if e&literal != 0 {
				dst[out] = byte(e.base())
				out++
				bits >>= e.width()
				count -= e.width()
				continue
			}
		}
		length, rest := e.value(bits), bits>>e.width()
		far := d.distance[rest%(1<<distanceBits)]
		if far&link != 0 {
			far = d.distance[far.value(rest)]
		}
		distance := far.value(rest)
		if far&special != 0 || distance > out {
			break
		}
		bits = rest >> far.width()
		count -= e.width() + far.width()

		from, end := out-distance, out+length
		if distance >= 16 {
			for ; out < end; out, from = out+16, from+16 {
				*(*[16]byte)(dst[out : out+16]) = [16]byte(dst[from : from+16])
			}
		} else {
			for ; out < end; out += out - from {
				copy(dst[out:end], dst[from:out])
			}
		}
		out = end
	}
	d.out, d.in, d.bits, d.count = out, in, bits, count
}
