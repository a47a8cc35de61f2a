// Package inflate decompresses DEFLATE (RFC 1951) and zlib (RFC 1950) streams
// whose size is known beforehand, as it is for zip entries and profile bodies.
//
// With both buffers whole in memory there is no window to maintain and no state
// to suspend, which is where streaming decoders spend much of their time. Every
// function is safe for concurrent use and produces no garbage on success. dst
// and src must not overlap, and after an error dst holds nothing of use.
package inflate

import (
	"encoding/binary"
	"errors"
	"fmt"
	"sync"
)

// MaxRatio is the most bytes that one byte of a stream can inflate to: a match
// of 258 bytes in every two bits. Callers use it to refuse a claimed size before
// they allocate it.
const MaxRatio = 1032

// ErrTruncated is the cause of an error when src ends before the stream does.
var ErrTruncated = errors.New("truncated")

// errFull stops decoding at the first byte that dst has no room for.
var errFull = errors.New("output is full")

// Raw decompresses the DEFLATE stream at the start of src, which must fill dst
// exactly. Bytes after the final block are ignored.
func Raw(dst, src []byte) error {
	_, err := inflate(dst, src, 0, false)
	return err
}

// Prefix fills dst from the start of the DEFLATE stream in src and stops. The
// rest of the stream is not checked, and may be missing from src. If src ends
// before dst is full, the error wraps [ErrTruncated].
func Prefix(dst, src []byte) error {
	_, err := inflate(dst, src, 0, true)
	return err
}

// Zlib decompresses a zlib stream, which must use all of src, fill dst exactly
// and match its Adler-32 checksum.
func Zlib(dst, src []byte) error {
	const headerSize, checksumSize = 2, 4
	if len(src) < headerSize {
		return errorAt(len(src), ErrTruncated)
	}
	switch header := binary.BigEndian.Uint16(src); {
	case header%31 != 0 || src[0]&0x0f != 8 || src[0]>>4 > 7:
		return errorAt(0, fmt.Errorf("%#04x is not a zlib header", header))
	case header&0x20 != 0:
		return errorAt(1, errors.New("needs a preset dictionary"))
	}
	end, err := inflate(dst, src, headerSize, false)
	if err != nil {
		return err
	}
	if len(src)-end < checksumSize {
		return errorAt(len(src), ErrTruncated)
	}
	if got, want := checksum(dst), binary.BigEndian.Uint32(src[end:]); got != want {
		return errorAt(end, fmt.Errorf("the data has Adler-32 %#08x, not the recorded %#08x", got, want))
	}
	if end += checksumSize; end < len(src) {
		return errorAt(end, fmt.Errorf("%d bytes follow the end of the stream", len(src)-end))
	}
	return nil
}

func errorAt(offset int, cause error) error {
	return fmt.Errorf("compressed data, offset %#x: %w", offset, cause)
}

var decoders = sync.Pool{New: func() any { return new(decoder) }}

// inflate decodes the stream that begins at src[start] and returns the offset
// of the byte after it. With prefix set, the stream may be longer than dst.
func inflate(dst, src []byte, start int, prefix bool) (end int, err error) {
	d := decoders.Get().(*decoder)
	d.cursor, d.fixed = cursor{dst: dst, src: src, in: start}, false
	err = d.blocks()
	end, out, overran := d.offset(), d.out, d.overran()
	d.cursor = cursor{} // The pool must not keep the caller's buffers alive.
	decoders.Put(d)

	switch {
	case prefix && out == len(dst):
		return end, nil
	case overran:
		// Whatever else went wrong was read from the zeros that pad src.
		return 0, errorAt(len(src), ErrTruncated)
	case err == errFull:
		return 0, errorAt(end, fmt.Errorf("holds more than the expected %d bytes", len(dst)))
	case err != nil:
		return 0, errorAt(end, err)
	case out < len(dst):
		return 0, errorAt(end, fmt.Errorf("holds %d bytes, not the expected %d", out, len(dst)))
	}
	return end, nil
}
