// Package deflate writes the same bytes as stock zlib at level 1.
//
// ART and Java's Deflater both compress profiles with zlib, and a reproducible
// build compares files, not their contents. So every choice that the format
// leaves open (which matches to take, where blocks end, how ties between code
// lengths fall) is made here as zlib 1.2.13 makes it with its default window
// and memory level. The output depends on nothing but the input.
package deflate

import (
	"encoding/binary"
	"hash/adler32"
	"sync"
)

// An encoder holds the scratch memory of one call.
type encoder struct {
	matcher
	block
}

var encoders = sync.Pool{New: func() any { return new(encoder) }}

// Zlib appends the zlib stream (RFC 1950) of src to dst and returns the result.
// It is safe for concurrent use. Like [append], it may write to the spare
// capacity of dst, which must not overlap src.
func Zlib(dst, src []byte) []byte {
	e := encoders.Get().(*encoder)
	defer encoders.Put(e)
	e.matcher.reset()

	w := bitWriter{buf: append(dst, 0x78, 0x01)} // a 32 KiB window, fastest level
	for start, final := 0, false; !final; {
		e.block.reset()
		end := e.parse(&e.block, src, start)
		// A full block is never the last, even if the input ends with it.
		final = e.size < blockTokens
		e.write(&w, src[start:end], final)
		start = end
	}
	w.align()
	return binary.BigEndian.AppendUint32(w.buf, adler32.Checksum(src))
}
