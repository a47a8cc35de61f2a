package testdevice

import (
	"archive/zip"
	"bytes"
	"maps"
	"os"
	"slices"

	"github.com/artprof/artprof/internal/testapk"
	"github.com/artprof/artprof/libprofile/manifest"
)

// APK returns an APK that holds files, and a manifest that says what m does.
func APK(m manifest.Manifest, files map[string][]byte) []byte {
	var apk bytes.Buffer
	archive := zip.NewWriter(&apk)
	root := testapk.ManifestOf(m)
	must(must(archive.Create(root.Name)).Write(root.Data))
	for _, name := range slices.Sorted(maps.Keys(files)) {
		must(must(archive.Create(name)).Write(files[name]))
	}
	must(0, archive.Close())
	return apk.Bytes()
}

// Entries returns the files in the zip at path, for [APK].
func Entries(path string) map[string][]byte {
	archive, files := must(os.ReadFile(path)), map[string][]byte{}
	for _, f := range must(zip.NewReader(bytes.NewReader(archive), int64(len(archive)))).File {
		files[f.Name] = Entry(archive, f.Name)
	}
	return files
}
