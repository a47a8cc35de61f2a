package app

import (
	"archive/zip"
	"bytes"
	"hash/crc32"
)

// DMMetaEntry is the name of the .profm inside a .dm archive.
const DMMetaEntry = "primary.profm"

// DMEntry is any other entry of a .dm archive.
type DMEntry struct {
	Name string
	Data []byte
}

// EncodeDM returns a .dm archive that holds an encoded profile, its .profm unless
// that is nil, and others. The bytes depend on nothing else: entries are stored, and
// dated 1981-01-01 as in an APK that Gradle builds.
func EncodeDM(prof, meta []byte, others ...DMEntry) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	err := writeStored(archive, DMProfileEntry, prof)
	if err == nil && meta != nil {
		err = writeStored(archive, DMMetaEntry, meta)
	}
	for i := 0; err == nil && i < len(others); i++ {
		err = writeStored(archive, others[i].Name, others[i].Data)
	}
	if err == nil {
		err = archive.Close()
	}
	return out.Bytes(), err
}

func writeStored(archive *zip.Writer, name string, data []byte) error {
	const dosDate, zip10 = 1<<9 | 1<<5 | 1, 10
	// A raw entry has no data descriptor, which Java refuses on a stored one.
	w, err := archive.CreateRaw(&zip.FileHeader{
		Name: name, Method: zip.Store, CreatorVersion: zip10, ReaderVersion: zip10,
		ModifiedDate: dosDate, //lint:ignore SA1019 CreateRaw ignores Modified.
		CRC32:        crc32.ChecksumIEEE(data), CompressedSize64: uint64(len(data)), UncompressedSize64: uint64(len(data)),
	})
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}
