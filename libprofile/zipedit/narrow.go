package zipedit

import (
	"bytes"
	"errors"
	"io"
)

var errIrregular = errors.New("the zip directory does not hold the records that it states")

// Narrow returns a view of an archive whose directory lists only the entries with
// a suffix. Their data stays at the same offsets. archive/zip opens the view of an
// APK in a fraction of the time that it takes for thousands of resources.
func Narrow(src io.ReaderAt, size int64, suffix string) (*io.SectionReader, error) {
	dir, err := findDirectory(src, size)
	if err != nil {
		return nil, err
	}
	var kept bytes.Buffer
	all, listed := 0, 0
	for rest := dir.records; len(rest) > 0; all++ {
		if len(rest) < centralSize || string(rest[:len(centralMagic)]) != centralMagic {
			return nil, errIrregular
		}
		nameEnd := centralSize + int(le.Uint16(rest[28:]))
		end := nameEnd + int(le.Uint16(rest[30:])) + int(le.Uint16(rest[32:]))
		if end > len(rest) {
			return nil, errIrregular
		}
		if bytes.HasSuffix(rest[centralSize:nameEnd], []byte(suffix)) {
			kept.Write(rest[:end])
			listed++
		}
		rest = rest[end:]
	}
	if uint16(all) != dir.count {
		return nil, errIrregular
	}
	kept.Write(endRecords(uint64(listed), dir.offset, dir.offset+int64(kept.Len()), nil))
	return io.NewSectionReader(spliced{src, dir.offset, bytes.NewReader(kept.Bytes())}, 0, dir.offset+int64(kept.Len())), nil
}

// spliced is the start of a file, followed by other bytes.
type spliced struct {
	head     io.ReaderAt
	headSize int64
	tail     io.ReaderAt
}

func (s spliced) ReadAt(p []byte, offset int64) (n int, err error) {
	if offset < s.headSize {
		if n, err = s.head.ReadAt(p[:min(int64(len(p)), s.headSize-offset)], offset); err != nil || n == len(p) {
			return n, err
		}
	}
	more, err := s.tail.ReadAt(p[n:], offset+int64(n)-s.headSize)
	return n + more, err
}
