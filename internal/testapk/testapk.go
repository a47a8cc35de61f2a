// Package testapk makes and opens small archives and manifests, for tests.
package testapk

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"io/fs"
	"strconv"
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

// Manifest returns the manifest of a base APK or, unless split is "", of a
// split. It is in the protocol buffer form, which is the shorter to write.
func Manifest(appID string, version int, split string) Entry {
	const nodeElement, elementName, elementAttribute, attributeName, attributeValue = 1, 3, 4, 2, 3
	attribute := func(name, value string) string {
		return field(elementAttribute, field(attributeName, name)+field(attributeValue, value))
	}
	element := field(elementName, "manifest") + attribute("package", appID) + attribute("versionCode", strconv.Itoa(version))
	if split != "" {
		element += attribute("split", split)
	}
	return Entry{"AndroidManifest.xml", []byte(field(nodeElement, element))}
}

func field(number byte, value string) string {
	const lengthDelimited = 2
	return string(binary.AppendUvarint([]byte{number<<3 | lengthDelimited}, uint64(len(value)))) + value
}
