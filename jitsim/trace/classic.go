package trace

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"time"
)

var le = binary.LittleEndian

// classic reads a file that starts with its text:
//
//	text section, header, record...
func (r *reader) classic() error {
	r.Version = 1 // until the header says
	if head := r.in.peek(len("*version\n3\n")); len(head) > 10 && head[10] == '\n' && head[9] >= '1' && head[9] <= '3' {
		r.Version = int(head[9] - '0')
	}
	threads, err := r.textSection(func() (string, error) { return r.in.line("the text that comes before the records") })
	if err != nil {
		return err
	}
	recordSize, damage := r.header()
	if err := r.nameThreads(threads...); err != nil {
		return err
	}
	if damage != nil {
		return r.keepRecords(damage)
	}
	if r.packets() {
		return fmt.Errorf("a trace of version %d cannot start with text", r.Version)
	}
	return r.keepRecords(r.records(recordSize))
}

// headed reads a file that starts with its header.
func (r *reader) headed() error {
	recordSize, err := r.header()
	switch {
	case err != nil:
		return err
	case r.packets():
		return r.keepRecords(r.readPackets())
	case !r.Streaming:
		return errors.New("this is only the binary half of a method trace: the text that names its methods is missing")
	}
	return r.keepRecords(r.records(recordSize))
}

// header reads the binary header and returns the size of a record:
//
//	"SLOW", u2 version, u2 header size, u8 start time, [u2 record size], zeros
//
// Versions 4 and 5 go on differently: see [reader.packetHeader].
func (r *reader) header() (recordSize int, err error) {
	const fixedPart = 16
	b := r.in.peek(headerSize)
	if len(b) < fixedPart {
		return 0, r.in.cutShort("the binary header")
	}
	version := le.Uint16(b[4:])
	format := Format{Version: int(version)}
	if version&^0xF == streamingBit {
		format = Format{Version: int(version & 0xF), Streaming: true}
	}
	switch {
	case string(b[:4]) != magic || version > 0xFF && r.in.offset() > 0:
		return 0, r.in.damaged("no binary header follows the text")
	case !format.valid():
		return 0, fmt.Errorf("method trace version %#x is not supported (1 to 5 are)", version)
	}
	r.Format = format
	size := headerSize
	if format.packets() {
		r.unit = time.Nanosecond
	} else {
		size, recordSize = int(le.Uint16(b[6:])), format.recordSize()
		if size < fixedPart {
			return 0, r.in.damaged("the binary header claims to be %d bytes long", size)
		}
	}
	if b, err = r.in.take(size, "the binary header"); err != nil {
		return 0, err
	}
	if format.packets() {
		return 0, r.packetHeader(b)
	}
	if format.Version == 3 && size >= fixedPart+2 {
		if stated := int(le.Uint16(b[fixedPart:])); stated != 0 && stated != recordSize {
			return 0, r.in.damaged("the header gives records %d bytes in place of %d, as when a trace has been saved as text", stated, recordSize)
		}
	}
	return recordSize, nil
}

// records reads fixed-size records to the end of the file:
//
//	u1 thread, u4 method word, u4 time             (version 1)
//	u2 thread, u4 method word, u4 time             (version 2)
//	u2 thread, u4 method word, u4 CPU, u4 wall     (version 3)
//
// In a streaming file, a thread of 0 introduces a name or the summary.
func (r *reader) records(size int) error {
	for {
		b := r.in.peek(size)
		if r.Streaming && len(b) >= 2 && le.Uint16(b) == 0 {
			if done, err := r.streamingEntry(); done || err != nil {
				return err
			}
			continue
		}
		switch {
		case len(b) >= size:
		case len(b) > 0:
			return r.in.cutShort("a record")
		case r.Streaming:
			return r.in.damaged(noSummary)
		case r.in.err != io.EOF:
			return r.in.cutShort("its gzip stream")
		default:
			return nil
		}
		for ; len(b) >= size; b = b[size:] {
			thread, rest := uint32(le.Uint16(b)), b[2:size]
			if r.Version == 1 {
				thread, rest = uint32(b[0]), b[1:size]
			} else if thread == 0 && r.Streaming {
				break
			}
			l := r.recentLanes[thread%uint32(len(r.recentLanes))]
			if l == nil || l.id != thread {
				var err error
				if l, err = r.thread(thread); err != nil {
					return err
				}
			}
			last := l.wall
			if !l.started && r.latest >= wrapPeriod {
				last = r.latest - wrapPeriod/2
			}
			wall := unwrap(last, le.Uint32(rest[len(rest)-4:]))
			cpu := wall
			if r.Version == 3 {
				cpu = unwrap(l.cpu, le.Uint32(rest[4:]))
			}
			if err := r.add(l, uint64(le.Uint32(rest)), wall, cpu); err != nil {
				return err
			}
			r.in.pos += size
		}
	}
}

const noSummary = "the file ends without its summary, as when it is copied before tracing has finished, or the process is killed"

// wrapPeriod is the 71.6 minutes after which a record's microseconds start again.
const wrapPeriod = 1 << 32

// unwrap returns the first time from last on whose low 32 bits are t. A step
// back of under a minute is jitter, not a wait of more than an hour.
func unwrap(last uint64, t uint32) uint64 {
	const jitter = uint32(time.Minute / time.Microsecond)
	step := t - uint32(last)
	if -step < jitter && uint64(-step) <= last {
		return last
	}
	return last + uint64(step)
}

// streamingEntry reads what follows a thread of 0:
//
//	1, u2 length, method line
//	2, u2 thread, u2 length, name
//	3, u4 length, text section
func (r *reader) streamingEntry() (done bool, err error) {
	b, err := r.in.take(3, "a record")
	if err != nil {
		return false, err
	}
	switch op := b[2]; op {
	case opMethod:
		line, err := r.sizedText("a method's name")
		if err != nil {
			return false, err
		}
		return false, r.methodLine(line)
	case opThread:
		return false, r.threadName(2)
	case opSummary:
		if b, err = r.in.take(4, "the summary"); err != nil {
			return false, err
		}
		return true, r.summary(int64(le.Uint32(b)))
	default:
		return false, r.in.damaged("unknown entry type %d", op)
	}
}
