package trace

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"time"
)

// tickClock is the processor's counter, by which ART 17 times the records of
// versions 4 and 5. Earlier writers of those versions leave it zero in the header,
// and that is the only sign of which layout the records have.
type tickClock struct {
	start, perSecond uint64
	// cpuOnly says that records hold a thread's CPU nanoseconds in place of ticks.
	cpuOnly bool
}

func (c *tickClock) present() bool { return c.perSecond != 0 }

// nanoseconds returns the time since tracing began.
func (c *tickClock) nanoseconds(ticks uint64) uint64 {
	if c.cpuOnly {
		return ticks
	}
	high, low := bits.Mul64(ticks-min(ticks, c.start), uint64(time.Second))
	if high >= c.perSecond {
		return math.MaxUint64
	}
	ns, _ := bits.Div64(high, low, c.perSecond)
	return ns
}

// packetHeader reads the rest of the header of versions 4 and 5:
//
//	"SLOW", u2 version, u8 start time, u8 start tick, u8 ticks a second, 2 zeros
func (r *reader) packetHeader(b []byte) error {
	r.ticks = tickClock{start: le.Uint64(b[14:]), perSecond: le.Uint64(b[22:])}
	switch {
	case le.Uint16(b[30:]) != 0:
		return r.unknownLayout(30, "the header has a field where zeros should be")
	case r.ticks.start != 0 && !r.ticks.present():
		return r.unknownLayout(22, "the header has a start tick but no frequency")
	}
	return nil
}

// tickRecords reads size bytes of ART 17's records, and returns how many there were:
//
//	signed LEB128 ticks<<2|action, [LEB128 CPU time], [signed LEB128 method id]
//
// Each is the change since the packet's previous one. Only an entry names its method.
func (r *reader) tickRecords(l *lane, size int64) (count uint32, err error) {
	var word, cpu, method uint64
	for ; size > 0; count++ {
		b := r.nextRecord(size)
		step, n := sleb128(b)
		word += step
		if r.Version == 5 && n > 0 {
			step, more := binary.Uvarint(b[n:])
			cpu, n = cpu+step, extend(n, more)
		}
		action := Action(word & 3)
		if action == Enter && n > 0 {
			step, more := sleb128(b[n:])
			method, n = method+step, extend(n, more)
		}
		if n == 0 {
			return count, r.badRecord(b, size)
		}
		r.in.pos += n
		size -= int64(n)
		if err := r.addTickRecord(l, action, method, word>>2, cpu); err != nil {
			return count, err
		}
	}
	return count, nil
}

// extend adds the size of a number to that of a record, or returns 0 if there was no number.
func extend(size, more int) int {
	if more <= 0 {
		return 0
	}
	return size + more
}

func (r *reader) addTickRecord(l *lane, action Action, method, ticks, cpu uint64) error {
	if r.Records == 0 && r.Version == 4 {
		// Only the summary names the clock, and it comes last or never. But a
		// thread's CPU time starts from 0, and the counter has run since boot.
		r.ticks.cpuOnly = r.ticks.perSecond == 1 || ticks < r.ticks.start/2
	}
	switch {
	case action == Enter:
		if r.openCalls++; r.openCalls > MaxOpenCalls {
			return fmt.Errorf("more than %d calls are in progress at once, so the trace has lost its returns", MaxOpenCalls)
		}
		l.calls = append(l.calls, method)
	case action > Unwind:
	case len(l.calls) == 0:
		return nil // nothing says which method this leaves
	default:
		r.openCalls--
		method, l.calls = l.calls[len(l.calls)-1], l.calls[:len(l.calls)-1]
	}
	wall := r.ticks.nanoseconds(ticks)
	if r.Version == 4 {
		cpu = wall
	}
	return r.add(l, method&^3|uint64(action), wall, cpu)
}
