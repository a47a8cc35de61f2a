package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func describe(name string, info fs.FileInfo, content io.Reader) string {
	return fmt.Sprintf("%s %v %d %s", name, info.Mode(), info.ModTime().UTC().Year(), must(io.ReadAll(content)))
}

func listTar(data []byte) (entries []string) {
	archive := tar.NewReader(must(gzip.NewReader(bytes.NewReader(data))))
	for {
		header, err := archive.Next()
		if err == io.EOF {
			return entries
		}
		entries = append(entries, describe(must(header, err).Name, header.FileInfo(), archive))
	}
}

func listZip(data []byte) (entries []string) {
	for _, f := range must(zip.NewReader(bytes.NewReader(data), int64(len(data)))).File {
		entries = append(entries, describe(f.Name, f.FileInfo(), must(f.Open())))
	}
	return entries
}

func TestArchivesDependOnContentAlone(t *testing.T) {
	binary := file{name: "profman", data: []byte("code"), executable: true}
	licence := file{name: "LICENSE", data: []byte("terms")}
	want := []string{"top/LICENSE -rw-r--r-- 2000 terms", "top/profman -rwxr-xr-x 2000 code"}
	for _, format := range []struct {
		name string
		pack func(string, []file) (file, error)
		list func([]byte) []string
	}{
		{"top.tar.gz", packTar, listTar},
		{"top.zip", packZip, listZip},
	} {
		archive := must(format.pack("top", []file{binary, licence}))
		if got := format.list(archive.data); archive.name != format.name || !slices.Equal(got, want) {
			t.Errorf("%s holds %q, want %s holding %q", archive.name, got, format.name, want)
		}
		if !bytes.Equal(archive.data, must(format.pack("top", []file{licence, binary})).data) {
			t.Errorf("%s depends on the order of its inputs", format.name)
		}
	}
}

func TestReleaseRefusesBeforeBuilding(t *testing.T) {
	out := t.TempDir()
	if err := os.Mkdir(filepath.Join(out, "v0.9.0"), 0o777); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ version, target, want string }{
		{"1.0", "linux/amd64", "not of the form"},
		{"v1.0.0/../x", "linux/amd64", "not of the form"},
		{"v1.0.0", "linux/386", "unknown platform"},
		{"v0.9.0", "linux/amd64", "in the way"},
	} {
		err := release(out, test.version, []string{test.target})
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("release %s %s: got %v, want an error with %q", test.version, test.target, err, test.want)
		}
	}
}
