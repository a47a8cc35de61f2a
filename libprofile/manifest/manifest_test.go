package manifest

import (
	"errors"
	"os"
	"testing"

	"github.com/artprof/artprof/libprofile/safebuf"
)

func TestParse(t *testing.T) {
	for _, name := range []string{"manifest-utf16.bin", "manifest-utf8.bin", "manifest.pb"} {
		data, err := os.ReadFile("../../conformance/testdata/check/" + name)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := Parse(data); got.Package != "tide.app.beta" || got.MinAPI != 31 || err != nil {
			t.Errorf("%s gives %+v, %v", name, got, err)
		}
		_, err = Parse(data[:len(data)-3])
		if _, placed := errors.AsType[*safebuf.FormatError](err); !placed {
			t.Errorf("%s, cut short, gives the error %v", name, err)
		}
	}
}

func TestSourceTextIsRefused(t *testing.T) {
	if m, err := Parse([]byte(`<manifest package="a.b"/>`)); err == nil {
		t.Errorf("got %+v", m)
	}
}
