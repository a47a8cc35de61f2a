package zipedit

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"strings"

	"github.com/artprof/artprof/libprofile/safebuf"
)

const (
	// alignmentExtra is the field that apksigner reads an entry's alignment
	// from: 16 bits of it, and then padding.
	alignmentExtra     = 0xd935
	alignmentExtraSize = 6

	pageSize     = 16 << 10
	maxAlignment = 64 << 10
)

func newEntry(f File) (*entry, error) {
	const version, firstOfJanuary1981 = 10, 1<<9 | 1<<5 | 1
	w := safebuf.NewWriter("zip header")
	w.Uint16("version needed", version)
	w.Zeros(6) // flags, method and time
	w.Uint16("date", firstOfJanuary1981)
	w.Raw32(crc32.ChecksumIEEE(f.Data))
	w.Uint32("compressed size", len(f.Data))
	w.Uint32("size", len(f.Data))
	w.Uint16("name length", len(f.Name))
	w.Uint16("extra length", 0)
	shared, err := w.Finish()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	record := append(le.AppendUint16([]byte(centralMagic), version), shared...)
	record = append(record, make([]byte, centralSize-len(record))...)
	return &entry{
		name:     f.Name,
		stored:   true,
		record:   append(record, f.Name...),
		offsetAt: centralSize - 4,
		header:   append(append([]byte(localMagic), shared...), f.Name...),
		body:     io.NewSectionReader(bytes.NewReader(f.Data), 0, int64(len(f.Data))),
	}, nil
}

// alignment returns what the offset of the entry's data must be a multiple of.
func (e *entry) alignment() int64 {
	if !e.stored {
		return 1
	}
	had := min(e.dataOffset&-e.dataOffset, maxAlignment)
	if strings.HasSuffix(e.name, ".so") {
		return max(had, pageSize)
	}
	return max(had, 4)
}

// output counts what is written. Its first error sticks.
type output struct {
	w      io.Writer
	offset int64
	err    error
	buf    [32 << 10]byte
}

func (o *output) Write(p []byte) (int, error) {
	if o.offset += int64(len(p)); o.err == nil && o.offset > MaxSize {
		o.err = fmt.Errorf("the result is %w", errTooLarge)
	}
	if o.err == nil {
		_, o.err = o.w.Write(p)
	}
	return len(p), o.err
}

func (o *output) write(parts ...[]byte) {
	for _, p := range parts {
		_, _ = o.Write(p) // the error sticks
	}
}

func (o *output) writeEntry(e *entry) {
	if o.err != nil {
		return
	}
	alignment := e.alignment()
	shortfall := func(extraSize int) int { return int(-(o.offset + int64(len(e.header)+extraSize)) & (alignment - 1)) }
	extra := e.extra
	if shortfall(len(extra)) != 0 {
		extra = withoutPadding(extra)
		if padding := shortfall(len(extra) + alignmentExtraSize); len(extra)+alignmentExtraSize+padding <= math.MaxUint16 {
			extra = le.AppendUint16(extra, alignmentExtra)
			extra = le.AppendUint16(extra, uint16(2+padding))
			extra = le.AppendUint16(extra, uint16(min(alignment, pageSize)))
			extra = append(extra, make([]byte, padding)...)
		} else {
			o.write(make([]byte, shortfall(len(extra)))) // no room in the header, so before it
		}
		le.PutUint16(e.header[localSize-2:], uint16(len(extra)))
	}
	le.PutUint32(e.record[e.offsetAt:], uint32(o.offset))
	o.write(e.header, extra)
	if n, err := io.CopyBuffer(o, e.body, o.buf[:]); o.err == nil && n < e.body.Size() {
		if err == nil {
			err = io.ErrUnexpectedEOF
		}
		o.err = fmt.Errorf("%s: %w", e.name, err)
	}
}

// withoutPadding copies extra fields, but for apksigner's padding and zipalign's zeros.
func withoutPadding(extra []byte) (kept []byte) {
	eachExtra(extra, func(id uint16, start, end int) {
		if id != alignmentExtra && id != 0 {
			kept = append(kept, extra[start:end]...)
		}
	})
	return kept
}

func (o *output) writeDirectory(entries []*entry, comment []byte) {
	start := o.offset
	for _, e := range entries {
		o.write(e.record)
	}
	o.write(endRecords(uint64(len(entries)), start, o.offset, comment))
}

// endRecords returns what follows a directory that lies from start to offset.
func endRecords(count uint64, start, offset int64, comment []byte) (end []byte) {
	size := offset - start
	if count > math.MaxUint16 {
		const version = 45
		end = le.AppendUint64([]byte(end64Magic), end64Size-12)
		end = le.AppendUint16(le.AppendUint16(end, version), version)
		for _, n := range []uint64{0 /* disks */, count, count, uint64(size), uint64(start)} {
			end = le.AppendUint64(end, n)
		}
		end = le.AppendUint32(append(end, locatorMagic...), 0)
		end = le.AppendUint32(le.AppendUint64(end, uint64(offset)), 1)
		count = math.MaxUint16
	}
	end = le.AppendUint32(append(end, endMagic...), 0)
	end = le.AppendUint16(le.AppendUint16(end, uint16(count)), uint16(count))
	end = le.AppendUint32(le.AppendUint32(end, uint32(size)), uint32(start))
	return append(le.AppendUint16(end, uint16(len(comment))), comment...)
}
