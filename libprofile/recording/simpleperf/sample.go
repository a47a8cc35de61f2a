package simpleperf

import (
	"math"
	"math/bits"
)

// The bits of an event's sample type, which say what fields its samples have.
const (
	sampleAddress    = 1 << 0
	sampleThread     = 1 << 1
	sampleTime       = 1 << 2
	sampleData       = 1 << 3
	sampleCounters   = 1 << 4
	sampleCallChain  = 1 << 5
	sampleID         = 1 << 6
	sampleCPU        = 1 << 7
	samplePeriod     = 1 << 8
	sampleStreamID   = 1 << 9
	sampleIdentifier = 1 << 16
)

// Marks in a call chain, which say whose the addresses after them are.
const (
	firstMark = math.MaxUint64 - 4094
	userMark  = math.MaxUint64 - 511
)

// words reads a sample's 64-bit fields.
type words struct {
	rest    []byte
	present uint64 // the sample type
	short   bool
}

func (w *words) next() uint64 {
	if len(w.rest) < 8 {
		w.short = true
		return 0
	}
	value := le.Uint64(w.rest)
	w.rest = w.rest[8:]
	return value
}

// field reads a field, or returns 0 if samples lack it.
func (w *words) field(bit uint64) uint64 {
	if w.present&bit == 0 {
		return 0
	}
	return w.next()
}

// skipCounters skips the counters of "--add-counter". The format has bits 0 and 1
// for two times, 2 and 4 for two more words with each value, and 3 for a list.
func (w *words) skipCounters(format uint64) {
	count := uint64(1)
	if format&8 != 0 {
		count = min(w.next(), uint64(len(w.rest)))
	}
	for range uint64(bits.OnesCount64(format&3)) + count*uint64(1+bits.OnesCount64(format&(4|16))) {
		w.next()
	}
}

// sample reads a sample. All events put their id in the same place, so the first
// event's layout serves until the id tells which it is.
func (d *perfData) sample(body []byte, misc uint16) error {
	w := words{rest: body, present: d.events[0].sampleType}
	id := w.field(sampleIdentifier)
	address, pid, time := w.field(sampleAddress), uint32(w.field(sampleThread)), w.field(sampleTime)
	w.field(sampleData)
	id |= w.field(sampleID)

	index := d.eventByID[id]
	event := &d.events[index]
	w.present = event.sampleType
	w.field(sampleStreamID)
	w.field(sampleCPU)
	period := w.field(samplePeriod)
	if w.present&samplePeriod == 0 {
		period = event.period
	}
	if w.present&sampleCounters != 0 {
		w.skipCounters(event.readFormat)
	}
	depth := w.field(sampleCallChain)
	if w.short || depth > uint64(len(w.rest)/8) {
		return errShortRecord
	}

	const modeMask, userMode = 7, 2
	p, user := d.process(pid), misc&modeMask == userMode
	d.chain = d.chain[:0]
	for i := uint64(0); i <= depth; i, address = i+1, w.next() {
		switch {
		case address >= firstMark:
			user = address == userMark
		case user:
			frame := &d.unmapped
			if m := p.maps.find(address); m != nil && m.file != nil {
				frame = m.frame(address)
			}
			d.chain = append(d.chain, frame)
		}
	}
	d.add(p, d.chain, time, period, index == d.weighing)
	return nil
}
