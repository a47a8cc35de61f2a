package zipedit

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/artprof/artprof/internal/pages"
	"github.com/artprof/artprof/libprofile/safebuf"
)

// The records of a zip file: their signatures, and sizes without names or extras.
const (
	localMagic      = "PK\x03\x04"
	descriptorMagic = "PK\x07\x08"
	centralMagic    = "PK\x01\x02"
	end64Magic      = "PK\x06\x06"
	locatorMagic    = "PK\x06\x07"
	endMagic        = "PK\x05\x06"

	localSize   = 30
	centralSize = 46
	end64Size   = 56
	locatorSize = 20
	endSize     = 22

	zip64Extra = 0x0001
)

var le = binary.LittleEndian

// entry is one member of an archive, as the bytes to copy.
type entry struct {
	name       string
	stored     bool
	dataSize   int64  // compressed
	offset     int64  // of the local header
	record     []byte // in the directory
	offsetAt   int    // where record holds the low 32 bits of offset
	header     []byte // the local header, up to its extra fields
	extra      []byte
	body       *io.SectionReader // the data, and any data descriptor
	dataOffset int64             // in the input; 0 for a new entry
}

type directory struct {
	entries []*entry // nil until they are parsed from records
	records []byte
	count   uint16 // the low bits of the number of records, as the archive states it
	offset  int64
	comment []byte
}

func readAt(src io.ReaderAt, offset, n int64) ([]byte, error) {
	data, err := pages.Read(src, offset, int(n))
	if err != nil {
		return nil, fmt.Errorf("offset %#x: %w", offset, err)
	}
	return data, nil
}

func readDirectory(src io.ReaderAt, size int64) (*directory, error) {
	dir, err := findDirectory(src, size)
	if err != nil {
		return nil, err
	}
	r := safebuf.NewReader("zip directory", dir.records)
	for r.More() {
		dir.entries = append(dir.entries, readRecord(r))
	}
	return dir, r.Err()
}

func findDirectory(src io.ReaderAt, size int64) (*directory, error) {
	if size > MaxSize {
		return nil, errTooLarge
	}
	tailSize := min(size, end64Size+locatorSize+endSize+math.MaxUint16)
	tail, err := readAt(src, size-tailSize, tailSize)
	if err != nil {
		return nil, err
	}
	// A comment may hold the signature too, so take the record whose comment ends the file.
	at := len(tail) - endSize
	for at >= 0 && (string(tail[at:at+4]) != endMagic || int(le.Uint16(tail[at+20:])) != len(tail)-at-endSize) {
		at--
	}
	if at < 0 {
		return nil, errors.New("no zip directory ends the file (is it cut short?)")
	}
	dir := &directory{count: le.Uint16(tail[at+10:]), comment: tail[at+endSize:]}
	length, offset := uint64(le.Uint32(tail[at+12:])), uint64(le.Uint32(tail[at+16:]))
	if at64 := at - locatorSize - end64Size; at64 >= 0 && bytes.HasPrefix(tail[at64:], []byte(end64Magic)) &&
		bytes.HasPrefix(tail[at-locatorSize:], []byte(locatorMagic)) {
		at, length, offset = at64, le.Uint64(tail[at64+40:]), le.Uint64(tail[at64+48:])
	}
	if end := uint64(size-tailSize) + uint64(at); offset > end || length != end-offset {
		return nil, fmt.Errorf("the zip directory claims %d bytes at offset %#x, but ends at %#x", length, offset, end)
	}
	dir.offset = int64(offset)
	dir.records, err = readAt(src, dir.offset, int64(length))
	return dir, err
}

