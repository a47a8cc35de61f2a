package fuzz

import (
	"archive/zip"
	"errors"
	"io/fs"
	"reflect"
	"testing"

	"github.com/artprof/artprof/internal/classfile"
	"github.com/artprof/artprof/libprofile/safebuf"
)

// FuzzClassFile checks that an error points into the file, and that cutting a
// class file short never changes the names read from it.
func FuzzClassFile(f *testing.F) {
	jar, err := zip.OpenReader("../conformance/obfuscated/original.jar")
	if err != nil {
		f.Fatal(err)
	}
	defer jar.Close()
	for _, entry := range jar.File {
		data, err := fs.ReadFile(jar, entry.Name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data, uint16(len(data)*3/4))
	}
	f.Fuzz(func(t *testing.T, data []byte, cut uint16) {
		class, err := classfile.Parse(data)
		if err != nil {
			if place, ok := errors.AsType[*safebuf.FormatError](err); !ok || place.Offset < 0 || place.Offset > len(data) {
				t.Fatalf("the error has no place in the file: %v", err)
			}
			return
		}
		short, err := classfile.Parse(data[:min(int(cut), len(data))])
		if err == nil && !reflect.DeepEqual(short, class) {
			t.Fatalf("the first %d bytes give %v, and all give %v", cut, short, class)
		}
	})
}
