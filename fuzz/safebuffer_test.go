package fuzz

import (
	"bytes"
	"encoding/binary"
	"errors"
	"testing"

	"github.com/artprof/artprof/libprofile/safebuf"
)

// FuzzSafeBuffer runs a program of reads over data beside a plain slice. Each
// read must give the slice's value, or fail exactly when the slice is too short;
// the failure must name its offset, and stick.
func FuzzSafeBuffer(f *testing.F) {
	f.Add([]byte{0, 1, 2, 3 + 5*2, 4}, []byte("\x01\x02\x03\x04\x05\x06\x07ab\x80\x01"))
	f.Add([]byte{2, 2, 0}, []byte("12345"))
	f.Add([]byte{4, 4}, []byte("\xff\xff\xff\xff\x0f\x80\x80\x80\x80\x80\x00"))
	f.Add([]byte{3 + 5*50}, []byte{})
	f.Fuzz(func(t *testing.T, program, data []byte) {
		r, left := safebuf.NewReader("section", data), data
		var failure error
		for _, op := range program {
			var size int
			var got, want uint32
			var padded [8]byte
			copy(padded[:], left)
			switch word := binary.LittleEndian.Uint32(padded[:]); op % 5 {
			case 0:
				size, got, want = 1, uint32(r.Uint8("field")), word&0xff
			case 1:
				size, got, want = 2, uint32(r.Uint16("field")), word&0xffff
			case 2:
				size, got, want = 4, r.Uint32("field"), word
			case 3:
				size = int(op / 5)
				if b := r.Bytes("field", size); r.Err() == nil && !bytes.Equal(b, left[:size]) {
					t.Fatalf("Bytes(%d) = %x, want %x", size, b, left[:size])
				}
			case 4:
				got = r.ULEB128("field")
				for more := true; more && size < 6; size++ {
					want |= uint32(padded[size]&0x7f) << (7 * size)
					more = padded[size] >= 0x80
				}
				if size > 5 {
					size = len(left) + 1 // too long is a failure, too
				}
			}

			offset := len(data) - len(left)
			switch {
			case failure == nil && size <= len(left):
				if left = left[size:]; r.Err() != nil || got != want || r.Len() != len(left) {
					t.Fatalf("op %d at %d = %#x, %v, with %d left; want %#x, with %d left", op, offset, got, r.Err(), r.Len(), want, len(left))
				}
				continue
			case failure == nil:
				failure = r.Err()
			}
			format, ok := errors.AsType[*safebuf.FormatError](r.Err())
			if !ok || r.Err() != failure || format.Offset != offset || got != 0 || r.More() {
				t.Fatalf("op %d after a failure at %d = %#x, %v", op, offset, got, r.Err())
			}
		}
	})
}
