package trace

import (
	"encoding/binary"
	"time"
)

const eventsPerBatch = 1024

// lane holds one thread's records, each as three varints: the method index and
// action, the step in wall time and the step in CPU time.
type lane struct {
	chain
	id        uint32 // of the thread
	index     int    // into Trace.Threads
	wall, cpu uint64 // of the last record
	action    Action
	started   bool
	moved     bool // its clock has advanced since its first record
}

func (l *lane) append(s *spool, method int32, action Action, wall, cpu uint64) {
	l.room(s, 3*binary.MaxVarintLen64)
	b := binary.AppendUvarint(l.tail, uint64(method)<<2|uint64(action))
	b = binary.AppendUvarint(b, wall-l.wall)
	l.tail = binary.AppendUvarint(b, cpu-l.cpu)
	l.wall, l.cpu, l.action, l.started = wall, cpu, action, true
}

// cursor is a position in a lane.
type cursor struct {
	event Event
	rest  []byte
	chainReader
}

// uvarint decodes a value that lane.append wrote, so it needs no checks.
func uvarint(b []byte, i int) (value uint64, next int) {
	for shift := 0; ; shift += 7 {
		c := b[i]
		i++
		value |= uint64(c&0x7f) << (shift & 63)
		if c < 0x80 {
			return value, i
		}
	}
}

// advance moves to the next record and reports whether there is one.
func (c *cursor) advance(t *Trace) bool {
	if len(c.rest) == 0 {
		if c.rest = c.read(&t.spool); len(c.rest) == 0 {
			return false
		}
	}
	word, i := uvarint(c.rest, 0)
	wall, i := uvarint(c.rest, i)
	cpu, i := uvarint(c.rest, i)
	c.rest = c.rest[i:]
	c.event.Method, c.event.Action = int32(word>>2), Action(word&3)
	c.event.Time += time.Duration(wall) * t.unit
	c.event.CPU += time.Duration(cpu) * t.unit
	return true
}

// cursorHeap keeps the cursor with the earliest record first.
type cursorHeap []heapEntry

type heapEntry struct {
	time time.Duration // of the cursor's record
	*cursor
}

// place puts e at position i or below, wherever its time belongs.
func (h cursorHeap) place(i int, e heapEntry) {
	for child := 2*i + 1; child < len(h); i, child = child, 2*child+1 {
		if child+1 < len(h) && h[child+1].time < h[child].time {
			child++
		}
		if e.time <= h[child].time {
			break
		}
		h[i] = h[child]
	}
	h[i] = e
}

// Events passes all records to visit in order of time, a batch at a time, and
// stops at visit's first error. Visit must not keep the batch. A thread's own
// records keep the order of the file.
func (t *Trace) Events(visit func([]Event) error) error {
	if t.spool.err != nil {
		return t.spool.err
	}
	var heap cursorHeap
	for i, l := range t.lanes {
		c := &cursor{event: Event{Thread: uint16(i)}, chainReader: chainReader{chain: l.chain}}
		if c.advance(t) {
			heap = append(heap, heapEntry{c.event.Time, c})
		}
	}
	for i := len(heap)/2 - 1; i >= 0; i-- {
		heap.place(i, heap[i])
	}
	batch, n := make([]Event, eventsPerBatch), 0
	for len(heap) > 0 {
		// Copying the struct whole would stall on the narrow stores that just filled it.
		c, to := heap[0].cursor, &batch[n]
		to.Time, to.CPU, to.Method, to.Thread, to.Action = c.event.Time, c.event.CPU, c.event.Method, c.event.Thread, c.event.Action
		if c.advance(t) {
			heap.place(0, heapEntry{c.event.Time, c})
		} else {
			last := heap[len(heap)-1]
			if heap = heap[:len(heap)-1]; len(heap) > 0 {
				heap.place(0, last)
			}
		}
		if n++; n == len(batch) || len(heap) == 0 {
			if err := visit(batch[:n]); err != nil {
				return err
			}
			n = 0
		}
	}
	return t.spool.err
}
