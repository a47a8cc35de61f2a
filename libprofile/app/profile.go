package app

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/artprof/artprof/internal/piped"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/profile"
)

// DMProfileEntry is the name of the profile inside a .dm archive.
const DMProfileEntry = "primary.prof"

// ProfileFile is what is known of a file that a profile was read from.
type ProfileFile struct {
	codec.Info
	// InArchive is true for a .dm, or any other zip. One without a profile reads
	// as an empty profile of no version, as it does in ART.
	InArchive bool
}

// ReadProfile reads the profile at path, which is a profile of any version or a
// .dm archive.
func ReadProfile(path string) (*profile.Profile, ProfileFile, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, ProfileFile{}, err
	}
	defer f.Close()
	p := new(profile.Profile)
	file, err := new(ProfileReader).Read(f, p)
	if err != nil {
		return nil, file, err
	}
	return p, file, nil
}

// ProfileReader reads one profile file after another, reusing its buffers. The
// zero value is ready to use, by one goroutine at a time.
type ProfileReader struct {
	decoder codec.Decoder
	buf     []byte
}

// Read replaces the content of p with the profile in f, as [ReadProfile] finds
// it. A regular file is read from its start, and its offset does not change.
func (r *ProfileReader) Read(f *os.File, p *profile.Profile) (file ProfileFile, err error) {
	var data []byte
	if data, file.InArchive, err = r.bytes(f); err == nil {
		file.Info, err = r.decoder.Decode(data, p)
	}
	switch {
	case err == nil:
		return file, nil
	case file.InArchive && data != nil:
		return file, fmt.Errorf("%s: %s: %w", f.Name(), DMProfileEntry, err)
	}
	return file, fmt.Errorf("%s: %w", f.Name(), err)
}

var errProfileFileSize = fmt.Errorf("larger than the limit of %d bytes for a profile", codec.MaxFileSize)

func (r *ProfileReader) bytes(f *os.File) (data []byte, inArchive bool, err error) {
	info, err := f.Stat()
	if err != nil {
		return nil, false, err
	}
	var source io.ReaderAt = f
	size := info.Size()
	if info.IsDir() {
		return nil, false, errors.New("is a folder, not a profile")
	} else if !info.Mode().IsRegular() {
		data, err := piped.Read(f, codec.MaxFileSize)
		if errors.Is(err, piped.ErrTooLong) {
			return nil, false, errProfileFileSize
		} else if err != nil {
			return nil, false, err
		}
		source, size = data, data.Size()
	}

	// Most profiles fit in the first read, and other files need no second one.
	const firstRead = 128 << 10
	if err := r.fill(source, min(size, firstRead)); err != nil {
		return nil, false, err
	}
	switch {
	case HasZipMagic(r.buf):
		data, err := dmProfile(source, size)
		return data, true, err
	case size <= firstRead || !codec.HasMagic(r.buf):
		return r.buf, false, nil
	case size > codec.MaxFileSize:
		return nil, false, errProfileFileSize
	}
	err = r.fill(source, size)
	return r.buf, false, err
}

func (r *ProfileReader) fill(source io.ReaderAt, size int64) error {
	r.buf = slices.Grow(r.buf[:0], int(size))[:size]
	_, err := io.ReadFull(io.NewSectionReader(source, 0, size), r.buf)
	return err
}

func dmProfile(source io.ReaderAt, size int64) ([]byte, error) {
	archive, err := NewArchive(source, size)
	if err != nil {
		return nil, err
	}
	if len(archive.File) == 0 {
		return nil, errors.New("is an archive with no entries, which Android refuses")
	}
	entry, err := archive.Find(DMProfileEntry)
	if entry == nil {
		return nil, err
	}
	if entry.UncompressedSize64 == 0 {
		return nil, errors.New(DMProfileEntry + " is empty")
	}
	return archive.Read(entry, codec.MaxFileSize)
}
