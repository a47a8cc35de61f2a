// Package zipedit copies a zip archive with a few entries put in or left out.
//
// Unlike a copy through archive/zip, every other entry keeps its compressed
// bytes, its headers, its place in the order and its alignment. Bytes that
// belong to no entry are dropped, and with them an APK Signing Block.
package zipedit

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
)

// MaxSize is the largest archive in bytes, as input and as output. Android
// installs none larger.
const MaxSize = math.MaxUint32 - 1

var errTooLarge = errors.New("larger than the limit of 4 GiB for an archive")

// File is an entry to write, uncompressed and with a fixed date.
type File struct {
	Name string
	Data []byte
}

// Edit is the changes to make to an archive.
type Edit struct {
	// Put replaces entries where they stand. New names go at the end.
	Put []File
	// Remove names entries to leave out.
	Remove []string
}

// Rewrite writes the archive in src to w, with the changes in edit.
//
// A stored entry stays aligned to the largest power of two, up to 64 KiB, that
// it was aligned to: at least 4 bytes, and 16 KiB for a native library. Where it
// has to move for that, only the padding in its local header changes.
func Rewrite(w io.Writer, src io.ReaderAt, size int64, edit Edit) error {
	dir, err := readDirectory(src, size)
	if err != nil {
		return err
	}
	// The entries' order in the file need not be that of the directory.
	listed := slices.Clone(dir.entries)
	inFile := dir.entries
	slices.SortStableFunc(inFile, func(a, b *entry) int { return cmp.Compare(a.offset, b.offset) })
	if err := locate(inFile, src, dir.offset); err != nil {
		return err
	}

	for _, f := range edit.Put {
		fresh, err := newEntry(f)
		if err != nil {
			return err
		}
		switch at := slices.IndexFunc(listed, func(e *entry) bool { return e.name == f.Name }); {
		case at < 0:
			listed, inFile = append(listed, fresh), append(inFile, fresh)
		case slices.ContainsFunc(listed[at+1:], func(e *entry) bool { return e.name == f.Name }):
			return fmt.Errorf("the archive holds %s twice", f.Name)
		default:
			*listed[at] = *fresh
		}
	}
	remove := map[string]bool{}
	for _, name := range edit.Remove {
		remove[name] = true
	}
	removed := func(e *entry) bool { return remove[e.name] }

	out := &output{w: w}
	for _, e := range slices.DeleteFunc(inFile, removed) {
		out.writeEntry(e)
	}
	out.writeDirectory(slices.DeleteFunc(listed, removed), dir.comment)
	return out.err
}

// SigningBlock returns an archive's APK signatures of scheme 2 and later, which
// lie just before its directory, or nil if it has none.
func SigningBlock(src io.ReaderAt, size int64) (*io.SectionReader, error) {
	// The block ends with its length, less 8 bytes at its start, and a magic.
	const magic = "APK Sig Block 42"
	const footerSize = int64(8 + len(magic))
	dir, err := readDirectory(src, size)
	if err != nil || dir.offset < footerSize {
		return nil, err
	}
	footer, err := readAt(src, dir.offset-footerSize, footerSize)
	if err != nil || string(footer[8:]) != magic {
		return nil, err
	}
	length := 8 + int64(min(le.Uint64(footer), uint64(dir.offset-8)))
	return io.NewSectionReader(src, dir.offset-length, length), nil
}
