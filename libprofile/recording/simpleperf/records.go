package simpleperf

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zstd"

	"github.com/artprof/artprof/libprofile/safebuf"
)

// The types of record that matter here. Those from 32768 are simpleperf's own, and
// it writes one of over 64 KiB in parts, but never a map or a sample.
const (
	recordMap        = 1
	recordLost       = 2
	recordName       = 3
	recordFork       = 7
	recordSample     = 9
	recordMap2       = 10
	recordAuxTrace   = 71
	recordCompressed = 81
	recordEventIDs   = 32774
)

const (
	recordHeaderSize = 8
	// jitMap is a bit of a map's protection, by which simpleperf marks the JIT's code.
	jitMap = 0x4000
)

// records is a stream of "u32 type, u16 misc, u16 size, body".
type records struct {
	in           *bufio.Reader
	section      string
	offset, next int64 // of the current record, and of the one after it
	kind         uint32
	misc         uint16
	body         []byte
}

func newRecords(r io.Reader, section string, offset int64) *records {
	return &records{in: bufio.NewReaderSize(r, 1<<17), section: section, next: offset}
}

func (r *records) fail(cause error) error {
	return &safebuf.FormatError{Section: r.section, Offset: int(r.offset), Field: fmt.Sprint("record of type ", r.kind), Err: cause}
}

// advance reads a record, whose body is valid until the next call. It returns
// io.EOF after the last.
func (r *records) advance() error {
	r.offset = r.next
	header, err := r.in.Peek(recordHeaderSize)
	if len(header) == 0 && err == io.EOF {
		return io.EOF
	}
	if err == nil {
		var size int
		if r.kind, r.misc, size = le.Uint32(header), le.Uint16(header[4:]), int(le.Uint16(header[6:])); size < recordHeaderSize {
			return r.fail(fmt.Errorf("claims to have %d bytes", size))
		}
		var whole []byte
		if whole, err = r.in.Peek(size); err == nil {
			_, _ = r.in.Discard(size) // the bytes stay valid until the next read
			r.body, r.next = whole[recordHeaderSize:], r.next+int64(size)
			return nil
		}
	}
	if err == io.EOF {
		err = safebuf.ErrTruncated
	}
	return r.fail(err)
}

// readRecords reads the section of records. Under "simpleperf record -z" they are
// one zstd stream, in pieces that are themselves records.
func (d *perfData) readRecords(start, size int64) error {
	plain := newRecords(io.NewSectionReader(d.file, start, size), "file", start)
	pieces := &compressedPieces{perfData: d, plain: plain}
	if err := pieces.advance(); err != nil {
		return ignoreEOF(err)
	}
	const maxWindow = 128 << 20
	inflated, err := zstd.NewReader(pieces, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
	if err != nil {
		return err
	}
	defer inflated.Close()
	for r := newRecords(inflated, "compressed records", 0); err == nil; {
		if err = r.advance(); err == nil {
			err = d.record(r)
		}
	}
	return ignoreEOF(err)
}

func ignoreEOF(err error) error {
	if err == io.EOF {
		return nil
	}
	return err
}

// compressedPieces reads the bodies of the compressed records as one stream, and
// handles the plain records that it passes on the way.
type compressedPieces struct {
	*perfData
	plain *records
}

// advance moves to the next compressed record.
func (c *compressedPieces) advance() error {
	for {
		if err := c.plain.advance(); err != nil || c.plain.kind == recordCompressed {
			return err
		}
		if err := c.record(c.plain); err != nil {
			return err
		}
		c.plain.body = nil
	}
}

func (c *compressedPieces) Read(p []byte) (int, error) {
	for len(c.plain.body) == 0 {
		if err := c.advance(); err != nil {
			return 0, err
		}
	}
	n := copy(p, c.plain.body)
	c.plain.body = c.plain.body[n:]
	return n, nil
}

var errShortRecord = errors.New("is too short")

// record handles a record. Most start "u32 pid, u32 tid":
//
//	map    ..., u64 start, u64 size, u64 file offset, name
//	map 2  ..., u64 start, u64 size, u64 file offset, 24 bytes, u32 protection, u32, name
//	name   ..., name
//	fork   u32 pid, u32 parent
//	lost   u64, u64 count
//	ids    u64 count, {u64 index of an event, u64 id}...
func (d *perfData) record(r *records) (err error) {
	b := r.body
	switch kind := r.kind; {
	case kind == recordSample:
		err = d.sample(b, r.misc)
	case kind == recordMap && len(b) >= 32:
		err = d.mapped(b, b[32:], false)
	case kind == recordMap2 && len(b) >= 64:
		err = d.mapped(b, b[64:], le.Uint32(b[56:])&jitMap != 0)
	case kind == recordName && len(b) >= 8:
		if pid := le.Uint32(b); pid == le.Uint32(b[4:]) {
			const longest = 256
			d.process(pid).name = string(untilNUL(b[8:min(len(b), longest)]))
		}
	case kind == recordFork && len(b) >= 8:
		if pid, parent := le.Uint32(b), d.processes[le.Uint32(b[4:])]; parent != nil && pid != le.Uint32(b[4:]) {
			child := d.process(pid)
			child.name, child.maps = parent.name, parent.maps
		}
	case kind == recordLost && len(b) >= 16:
		d.lost += le.Uint64(b[8:])
	case kind == recordEventIDs:
		for b = b[min(8, len(b)):]; len(b) >= 16 && len(d.eventByID) < d.limits.maps; b = b[16:] {
			if index := le.Uint64(b); index < uint64(len(d.events)) {
				d.eventByID[le.Uint64(b[8:])] = int(index)
			}
		}
	case kind == recordAuxTrace:
		err = errors.New("holds a trace of the processor's branches, which cannot be read; record samples with -g")
	case kind == recordMap, kind == recordMap2, kind == recordName, kind == recordFork, kind == recordLost:
		err = errShortRecord
	}
	if err == nil {
		err = d.checkLimits()
	}
	if err != nil {
		return r.fail(err)
	}
	return nil
}

func (d *perfData) mapped(b, name []byte, absolute bool) error {
	if d.mapCount++; d.mapCount > d.limits.maps {
		return fmt.Errorf("the recording has more than %d memory maps", d.limits.maps)
	}
	start, size := le.Uint64(b[8:]), le.Uint64(b[16:])
	if start+size <= start {
		return nil
	}
	// simpleperf lists each file that was hit, so the others need no name.
	p, file := d.process(le.Uint32(b)), d.files[string(untilNUL(name))]
	p.maps = p.maps.with(mapping{start: start, end: start + size, offset: le.Uint64(b[24:]), file: file, absolute: absolute})
	return nil
}
