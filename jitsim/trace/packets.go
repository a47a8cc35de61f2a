package trace

import (
	"encoding/binary"
	"fmt"
)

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
			err = r.in.damaged("unknown packet type %d", kind)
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
	m, ok := parseMethod(text)
	switch {
	case len(r.Methods) == 0 && (!ok || text[len(text)-1] != '\n'):
		return fmt.Errorf("offset %#x: the first method packet is malformed or cut short; ART builds from February to June 2024 wrote an incompatible draft of this version", offset)
	case err != nil:
		return err
	case !ok:
		r.skippedLines++
		return nil
	}
	return r.defineMethod(id, m)
}

// eventsPacket reads records by the packet's size, because ART keeps only the low
// bits of the count. Values is where the previous packet of records left off.
func (r *reader) eventsPacket(values *running, previous *lane) (*lane, error) {
	b, err := r.in.take(11, "a packet of records")
	if err != nil {
		return nil, err
	}
	left := int64(le.Uint32(b[7:]))
	l, err := r.thread(le.Uint32(b))
	for first := true; err == nil && left > 0; first = false {
		b := r.in.peek(3 * binary.MaxVarintLen64)
		step, n := r.decodeStep(b[:min(int64(len(b)), left)])
		if n == 0 {
			if int64(len(b)) < min(left, 3*binary.MaxVarintLen64) {
				return nil, r.in.cutShort("a record")
			}
			return nil, r.in.damaged("a record is malformed")
		}
		r.in.pos += n
		left -= int64(n)
		// When ART splits a huge batch, the second part goes on from the first.
		if first && (l != previous || step.wall >= l.wall || r.isDefined(step.word&^3)) {
			*values = running{}
		}
		values.word += step.word
		values.wall += step.wall
		values.cpu += step.cpu
		err = r.add(l, values.word, values.wall, values.cpu)
	}
	return l, err
}

func (r *reader) isDefined(id uint64) bool {
	index, ok := r.methodIndex[id]
	return ok && r.Methods[index].Name != ""
}

// decodeStep decodes a record and returns its size, or 0 if b does not hold one:
//
//	signed LEB128 method word, LEB128 wall time, [LEB128 CPU time]
func (r *reader) decodeStep(b []byte) (step running, size int) {
	for shift := 0; ; {
		if size == len(b) || size == binary.MaxVarintLen64 {
			return step, 0
		}
		c := b[size]
		size++
		step.word |= uint64(c&0x7f) << shift
		if shift += 7; c < 0x80 {
			if c&0x40 != 0 {
				step.word |= ^uint64(0) << shift
			}
			break
		}
	}
	var n int
	if step.wall, n = binary.Uvarint(b[size:]); n <= 0 {
		return step, 0
	}
	size += n
	if step.cpu = step.wall; r.Version == 5 {
		if step.cpu, n = binary.Uvarint(b[size:]); n <= 0 {
			return step, 0
		}
		size += n
	}
	return step, size
}
