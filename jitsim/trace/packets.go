package trace

import (
	"encoding/binary"
	"fmt"
)

// LayoutError is a trace of version 4 or 5 whose packets fit no known layout. ART
// has changed them more than once without changing the version.
type LayoutError struct {
	Version int
	Offset  int64
	Cause   string
}

func (e *LayoutError) Error() string {
	return fmt.Sprintf("offset %#x: %s, so this is neither Android 16's nor Android 17's layout of trace version %d; record in the default format, version 3",
		e.Offset, e.Cause, e.Version)
}

func (r *reader) unknownLayout(offset int64, cause string) error {
	return &LayoutError{r.Version, offset, cause}
}

// misfit reports bytes that break the layout. Once records have been read in that
// layout, they are damage.
func (r *reader) misfit(offset int64, format string, args ...any) error {
	if r.layoutConfirmed {
		return &FormatError{offset, fmt.Sprintf(format, args...)}
	}
	return r.unknownLayout(offset, fmt.Sprintf(format, args...))
}

// running holds the values that a packet's records change step by step.
type running struct{ word, wall, cpu uint64 }

// readPackets reads what follows the header in versions 4 and 5:
//
//	0, u4 thread, u2 length, name
//	1, u8 method id, u2 length, class <tab> name <tab> signature <tab> source file
//	2, u4 thread, u3 count, u4 size, records
//	3, u2 length, text section
func (r *reader) readPackets() error {
	var previous running
	var previousLane *lane
	for {
		if len(r.in.peek(1)) == 0 {
			return r.in.damaged(noSummary)
		}
		kind := r.in.buf[r.in.pos]
		r.in.pos++
		var err error
		switch kind {
		case packetThread:
			err = r.threadName(4)
		case packetMethod:
			err = r.methodPacket()
		case packetEvents:
			previousLane, err = r.eventsPacket(&previous, previousLane)
		case packetSummary:
			b, err := r.in.take(2, "the summary")
			if err != nil {
				return err
			}
			return r.summary(int64(le.Uint16(b)))
		default:
			r.in.pos--
			err = r.misfit(r.in.offset(), "unknown packet type %d", kind)
		}
		if err != nil {
			return err
		}
	}
}

func (r *reader) methodPacket() error {
	offset := r.in.offset() - 1
	b, err := r.in.take(8, "a method's name")
	if err != nil {
		return err
	}
	id := le.Uint64(b)
	text, err := r.sizedText("a method's name")
	ok := wellFormed(text)
	switch {
	case len(r.methodIndex) == 0 && (!ok || text[len(text)-1] != '\n'):
		return r.unknownLayout(offset, "the first method packet is malformed or cut short (ART builds from February to June 2024 wrote an incompatible draft)")
	case err != nil:
		return err
	case !ok:
		r.skippedLines++
		return nil
	}
	return r.defineMethod(id, text)
}

// eventsPacket reads records by the packet's size, and checks the layout by its
// count. Values is where the previous packet of records left off.
func (r *reader) eventsPacket(values *running, previous *lane) (*lane, error) {
	offset := r.in.offset() - 1
	b, err := r.in.take(11, "a packet of records")
	if err != nil {
		return nil, err
	}
	stated, size := le.Uint32(b[4:])&0xFFFFFF, int64(le.Uint32(b[7:]))
	l, err := r.thread(le.Uint32(b))
	if err != nil {
		return nil, err
	}
	var count uint32
	if r.ticks.present() {
		count, err = r.tickRecords(l, size)
	} else {
		count, err = r.wordRecords(l, size, values, l == previous)
	}
	// Android 16 keeps only the low bits of the count, and the count of a batch
	// that it has split includes the earlier parts.
	fits := count == stated || !r.ticks.present() && (r.layoutConfirmed || uint16(count) == uint16(stated))
	if err == nil && !fits {
		err = r.misfit(offset, "a packet of %d records reads as %d", stated, count)
	}
	r.layoutConfirmed = r.layoutConfirmed || count > 0
	return l, err
}

// wordRecords reads size bytes of Android 16's records, and returns how many there were.
func (r *reader) wordRecords(l *lane, size int64, values *running, sameThread bool) (count uint32, err error) {
	for ; err == nil && size > 0; count++ {
		b := r.nextRecord(size)
		step, n := r.decodeStep(b)
		if n == 0 {
			return count, r.badRecord(b, size)
		}
		r.in.pos += n
		size -= int64(n)
		// When ART splits a huge batch, the second part goes on from the first.
		if count == 0 && (!sameThread || step.wall >= l.wall || r.isDefined(step.word&^3)) {
			*values = running{}
		}
		values.word += step.word
		values.wall += step.wall
		values.cpu += step.cpu
		err = r.add(l, values.word, values.wall, values.cpu)
	}
	return count, err
}

const maxRecordSize = 3 * binary.MaxVarintLen64

// nextRecord returns bytes that start with a record, in a packet with some bytes left.
func (r *reader) nextRecord(left int64) []byte {
	b := r.in.peek(maxRecordSize)
	return b[:min(int64(len(b)), left)]
}

// badRecord says why the result of nextRecord holds no record.
func (r *reader) badRecord(b []byte, left int64) error {
	if int64(len(b)) < min(left, maxRecordSize) {
		return r.in.cutShort("a record")
	}
	return r.misfit(r.in.offset(), "a record is malformed")
}

func (r *reader) isDefined(id uint64) bool {
	index, ok := r.methodIndex[id]
	return ok && r.names.defined[index]
}

// decodeStep decodes a record and returns its size, or 0 if b does not hold one:
//
//	signed LEB128 method word, LEB128 wall time, [LEB128 CPU time]
func (r *reader) decodeStep(b []byte) (step running, size int) {
	if step.word, size = sleb128(b); size == 0 {
		return step, 0
	}
	var n int
	step.wall, n = binary.Uvarint(b[size:])
	size = extend(size, n)
	if step.cpu = step.wall; r.Version == 5 && size > 0 {
		step.cpu, n = binary.Uvarint(b[size:])
		size = extend(size, n)
	}
	return step, size
}

// sleb128 decodes a signed number as two's complement. Its size is 0 if b does not hold one.
func sleb128(b []byte) (value uint64, size int) {
	for i, c := range b[:min(len(b), binary.MaxVarintLen64)] {
		value |= uint64(c&0x7f) << (7 * i)
		if c < 0x80 {
			if c&0x40 != 0 {
				value |= ^uint64(0) << (7 * (i + 1))
			}
			return value, i + 1
		}
	}
	return 0, 0
}
