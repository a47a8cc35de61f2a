package app

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"

	"github.com/artprof/artprof/internal/inflate"
	"github.com/artprof/artprof/internal/pages"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/zipedit"
)

const zipMagic = "PK"

// HasZipMagic reports whether data starts like a zip archive.
func HasZipMagic(data []byte) bool { return bytes.HasPrefix(data, []byte(zipMagic)) }

// Archive is a zip file whose entries are read whole, with a size limit. It is
// safe for concurrent use.
type Archive struct {
	*zip.Reader
	source io.ReaderAt
	size   int64
}

// NewArchive reads the directory of the zip file in r.
func NewArchive(r io.ReaderAt, size int64) (*Archive, error) {
	z, err := zip.NewReader(r, size)
	// Nothing is ever extracted to a path, so an entry's name can do no harm.
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, fmt.Errorf("cannot read the zip directory (is the file cut short?): %w", err)
	}
	return &Archive{z, r, size}, nil
}

// dexEntriesOf returns an archive that lists only the DEX entries of f, or nil.
func dexEntriesOf(f *os.File) *Archive {
	info, err := f.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	if start, err := pages.Read(f, 0, len(zipMagic)); err != nil || !HasZipMagic(start) {
		return nil
	}
	view, err := zipedit.Narrow(f, info.Size(), ".dex")
	if err != nil {
		return nil
	}
	narrow, err := NewArchive(view, view.Size())
	if err != nil {
		return nil
	}
	return &Archive{narrow.Reader, f, info.Size()}
}

// Source returns the bytes of the whole archive.
func (a *Archive) Source() *io.SectionReader { return io.NewSectionReader(a.source, 0, a.size) }

// Find returns the entry with a name, or nil. Two of them are an error, as
// Android refuses such an archive.
func (a *Archive) Find(name string) (*zip.File, error) {
	var found *zip.File
	for _, f := range a.File {
		if f.Name == name {
			if found != nil {
				return nil, &DuplicateError{name}
			}
			found = f
		}
	}
	return found, nil
}

// A DuplicateError reports two zip entries of one name.
type DuplicateError struct{ Entry string }

func (e *DuplicateError) Error() string { return "the archive holds " + e.Entry + " twice" }

// Read returns the content of an entry, after checking its size against limit
// and its CRC-32.
func (a *Archive) Read(f *zip.File, limit int64) ([]byte, error) {
	data, err := a.read(f, limit)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	return data, nil
}

func (a *Archive) read(f *zip.File, limit int64) ([]byte, error) {
	data, err := a.readUnverified(f, limit)
	if err == nil {
		err = verify(f, data)
	}
	if err != nil {
		return nil, err
	}
	return data, nil
}

// readDex parses an entry while another core verifies it, since the largest DEX
// file bounds the time of most commands.
func (a *Archive) readDex(f *zip.File) ([]*dex.File, error) {
	data, err := a.readUnverified(f, MaxDexSize)
	if err != nil {
		return nil, err
	}
	verified := make(chan error, 1)
	go func() { verified <- verify(f, data) }()
	files, err := dex.Parse(data)
	if err := cmp.Or(<-verified, err); err != nil {
		return nil, err
	}
	return files, nil
}

func verify(f *zip.File, data []byte) error {
	if sum := crc32.ChecksumIEEE(data); sum != f.CRC32 {
		return fmt.Errorf("corrupt: its CRC-32 is %08x, but the archive says %08x", sum, f.CRC32)
	}
	return nil
}

func (a *Archive) readUnverified(f *zip.File, limit int64) (data []byte, err error) {
	if err := a.check(f, limit); err != nil {
		return nil, err
	}
	offset, err := f.DataOffset()
	switch {
	case err != nil:
	case f.Method == zip.Store:
		data, err = pages.Read(a.source, offset, int(f.CompressedSize64))
	default:
		data = pages.Make[byte](int(f.UncompressedSize64))
		err = pages.View(a.source, offset, int(f.CompressedSize64), func(stream []byte) error { return inflate.Raw(data, stream) })
	}
	return data, err
}

// readPrefix returns the first n bytes of an entry, or all of a shorter one.
// Nothing vouches for them: the CRC-32 covers only the whole.
func (a *Archive) readPrefix(f *zip.File, limit int64, n uint64) ([]byte, error) {
	if err := a.check(f, limit); err != nil {
		return nil, err
	}
	if n = min(n, f.UncompressedSize64); f.Method == zip.Store {
		return a.stored(f, n)
	}
	prefix := make([]byte, n)
	for size := n + 1024; ; size *= 16 {
		stream, err := a.stored(f, min(size, f.CompressedSize64))
		if err == nil {
			err = inflate.Prefix(prefix, stream)
		}
		if !errors.Is(err, inflate.ErrTruncated) || size >= f.CompressedSize64 {
			return prefix, err
		}
	}
}

// check makes sure that an entry's sizes are fit to allocate.
func (a *Archive) check(f *zip.File, limit int64) error {
	const encrypted = 1
	stored, size := f.CompressedSize64, f.UncompressedSize64
	switch {
	case f.Flags&encrypted != 0:
		return errors.New("is encrypted")
	case f.Method != zip.Store && f.Method != zip.Deflate:
		return fmt.Errorf("uses compression method %d; Android reads only stored and deflated entries", f.Method)
	case size > uint64(limit):
		return fmt.Errorf("is %d bytes, more than the limit of %d", size, limit)
	case stored > uint64(a.size), f.Method == zip.Store && stored != size, size > inflate.MaxRatio*stored:
		return fmt.Errorf("corrupt: claims %d bytes stored in %d, in an archive of %d", size, stored, a.size)
	}
	return nil
}

// stored returns the first n bytes of an entry as they lie in the archive.
func (a *Archive) stored(f *zip.File, n uint64) ([]byte, error) {
	offset, err := f.DataOffset()
	if err != nil {
		return nil, err
	}
	return pages.Read(a.source, offset, int(n))
}