func readRecord(r *safebuf.Reader) *entry {
	record := r.Peek()
	fixed := r.Bytes("entry", centralSize)
	if !bytes.HasPrefix(fixed, []byte(centralMagic)) {
		r.Failf("entry", "no signature")
		return nil
	}
	name := r.Bytes("name", int(le.Uint16(fixed[28:])))
	extra := r.Bytes("extra fields", int(le.Uint16(fixed[30:])))
	r.Bytes("comment", int(le.Uint16(fixed[32:])))
	e := &entry{
		name:   string(name),
		stored: le.Uint16(fixed[10:]) == zip.Store,
		record: record[:len(record)-r.Len()],
	}

	// A field that is all ones has its value in the zip64 extra field.
	wideAt, wideEnd := findExtra(extra, zip64Extra)
	number := func(field string, at int) (int64, int) {
		if le.Uint32(fixed[at:]) != math.MaxUint32 {
			return int64(le.Uint32(fixed[at:])), at
		}
		if wideAt += 8; wideAt > wideEnd {
			r.Failf(field, "missing from the zip64 field of %s", e.name)
			return 0, at
		}
		return int64(min(le.Uint64(extra[wideAt-8:]), math.MaxInt64>>1)), centralSize + len(name) + wideAt - 8
	}
	number("size", 24)
	e.dataSize, _ = number("compressed size", 20)
	e.offset, e.offsetAt = number("offset", 42)
	return e
}

// eachExtra calls do with the id and extent, header included, of each extra
// field. It stops at bytes that are not one.
func eachExtra(extra []byte, do func(id uint16, start, end int)) {
	for start := 0; start+4 <= len(extra); {
		end := start + 4 + int(le.Uint16(extra[start+2:]))
		if end > len(extra) {
			return
		}
		do(le.Uint16(extra[start:]), start, end)
		start = end
	}
}

// findExtra returns the extent of a field's data, or 0 and 0.
func findExtra(extra []byte, want uint16) (start, end int) {
	eachExtra(extra, func(id uint16, fieldStart, fieldEnd int) {
		if id == want {
			start, end = fieldStart+4, fieldEnd
		}
	})
	return start, end
}

// locate reads the local headers of entries, which are sorted by offset. None
// may run into the next, so the output cannot multiply the input.
func locate(entries []*entry, src io.ReaderAt, directoryOffset int64) error {
	for i, e := range entries {
		limit := directoryOffset
		if i+1 < len(entries) {
			limit = min(limit, entries[i+1].offset)
		}
		if err := e.locate(src, limit); err != nil {
			return fmt.Errorf("%s: %w", e.name, err)
		}
	}
	return nil
}

func (e *entry) locate(src io.ReaderAt, limit int64) error {
	overlap := func() error { return fmt.Errorf("offset %#x: runs into what follows it, at %#x", e.offset, limit) }
	if e.offset+localSize > limit {
		return overlap()
	}
	fixed, err := readAt(src, e.offset, localSize)
	if err != nil {
		return err
	}
	if !bytes.HasPrefix(fixed, []byte(localMagic)) {
		return fmt.Errorf("offset %#x: no local header", e.offset)
	}
	nameEnd := localSize + int64(le.Uint16(fixed[26:]))
	e.dataOffset = e.offset + nameEnd + int64(le.Uint16(fixed[28:]))
	end := e.dataOffset + e.dataSize
	if end > limit {
		return overlap()
	}
	header, err := readAt(src, e.offset, e.dataOffset-e.offset)
	if err != nil {
		return err
	}
	e.header, e.extra = header[:nameEnd], header[nameEnd:]

	const hasDescriptor = 1 << 3
	if le.Uint16(fixed[6:])&hasDescriptor != 0 {
		start, err := readAt(src, end, 4)
		if err != nil {
			return err
		}
		if end += 12; string(start) == descriptorMagic {
			end += 4
		}
		if _, wide := findExtra(e.extra, zip64Extra); wide != 0 {
			end += 8
		}
	}
	// Some tools set the flag and drop the descriptor; the directory has it all.
	e.body = io.NewSectionReader(src, e.dataOffset, min(end, limit)-e.dataOffset)
	return nil
}
