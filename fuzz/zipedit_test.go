package fuzz

import (
	"archive/zip"
	"bytes"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/artprof/artprof/libprofile/zipedit"
)

type zipEntry struct {
	Name    string
	Content []byte
}

// zipEntries is an archive as archive/zip reads it, or nil if it cannot.
func zipEntries(data []byte) (entries []zipEntry) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil
	}
	for _, f := range archive.File {
		r, err := f.OpenRaw()
		if err != nil {
			return nil
		}
		content, err := io.ReadAll(r)
		if err != nil {
			return nil
		}
		entries = append(entries, zipEntry{f.Name, content})
	}
	return entries
}

// FuzzZipEdit checks that archive/zip finds in the result what it found in the
// input, but for the edit, that the same edit again changes nothing, and that a narrow
// view lists the entries that it should.
func FuzzZipEdit(f *testing.F) {
	data, err := os.ReadFile("../conformance/obfuscated/app.apk")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(data, "classes.dex")
	var small bytes.Buffer
	w := zip.NewWriter(&small)
	for _, name := range []string{"a", "b", "c"} {
		if _, err := w.CreateHeader(&zip.FileHeader{Name: name}); err != nil {
			f.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		f.Fatal(err)
	}
	f.Add(small.Bytes(), "new")
	f.Fuzz(func(t *testing.T, data []byte, name string) {
		put := zipEntry{name, []byte("content")}
		rewrite := func(in []byte) ([]byte, error) {
			var out bytes.Buffer
			err := zipedit.Rewrite(&out, bytes.NewReader(in), int64(len(in)), zipedit.Edit{Put: []zipedit.File{{Name: name, Data: put.Content}}})
			return out.Bytes(), err
		}
		out, err := rewrite(data)
		want := zipEntries(data)
		if view, err := zipedit.Narrow(bytes.NewReader(data), int64(len(data)), name); err == nil && want != nil {
			narrow, err := io.ReadAll(view)
			with := slices.DeleteFunc(slices.Clone(want), func(e zipEntry) bool { return !strings.HasSuffix(e.Name, name) })
			// An entry that claims the directory for its data reads other bytes there.
			if got := zipEntries(narrow); err != nil || got != nil && !slices.EqualFunc(got, with, func(a, b zipEntry) bool { return a.Name == b.Name }) {
				t.Fatalf("the narrow view lists %v, %v; want %v", got, err, with)
			}
		}
		if err != nil || want == nil {
			return
		}
		if at := slices.IndexFunc(want, func(e zipEntry) bool { return e.Name == name }); at >= 0 {
			want[at] = put
		} else {
			want = append(want, put)
		}
		if diff := cmp.Diff(want, zipEntries(out)); diff != "" {
			t.Fatal(diff)
		}
		if again, err := rewrite(out); err != nil || !bytes.Equal(again, out) {
			t.Fatalf("the same edit again changes the archive (error: %v)", err)
		}
	})
}
