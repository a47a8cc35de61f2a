package outfile

import (
	"io"
	"os"

	"github.com/artprof/artprof/internal/filekind"
)

// Overwrite makes out.Data the whole content of an open file, at once. It is for
// an output that was inherited as a descriptor and so cannot be replaced by name.
// A full disk leaves the old content as it was; a kill may not.
func (s *Set) Overwrite(f *os.File, out Output) error {
	if err := s.checkOpen(f, out, true); err != nil {
		return err
	}
	return describe(f.Name(), overwrite(f, out.Data))
}

// CheckOpen refuses an inherited descriptor that the caller is about to write text
// to from where it stands, as it would a path.
func (s *Set) CheckOpen(f *os.File, kind filekind.Kind) error {
	return s.checkOpen(f, Output{Kind: kind}, isAtStart(f))
}

func (s *Set) checkOpen(f *os.File, out Output, losesContent bool) error {
	out.Path = f.Name()
	old, err := f.Stat()
	if err != nil {
		return describe(out.Path, err)
	}
	if err := s.checkNotInput(out, old); err != nil || !losesContent || !old.Mode().IsRegular() {
		return err
	}
	return checkContent(out.Path, f, old.Size(), out.Kind, true)
}

func overwrite(f *os.File, data []byte) error {
	info, err := f.Stat()
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		_, err := f.Write(data)
		return err
	}
	if isAppending(f) {
		return overwriteByAppending(f, data, info.Size())
	}
	// Claim new space first, while the old content can still be kept.
	reused := min(info.Size(), int64(len(data)))
	if _, err := f.WriteAt(data[reused:], reused); err != nil {
		_ = f.Truncate(info.Size()) // the write's error is the one to report
		return err
	}
	if _, err := f.WriteAt(data[:reused], 0); err != nil {
		return err
	}
	if err := f.Truncate(int64(len(data))); err != nil {
		return err
	}
	if _, err := f.Seek(0, io.SeekEnd); err != nil {
		return err
	}
	return f.Sync()
}

// overwriteByAppending is for a file that can be written nowhere but at its end.
// It gives up the old content only after seeing that the new fits on the disk.
func overwriteByAppending(f *os.File, data []byte, oldSize int64) error {
	if _, err := f.Write(data); err != nil {
		_ = f.Truncate(oldSize) // the write's error is the one to report
		return err
	}
	if err := f.Truncate(0); err != nil {
		return err
	}
	_, err := f.Write(data)
	return err
}

// DropTail removes what is left of a file's old content after the latest write.
func DropTail(f *os.File) error {
	info, err := f.Stat()
	if err != nil || !info.Mode().IsRegular() || isAppending(f) {
		return err
	}
	end, err := f.Seek(0, io.SeekCurrent)
	if err != nil || end >= info.Size() {
		return err
	}
	return f.Truncate(end)
}

// isAtStart reports whether a write to f would go over its first bytes. It would
// not if f was opened to add to its end, as by ">>".
func isAtStart(f *os.File) bool {
	offset, err := f.Seek(0, io.SeekCurrent)
	return err == nil && offset == 0 && !isAppending(f)
}
