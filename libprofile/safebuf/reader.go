// Package safebuf reads and writes little-endian binary data with every access
// checked. The first failure sticks, so callers test for it once per record
// and not once per field.
package safebuf

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// ErrTruncated is the cause when data ends inside a field.
var ErrTruncated = errors.New("truncated")

// FormatError says where data breaks its format, and how.
type FormatError struct {
	Section string // the part of the file that Offset counts from
	Offset  int
	Field   string
	Err     error
}

func (e *FormatError) Error() string {
	return fmt.Sprintf("%s, offset %#x: %s: %v", e.Section, e.Offset, e.Field, e.Err)
}

func (e *FormatError) Unwrap() error { return e.Err }

// Reader is a cursor over one section of a file. After a failure every read
// returns zero and More is false.
type Reader struct {
	section string
	buf     []byte
	off     int
	last    int // where the latest field began
	err     error
}

// NewReader returns a Reader over buf, whose errors name section.
func NewReader(section string, buf []byte) *Reader {
	return &Reader{section: section, buf: buf}
}

// Err returns the first failure, a [*FormatError], or nil.
func (r *Reader) Err() error { return r.err }

// Offset returns the position of the next byte.
func (r *Reader) Offset() int { return r.off }

// Len returns the number of unread bytes.
func (r *Reader) Len() int { return len(r.buf) - r.off }

// More reports whether there are unread bytes and no failure.
func (r *Reader) More() bool { return r.off < len(r.buf) }

// Failf rejects the value of the field that was read last.
func (r *Reader) Failf(field, format string, args ...any) {
	r.FailAt(r.last, field, fmt.Errorf(format, args...))
}

// FailAt rejects the field at offset, unless there is a failure already.
func (r *Reader) FailAt(offset int, field string, cause error) {
	if r.err == nil {
		r.err = &FormatError{Section: r.section, Offset: offset, Field: field, Err: cause}
	}
	// With nothing left to read, the hot paths need no test of r.err.
	r.buf = r.buf[:r.off]
}

// Bytes returns the next n bytes without copying them, or nil on failure.
func (r *Reader) Bytes(field string, n int) []byte {
	if n < 0 || n > len(r.buf)-r.off {
		r.FailAt(r.off, field, ErrTruncated)
		return nil
	}
	r.last = r.off
	r.off += n
	return r.buf[r.last:r.off:r.off]
}

// Uint8 reads one byte.
func (r *Reader) Uint8(field string) uint8 {
	if b := r.Bytes(field, 1); b != nil {
		return b[0]
	}
	return 0
}

// Uint16 reads two bytes.
func (r *Reader) Uint16(field string) uint16 {
	if b := r.Bytes(field, 2); b != nil {
		return binary.LittleEndian.Uint16(b)
	}
	return 0
}

// Uint32 reads four bytes.
func (r *Reader) Uint32(field string) uint32 {
	if b := r.Bytes(field, 4); b != nil {
		return binary.LittleEndian.Uint32(b)
	}
	return 0
}

// ULEB128 reads an unsigned number of one to five bytes, as DEX files have them.
func (r *Reader) ULEB128(field string) uint32 {
	v, n := binary.Uvarint(r.buf[r.off:min(r.off+5, len(r.buf))])
	switch {
	case n > 0:
		r.Bytes(field, n)
	case r.Len() < 5:
		r.FailAt(r.off, field, ErrTruncated)
	default:
		r.FailAt(r.off, field, errors.New("LEB128 number longer than five bytes"))
	}
	return uint32(v)
}

// SLEB128 reads the signed counterpart of [Reader.ULEB128].
func (r *Reader) SLEB128(field string) int32 {
	start := r.off
	v := r.ULEB128(field)
	unused := max(32-7*(r.off-start), 0)
	return int32(v) << unused >> unused
}

// Peek returns the unread bytes without consuming them.
func (r *Reader) Peek() []byte { return r.buf[r.off:] }

// Count returns n if n items of at least itemSize bytes fit in the unread data.
// Otherwise it fails and returns 0, so the result can size an allocation.
func (r *Reader) Count(field string, n uint32, itemSize int) int {
	if uint64(n)*uint64(itemSize) > uint64(r.Len()) {
		r.Failf(field, "%w: %d items do not fit in the %d bytes left", ErrTruncated, n, r.Len())
		return 0
	}
	return int(n)
}

// Seek moves to an offset that was read from field.
func (r *Reader) Seek(field string, offset uint32) {
	switch {
	case r.err != nil:
	case uint64(offset) > uint64(len(r.buf)):
		r.Failf(field, "%w: offset %#x is past the end, %#x", ErrTruncated, offset, len(r.buf))
	default:
		r.off, r.last = int(offset), int(offset)
	}
}

// Within calls read with r confined to the next n bytes, and fails if read
// leaves any of them.
func (r *Reader) Within(field string, n uint32, read func()) {
	if uint64(n) > uint64(r.Len()) {
		r.FailAt(r.off, field, ErrTruncated)
		return
	}
	whole := r.buf
	r.buf = r.buf[:r.off+int(n)]
	read()
	if r.End(field) == nil {
		r.buf = whole
	}
}

// End fails if any bytes follow field, and returns [Reader.Err].
func (r *Reader) End(field string) error {
	if r.More() {
		r.FailAt(r.off, field, fmt.Errorf("followed by %d unexpected bytes", r.Len()))
	}
	return r.err
}
