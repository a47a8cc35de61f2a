package fuzz

import (
	"bytes"
	"compress/zlib"
	"io"
	"testing"

	"github.com/artprof/artprof/internal/deflate"
	"github.com/artprof/artprof/internal/inflate"
	"github.com/artprof/artprof/internal/testbytes"
)

// FuzzDeflate checks that both decoders get the input back, and that the stream
// owes nothing to earlier calls. Repeats take small inputs past a window.
func FuzzDeflate(f *testing.F) {
	for i, shape := range testbytes.Shapes {
		f.Add(shape.Generate(1, 600), uint8(i*i*i))
	}
	f.Fuzz(func(t *testing.T, piece []byte, repeats uint8) {
		data := bytes.Repeat(piece, 1+int(repeats))
		stream := deflate.Zlib(nil, data)

		r, err := zlib.NewReader(bytes.NewReader(stream))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := io.ReadAll(r); err != nil || !bytes.Equal(got, data) {
			t.Fatalf("compress/zlib does not get the input back (error: %v)", err)
		}
		if got, err := inflateBothWays(t, inflate.Zlib, stream, len(data)); err != nil || !bytes.Equal(got, data) {
			t.Fatalf("inflate does not get the input back (error: %v)", err)
		}

		deflate.Zlib(nil, stream)
		if !bytes.Equal(deflate.Zlib(nil, data), stream) {
			t.Fatal("a second call gives another stream")
		}
	})
}
