package deflate

import (
	"encoding/binary"
	"slices"
)

// A bitWriter appends bits to buf, lowest first.
type bitWriter struct {
	buf     []byte
	pending uint64
	count   uint // bits in pending; under 8 between calls
}

// reserve makes room for n more bits, and for the whole word that put stores.
func (w *bitWriter) reserve(n int) {
	w.buf = slices.Grow(w.buf, n/8+16)
}

// put writes the n bits of value, at most 56, into reserved room.
func (w *bitWriter) put(value uint64, n uint) {
	w.pending |= value << (w.count & 63)
	w.count += n
	end := len(w.buf)
	binary.LittleEndian.PutUint64(w.buf[end:end+8], w.pending)
	w.buf = w.buf[:end+int(w.count/8)]
	w.pending >>= w.count & 56
	w.count %= 8
}

// align pads with zeros to a whole byte.
func (w *bitWriter) align() { w.put(0, -w.count%8) }
