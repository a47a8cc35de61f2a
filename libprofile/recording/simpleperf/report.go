package simpleperf

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/artprof/artprof/internal/protoscan"
	"github.com/artprof/artprof/libprofile/recording"
	"github.com/artprof/artprof/libprofile/recording/internal/frames"
)

// The fields of a record in the protobuf form.
const (
	reportSample = 1
	reportLost   = 2
	reportFile   = 3
	reportThread = 4
	reportMeta   = 5
)

// How a frame ran, which is stated only under --show-execution-type.
const (
	ranInterpreted = 1
	ranJIT         = 2
)

// report is the state of reading the protobuf form.
type report struct {
	*session
	files      map[uint32]*reportedFile
	pids       map[uint32]uint32 // by thread
	eventNames []string
	weighing   int
	symbolData int

	byPlace  map[place]*frames.Frame
	unmapped frames.Frame
	chain    []*frames.Frame
}

type reportedFile struct {
	// byType has the file once for each execution type. simpleperf puts a method's
	// JIT frames in its dex file, so that alone does not tell how a frame ran.
	byType  [ranJIT + 1]*frames.File
	symbols []string
}

// place is how a sample refers to a frame.
type place struct {
	file   uint32
	symbol int32
	ran    uint8
}

// readReport reads the file twice, since samples come before what they refer to.
func (s *session) readReport(file *io.SectionReader) error {
	r := &report{session: s, files: map[uint32]*reportedFile{}, pids: map[uint32]uint32{}, byPlace: map[place]*frames.Frame{}}
	s.Format, r.unmapped.File = "simpleperf protobuf report", frames.NewFile("")
	if err := r.each(file, r.definition); err != nil {
		return err
	}
	if len(r.eventNames) > 0 {
		r.weighing = s.weighingEvent(r.eventNames)
	}
	if err := r.each(file, func(field protowire.Number, m protoscan.Message) {
		if field == reportSample {
			r.sample(m)
		}
	}); err != nil {
		return err
	}
	for _, frame := range r.byPlace {
		if frame.File.Managed && frame.File.Tier == recording.UnknownTier {
			s.Blind = []string{`This form does not tell JIT from interpreted frames, unless "simpleperf report-sample" is given --show-execution-type. perf.data does.`}
		}
	}
	return nil
}

// each visits the content of every record:
//
//	"SIMPLEPERF", u16 1, {u32 size, record}..., u32 0
func (r *report) each(file *io.SectionReader, visit func(protowire.Number, protoscan.Message)) error {
	in := bufio.NewReaderSize(io.NewSectionReader(file, 0, file.Size()), 1<<17)
	var header [len(reportMagic) + 2]byte
	if _, err := io.ReadFull(in, header[:]); err != nil {
		return cutShort(0, "header", err)
	}
	if version := le.Uint16(header[len(reportMagic):]); version != 1 {
		return malformed(int64(len(reportMagic)), "version", "%d is not supported (1 is)", version)
	}
	doc := &protoscan.Document{Section: "file"}
	var record []byte
	for offset := int64(len(header)); doc.Err() == nil; offset += 4 + int64(len(record)) {
		if _, err := io.ReadFull(in, header[:4]); err != nil {
			return cutShort(offset, "record", err)
		}
		size := int64(le.Uint32(header[:]))
		switch {
		case size == 0:
			return nil
		case size > MaxRecordSize:
			return malformed(offset, "record", "its %d bytes are past the limit of %d", size, MaxRecordSize)
		case size > file.Size()-offset:
			return cutShort(offset, "record", io.EOF)
		}
		record = slices.Grow(record[:0], int(size))[:size]
		if _, err := io.ReadFull(in, record); err != nil {
			return cutShort(offset, "record", err)
		}
		for m := doc.Message(record, int(offset+4)); m.Next(); {
			visit(m.Field, m.Message())
			if err := r.checkLimits(); err != nil {
				doc.Fail(int(offset), "record", err)
			}
		}
	}
	return doc.Err()
}

func (r *report) checkLimits() error {
	switch {
	case r.symbolData > r.limits.symbolData:
		return fmt.Errorf("the recording has more than %d bytes of names", r.limits.symbolData)
	case len(r.byPlace) > r.limits.frames:
		return fmt.Errorf("the recording has more than %d different frames", r.limits.frames)
	}
	return r.session.checkLimits()
}

