package trace

import (
	"encoding/binary"
	"math"
	"time"
)

const eventsPerBatch = 1024

// lane holds one thread's records, each as three varints: the method index and
// action, the step in wall time and the step in CPU time.
type lane struct {
	chain
	index     int    // of the thread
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
type cursorHeap []*cursor

func (h cursorHeap) siftDown(i int) {
	for {
		child := 2*i + 1
		if child+1 < len(h) && h[child+1].event.Time < h[child].event.Time {
			child++
		}
		if child >= len(h) || h[i].event.Time <= h[child].event.Time {
			return
		}
		h[i], h[child] = h[child], h[i]
		i = child
	}
}

// runnerUp returns the time up to which the first cursor stays first.
func (h cursorHeap) runnerUp() time.Duration {
	limit := time.Duration(math.MaxInt64)
	for _, c := range h[1:min(3, len(h))] {
		limit = min(limit, c.event.Time)
	}
	return limit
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
			heap = append(heap, c)
		}
	}
	for i := len(heap)/2 - 1; i >= 0; i-- {
		heap.siftDown(i)
	}
	batch := make([]Event, 0, eventsPerBatch)
	for len(heap) > 0 {
		c, limit, more := heap[0], heap.runnerUp(), true
		for more && c.event.Time <= limit && len(batch) < cap(batch) {
			// Copying the struct whole would stall on the narrow stores that just filled it.
			e := &c.event
			batch = batch[:len(batch)+1]
			to := &batch[len(batch)-1]
			to.Time, to.CPU, to.Method, to.Thread, to.Action = e.Time, e.CPU, e.Method, e.Thread, e.Action
			more = c.advance(t)
		}
		if !more {
			heap[0] = heap[len(heap)-1]
			heap = heap[:len(heap)-1]
		}
		heap.siftDown(0)
		if len(batch) == cap(batch) || len(heap) == 0 {
			if err := visit(batch); err != nil {
				return err
			}
			batch = batch[:0]
		}
	}
	return t.spool.err
}
