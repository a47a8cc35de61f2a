// Package testapk makes and opens small archives and manifests, for tests.
package testapk

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"testing"
)

// Entry is a file in a zip.
type Entry struct {
	Name string
	Data []byte
}

// Zip returns an archive of stored entries.
func Zip(t testing.TB, entries ...Entry) []byte {
	t.Helper()
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, entry := range entries {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: entry.Name})
		if err == nil {
			_, err = w.Write(entry.Data)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// Unzip returns an entry of an archive.
func Unzip(t testing.TB, data []byte, name string) Entry {
	t.Helper()
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err == nil {
		data, err = fs.ReadFile(archive, name)
	}
	if err != nil {
		t.Fatal(err)
	}
	return Entry{name, data}
}