// keep copies a name, and counts it against the limits.
func (r *report) keep(name []byte) string {
	r.symbolData += len(name)
	r.symbols++
	return string(name)
}

// definition reads any record but a sample:
//
//	lost    2 count
//	file    1 id, 2 path, 3 symbols
//	thread  1 id, 2 pid, 3 name
//	meta    1 events, 2 package, 4 API level
func (r *report) definition(field protowire.Number, m protoscan.Message) {
	if field < reportLost || field > reportMeta {
		return
	}
	var numbers [3]uint64
	var texts [5][]string
	for m.Next() && r.symbols <= r.limits.symbols {
		switch {
		case field == reportLost && m.Field <= 2, field == reportThread && m.Field <= 2, field == reportFile && m.Field == 1:
			numbers[m.Field] = m.Uint()
		case int(m.Field) < len(texts) && (field != reportFile || m.Field != 4):
			texts[m.Field] = append(texts[m.Field], r.keep(m.Bytes()))
		}
	}
	text := func(field int) string { return strings.Join(texts[field], "") }
	r.symbols++
	switch field {
	case reportLost:
		r.lost += numbers[2]
	case reportFile:
		r.files[uint32(numbers[1])] = newReportedFile(text(2), texts[3])
	case reportThread:
		if r.pids[uint32(numbers[1])] = uint32(numbers[2]); numbers[1] == numbers[2] {
			r.process(uint32(numbers[2])).name = text(3)
		}
	case reportMeta:
		r.eventNames, r.Package = texts[1], text(2)
		r.API, _ = strconv.Atoi(text(4))
	}
}

func newReportedFile(path string, symbols []string) *reportedFile {
	file := frames.NewFile(path)
	f := &reportedFile{byType: [...]*frames.File{file, file, file}, symbols: symbols}
	if file.Tier == recording.Interpreter {
		for ran, tier := range [...]recording.Tier{recording.UnknownTier, ranInterpreted: recording.Interpreter, ranJIT: recording.JIT} {
			f.byType[ran] = &frames.File{Path: file.Path, Managed: true, Tier: tier}
		}
	}
	return f
}

// sample reads 1 time, 2 thread, 3 frames from the innermost, 4 events and 5 the event's index.
func (r *report) sample(m protoscan.Message) {
	var values [6]uint64
	for r.chain = r.chain[:0]; m.Next() && len(r.byPlace) <= r.limits.frames; {
		if m.Field == 3 {
			if frame := r.frame(m.Message()); frame.File.Path != "[kernel.kallsyms]" {
				r.chain = append(r.chain, frame)
			}
		} else if int(m.Field) < len(values) {
			values[m.Field] = m.Uint()
		}
	}
	r.add(r.process(r.pids[uint32(values[2])]), r.chain, values[1], values[4], int(values[5]) == r.weighing)
}

// frame reads 1 address in the file, 2 file, 3 symbol or -1, and 4 execution type.
func (r *report) frame(m protoscan.Message) *frames.Frame {
	var values [5]uint64
	for m.Next() {
		if int(m.Field) < len(values) {
			values[m.Field] = m.Uint()
		}
	}
	at, file := place{file: uint32(values[2]), symbol: int32(values[3])}, r.files[uint32(values[2])]
	if file == nil {
		return &r.unmapped
	}
	if values[4] <= ranJIT {
		at.ran = uint8(values[4])
	}
	frame := r.byPlace[at]
	if frame == nil {
		frame = &frames.Frame{File: file.byType[at.ran]}
		if at.symbol >= 0 && int(at.symbol) < len(file.symbols) {
			frame.Symbol = file.symbols[at.symbol]
		}
		// The form lacks where a dex file starts in its container, so the address is
		// of use only for one that was extracted. A JIT frame's is another overload's.
		if at.ran != ranJIT && strings.HasSuffix(frame.File.Path, ".dex") && frame.File.Tier != recording.AOT {
			frame.CodeOffset, frame.OffsetIsHint = uint32(values[1]), true
		}
		r.byPlace[at] = frame
	}
	return frame
}
