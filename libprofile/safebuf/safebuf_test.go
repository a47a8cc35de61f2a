package safebuf_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/artprof/artprof/libprofile/safebuf"
)

func ExampleReader() {
	r := safebuf.NewReader("methods section", []byte{7, 0, 1})
	method, pc := r.Uint16("method index"), r.Uint16("dex pc")
	fmt.Println(method, pc, r.Err())
	// Output: 7 0 methods section, offset 0x2: dex pc: truncated
}

func ExampleWriter() {
	w := safebuf.NewWriter("header")
	w.Uint16("key size", 8)
	w.Uint8("dex count", 256)
	_, err := w.Finish()
	fmt.Println(err)
	// Output: header, offset 0x2: dex count: 256 is outside the field's range, 0 to 255
}

func TestReaderErrors(t *testing.T) {
	for want, read := range map[string]func(r *safebuf.Reader){
		"s, offset 0x0: n: truncated: 4294967295 items do not fit in the 2 bytes left": func(r *safebuf.Reader) {
			r.Count("n", r.Uint32("n"), 8)
		},
		"s, offset 0x2: f: truncated": func(r *safebuf.Reader) {
			r.Within("part", 3, func() { r.Uint16("f"); r.Uint16("f") })
		},
		"s, offset 0x2: part: followed by 1 unexpected bytes": func(r *safebuf.Reader) {
			r.Within("part", 3, func() { r.Uint16("f") })
		},
		"s, offset 0x0: part: truncated":                               func(r *safebuf.Reader) { r.Within("part", 7, func() { t.Error("called") }) },
		"s, offset 0x0: o: truncated: offset 0x7 is past the end, 0x6": func(r *safebuf.Reader) { r.Seek("o", 7) },
		"s, offset 0x0: f: truncated":                                  func(r *safebuf.Reader) { r.Bytes("f", -1) },
		"s, offset 0x1: g: is odd": func(r *safebuf.Reader) {
			r.Uint8("f")
			r.Uint8("g")
			r.Failf("g", "is odd")
			r.Seek("o", 0)
			r.Uint32("later")
		},
	} {
		r := safebuf.NewReader("s", []byte{0xff, 0xff, 0xff, 0xff, 1, 2})
		if read(r); fmt.Sprint(r.Err()) != want || r.More() {
			t.Errorf("got %v (more: %v), want %s", r.Err(), r.More(), want)
		}
	}
}

func TestSLEB128(t *testing.T) {
	r := safebuf.NewReader("s", []byte("\x7f\x3f\x80\x7f\x80\x80\x80\x80\x78\x80"))
	for _, want := range []int32{-1, 63, -128, -1 << 31, 0} {
		if got := r.SLEB128("n"); got != want {
			t.Errorf("got %d, want %d", got, want)
		}
	}
	if !errors.Is(r.Err(), safebuf.ErrTruncated) {
		t.Errorf("got %v after an unfinished number", r.Err())
	}
}
