package safebuf

import (
	"encoding/binary"
	"fmt"
	"math"
)

// Writer builds one section of a file. A value too large for its field is an
// error that [Writer.Finish] returns; it is never cut short silently.
type Writer struct {
	section string
	buf     []byte
	err     error
}

// NewWriter returns an empty Writer whose errors name section.
func NewWriter(section string) *Writer { return &Writer{section: section} }

// Len returns the number of bytes written.
func (w *Writer) Len() int { return len(w.buf) }

// Finish returns what was written, or the first failure as a [*FormatError].
func (w *Writer) Finish() ([]byte, error) {
	if w.err != nil {
		return nil, w.err
	}
	return w.buf, nil
}

// Failf rejects the field that is about to be written.
func (w *Writer) Failf(field, format string, args ...any) {
	if w.err == nil {
		w.err = &FormatError{Section: w.section, Offset: len(w.buf), Field: field, Err: fmt.Errorf(format, args...)}
	}
}

func (w *Writer) check(field string, v int, most uint64) {
	if uint64(v) > most {
		w.Failf(field, "%d is outside the field's range, 0 to %d", v, most)
	}
}

// Uint8 writes v in one byte.
func (w *Writer) Uint8(field string, v int) {
	w.check(field, v, math.MaxUint8)
	w.buf = append(w.buf, uint8(v))
}

// Uint16 writes v in two bytes.
func (w *Writer) Uint16(field string, v int) {
	w.check(field, v, math.MaxUint16)
	w.buf = binary.LittleEndian.AppendUint16(w.buf, uint16(v))
}

// Uint32 writes v in four bytes.
func (w *Writer) Uint32(field string, v int) {
	w.check(field, v, math.MaxUint32)
	w.Raw32(uint32(v))
}

// Raw32 writes four bytes that cannot be out of range, such as a checksum.
func (w *Writer) Raw32(v uint32) { w.buf = binary.LittleEndian.AppendUint32(w.buf, v) }

// Bytes writes b.
func (w *Writer) Bytes(b []byte) { w.buf = append(w.buf, b...) }

// String writes s without a length or a terminator.
func (w *Writer) String(s string) { w.buf = append(w.buf, s...) }

// Zeros writes n zero bytes and returns them, to be filled before the next write.
func (w *Writer) Zeros(n int) []byte {
	w.buf = append(w.buf, make([]byte, n)...)
	return w.buf[len(w.buf)-n:]
}

// Patch32 overwrites the four bytes at offset with v, for a size that is known
// only after what it measures has been written.
func (w *Writer) Patch32(field string, offset, v int) {
	w.check(field, v, math.MaxUint32)
	binary.LittleEndian.PutUint32(w.buf[offset:], uint32(v))
}
