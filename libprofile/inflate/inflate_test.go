package inflate

import (
	"bytes"
	"compress/zlib"
	"os"
	"testing"
)

func TestRoundTrip(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(self)
	if err != nil {
		t.Fatal(err)
	}
	for _, size := range []int{0, 1, 100, 5000, 2000000} {
		for _, level := range []int{-2, 0, 1, 6} {
			var packed bytes.Buffer
			w, _ := zlib.NewWriterLevel(&packed, level)
			w.Write(data[:size])
			w.Close()
			got := make([]byte, size)
			if err := Zlib(got, packed.Bytes()); err != nil || !bytes.Equal(got, data[:size]) {
				t.Errorf("size %d, level %d: error %v", size, level, err)
			}
			got = make([]byte, size/2)
			if err := Prefix(got, packed.Bytes()[2:]); err != nil || !bytes.Equal(got, data[:size/2]) {
				t.Errorf("prefix of size %d, level %d: error %v", size, level, err)
			}
		}
	}
}
