// Package magic names a binary file by its first bytes, for a message about a
// file that is not what was wanted.
package magic

import "bytes"

// Format is a binary format.
type Format struct {
	Noun   string // "a gzip archive"
	Packed bool   // it wraps another file
}

// Of returns the format of a file that starts so, and whether it is known. It
// is for a file that is already known not to be text.
func Of(start []byte) (Format, bool) {
	for _, known := range [...]struct {
		offset int
		magic  string
		Format
	}{
		{0, "\x1f\x8b", Format{"a gzip archive", true}},
		{0, "\x28\xb5\x2f\xfd", Format{"a zstd archive", true}},
		{0, "\xfd7zXZ\x00", Format{"an xz archive", true}},
		{4, "1AY&SY", Format{"a bzip2 archive", true}},
		{0, "7z\xbc\xaf", Format{"a 7-Zip archive", true}},
		{0, "Rar!\x1a", Format{"a RAR archive", true}},
		{257, "ustar", Format{"a tar archive", true}},
		{0, "PK\x03\x04", Format{Noun: "a zip archive"}},
		{0, "pro\x00", Format{Noun: "a binary profile"}},
		{0, "prm\x00", Format{Noun: "a .profm file"}},
		{0, "dex\n", Format{Noun: "a DEX file"}},
		{0, "\xca\xfe\xba\xbe", Format{Noun: "a class file"}},
		{0, "cdex", Format{Noun: "a compact DEX file, which only ART makes and reads"}},
		{0, "vdex", Format{Noun: "a .vdex file of ART's compiler"}},
		{0, "art\n", Format{Noun: "an .art image of ART's compiler"}},
		{0, "\x7fELF", Format{Noun: "an ELF file, such as a program, a library or an .odex"}},
		{0, "\x03\x00\x08\x00", Format{Noun: "Android's binary XML"}},
		{0, "JAVA PROFILE", Format{Noun: "a heap dump"}},
		{0, "FLR\x00", Format{Noun: "a JFR recording"}},
		{0, "\x89PNG", Format{Noun: "a PNG image"}},
		{0, "\xff\xd8\xff", Format{Noun: "a JPEG image"}},
		{0, "%PDF", Format{Noun: "a PDF document"}},
	} {
		if bytes.HasPrefix(start[min(known.offset, len(start)):], []byte(known.magic)) {
			return known.Format, true
		}
	}
	return Format{}, false
}
