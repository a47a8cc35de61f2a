// Package piped holds a stream of unknown length in memory. It never moves what
// it has read, so a stream past its limit costs no more than the limit.
package piped

import (
	"errors"
	"io"
	"strings"
)

const chunkSize = 1 << 20

// ErrTooLong is returned for a stream that goes on past its limit.
var ErrTooLong = errors.New("longer than the limit")

// Data is all of a stream. It is safe for concurrent use.
type Data struct {
	chunks [][]byte // all but the last are full
	size   int64
}

// Read reads r to its end, which must come within limit bytes.
func Read(r io.Reader, limit int64) (*Data, error) {
	d := new(Data)
	for {
		chunk := make([]byte, 0, chunkSize)
		var err error
		// Not io.ReadFull, which would hide r's own io.ErrUnexpectedEOF.
		for n := 0; len(chunk) < chunkSize && err == nil; chunk = chunk[:len(chunk)+n] {
			n, err = r.Read(chunk[len(chunk):chunkSize])
		}
		d.chunks, d.size = append(d.chunks, chunk), d.size+int64(len(chunk))
		switch {
		case d.size > limit:
			return nil, ErrTooLong
		case err == io.EOF:
			return d, nil
		case err != nil:
			return nil, err
		}
	}
}

// Size returns the number of bytes.
func (d *Data) Size() int64 { return d.size }

// ReadAt implements [io.ReaderAt].
func (d *Data) ReadAt(p []byte, offset int64) (n int, err error) {
	if offset < 0 {
		return 0, errors.New("negative offset")
	}
	for n < len(p) {
		at := offset + int64(n)
		if at >= d.size {
			return n, io.EOF
		}
		n += copy(p[n:], d.chunks[at/chunkSize][at%chunkSize:])
	}
	return n, nil
}

// String returns a copy of the bytes.
func (d *Data) String() string {
	var text strings.Builder
	text.Grow(int(d.size))
	for _, chunk := range d.chunks {
		text.Write(chunk)
	}
	return text.String()
}
