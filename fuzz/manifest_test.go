package fuzz

import (
	"errors"
	"os"
	"testing"

	"github.com/artprof/artprof/libprofile/manifest"
	"github.com/artprof/artprof/libprofile/safebuf"
)

// FuzzManifest checks that an error comes alone and points into the file, and
// that nothing larger than the file comes out of it.
func FuzzManifest(f *testing.F) {
	for _, name := range []string{"manifest-utf16.bin", "manifest-utf8.bin", "manifest.pb"} {
		data, err := os.ReadFile("../conformance/testdata/check/" + name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		_, err := manifest.ParseDMConfig(data)
		if place, ok := errors.AsType[*safebuf.FormatError](err); err != nil && (!ok || place.Offset > len(data)) {
			t.Fatalf("as a config.pb, it gives the error %v", err)
		}
		m, err := manifest.Parse(data)
		if place, ok := errors.AsType[*safebuf.FormatError](err); err != nil && (!ok || place.Offset > len(data) || m != manifest.Manifest{}) {
			t.Fatalf("got %+v with the error %v", m, err)
		}
		if len(m.Package) > 2*len(data) || m.MinAPI < 0 {
			t.Fatalf("got %+v from %d bytes", m, len(data))
		}
	})
}
