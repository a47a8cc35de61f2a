package fuzz

import (
	"archive/zip"
	"bytes"
	"strings"
	"testing"

	"github.com/artprof/artprof/libprofile/r8map"
)

// FuzzPartitionedMapping checks that any METADATA is read or refused by name,
// and that without a header the entries mean what their joined text means.
func FuzzPartitionedMapping(f *testing.F) {
	f.Add("\xaa\xa8\x00\x01\x00\x032.2\x00\x00\x00\x03a;b\x00\x00\x00\x0c\x00\x01\x00\x00\x00\x00\x00\x04# c\n",
		"p.A -> a:\n    1:1:void f(p.B):2:2 -> a", "# {\"id\":\"partitionSourceFiles\"}\np.B -> b:\n")
	f.Fuzz(func(t *testing.T, metadata, first, second string) {
		read := func(metadata string) (*r8map.Mapping, error) {
			var buf bytes.Buffer
			w := zip.NewWriter(&buf)
			for _, entry := range [][2]string{{"a", first}, {"b", second}, {"METADATA", metadata}} {
				out, _ := w.CreateHeader(&zip.FileHeader{Name: entry[0]})
				out.Write([]byte(entry[1]))
			}
			w.Close()
			archive, err := zip.NewReader(bytes.NewReader(buf.Bytes()), int64(buf.Len()))
			if err != nil {
				t.Fatal(err)
			}
			return r8map.ReadPartitioned("m.prt", archive)
		}
		if _, err := read(metadata); err != nil && !strings.HasPrefix(err.Error(), "m.prt") {
			t.Fatalf("the error does not name the file: %v", err)
		}
		// A leading newline keeps a byte-order mark from counting, and R8's comment from being dropped.
		first, second = "\n"+first, "\n"+second
		got, err := read("")
		want, wantErr := r8map.Read("m.txt", strings.NewReader(first+second), 0)
		if (err == nil) != (wantErr == nil) || !sameClasses(got, want) {
			t.Fatalf("the entries differ from their text (errors: %v and %v)", err, wantErr)
		}
	})
}
