package trace

import (
	"bytes"
	"errors"
	"fmt"
	"io"
)

// inputSize holds the longest thing that has a 16-bit length, with room to spare.
const inputSize = 128 << 10

// input is a window on a stream. Unlike a bufio.Reader it lets the loops over
// records work on the buffered bytes in place.
type input struct {
	r        io.Reader
	buf      []byte
	pos, end int
	base     int64 // the offset of buf[0] in the stream
	err      error // why the stream has ended
}

func (in *input) offset() int64 { return in.base + int64(in.pos) }

// peek returns the buffered bytes: at least n unless the stream ends sooner.
func (in *input) peek(n int) []byte {
	if in.end-in.pos < n {
		in.fill(n)
	}
	return in.buf[in.pos:in.end]
}

func (in *input) fill(n int) {
	in.base += int64(in.pos)
	in.pos, in.end = 0, copy(in.buf, in.buf[in.pos:in.end])
	for in.end < n && in.err == nil {
		var got int
		got, in.err = in.r.Read(in.buf[in.end:])
		in.end += got
	}
}

// take consumes n bytes, which stay valid until the next call.
func (in *input) take(n int, what string) ([]byte, error) {
	b := in.peek(n)
	if len(b) < n {
		return nil, in.cutShort(what)
	}
	in.pos += n
	return b[:n], nil
}

// line consumes a line and returns it without its line feed.
func (in *input) line(what string) (string, error) {
	for want := 1; want <= inputSize; {
		b := in.peek(want)
		if i := bytes.IndexByte(b, '\n'); i >= 0 {
			in.pos += i + 1
			return string(b[:i]), nil
		}
		if len(b) < want {
			return "", in.cutShort(what)
		}
		want = len(b) + 1
	}
	return "", in.damaged("a line of %s is longer than %d bytes", what, inputSize)
}

// ioError returns the failure that ended the stream, unless that was its end or
// the end of a truncated gzip file.
func (in *input) ioError() error {
	if in.err == io.EOF || errors.Is(in.err, io.ErrUnexpectedEOF) {
		return nil
	}
	return in.err
}

// FormatError is damage at an offset of the file, after any decompression.
type FormatError struct {
	Offset int64
	Cause  string
}

func (e *FormatError) Error() string { return fmt.Sprintf("offset %#x: %s", e.Offset, e.Cause) }

func (in *input) damaged(format string, args ...any) error {
	return &FormatError{in.offset(), fmt.Sprintf(format, args...)}
}

func (in *input) cutShort(what string) error { return in.damaged("the file ends inside %s", what) }
