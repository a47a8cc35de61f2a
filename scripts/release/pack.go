package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"time"
)

// A file is an archive, or one of its entries.
type file struct {
	name       string
	data       []byte
	executable bool
}

func (f file) mode() fs.FileMode {
	if f.executable {
		return 0o755
	}
	return 0o644
}

// entryTime stands in for the clock. Zip cannot hold a date before 1980.
var entryTime = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

func byName(files []file) []file {
	return slices.SortedFunc(slices.Values(files), func(a, b file) int { return strings.Compare(a.name, b.name) })
}

// packTar returns FOLDER.tar.gz, which unpacks the files into FOLDER.
func packTar(folder string, files []file) (file, error) {
	var data bytes.Buffer
	compressed := gzip.NewWriter(&data)
	archive := tar.NewWriter(compressed)
	for _, f := range byName(files) {
		header := tar.Header{Name: folder + "/" + f.name, Size: int64(len(f.data)), Mode: int64(f.mode()), ModTime: entryTime}
		if err := archive.WriteHeader(&header); err != nil {
			return file{}, err
		}
		if _, err := archive.Write(f.data); err != nil {
			return file{}, err
		}
	}
	err := errors.Join(archive.Close(), compressed.Close())
	return file{name: folder + ".tar.gz", data: data.Bytes()}, err
}

// packZip returns FOLDER.zip, which unpacks the files into FOLDER.
func packZip(folder string, files []file) (file, error) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, f := range byName(files) {
		header := zip.FileHeader{Name: folder + "/" + f.name, Method: zip.Deflate, Modified: entryTime}
		header.SetMode(f.mode())
		entry, err := archive.CreateHeader(&header)
		if err != nil {
			return file{}, err
		}
		if _, err := entry.Write(f.data); err != nil {
			return file{}, err
		}
	}
	err := archive.Close()
	return file{name: folder + ".zip", data: data.Bytes()}, err
}
