package trace

import (
	"math"
	"time"
)

const eventsPerBatch = 1024

// lane holds one thread's records. Each is a 64-bit word of, from the bottom, the
// action, the method index, the step in wall time and the step in CPU time. If a
// step is too long for that, the word has a wall step of longStep, and two more
// words hold the steps. Varints would be smaller, but their lengths are branches
// that the processor cannot predict.
type lane struct {
	chain
	id        uint32 // of the thread
	index     int    // into Trace.Threads
	wall, cpu uint64 // of the last record
	action    Action
	started   bool
	moved     bool     // its clock has advanced since its first record
	calls     []uint64 // ids of the methods in progress, where exits do not name them
}

const (
	methodShift = 2
	wallShift   = 24 // leaves room for MaxMethods
	cpuShift    = 44
	longStep    = 1<<(cpuShift-wallShift) - 1
)

func (l *lane) append(s *spool, method int32, action Action, wall, cpu uint64) {
	l.room(s, 3*8)
	word, wallStep, cpuStep := uint64(method)<<methodShift|uint64(action), wall-l.wall, cpu-l.cpu
	if wallStep|cpuStep < longStep {
		l.appendWord(word | wallStep<<wallShift | cpuStep<<cpuShift)
	} else {
		l.appendWord(word | longStep<<wallShift)
		l.appendWord(wallStep)
		l.appendWord(cpuStep)
	}
	l.wall, l.cpu, l.action, l.started = wall, cpu, action, true
}

func (l *lane) appendWord(v uint64) {
	// In this form the compiler stores only the new length, with no write barrier.
	l.tail = append(l.tail, byte(v), byte(v>>8), byte(v>>16), byte(v>>24), byte(v>>32), byte(v>>40), byte(v>>48), byte(v>>56))
}

// cursor is a position in a lane.
type cursor struct {
	time, cpu time.Duration // of the last record that was taken
	thread    uint16
	piece     []byte
	at        int // in piece
	chainReader
}

// stepsAt decodes the record that starts at piece[at].
func stepsAt(piece []byte, at int) (word, wall, cpu uint64, next int) {
	word = le.Uint64(piece[at:])
	if wall = word >> wallShift & longStep; wall != longStep {
		return word, wall, word >> cpuShift, at + 8
	}
	return word, le.Uint64(piece[at+8:]), le.Uint64(piece[at+16:]), at + 24
}

// take fills events with records up to the time limit, and returns how many it
// took and the time of the next. That is ended if there is none.
func (c *cursor) take(t *Trace, events []Event, limit time.Duration) (n int, next time.Duration) {
	for ; ; n++ {
		if c.at == len(c.piece) {
			if c.piece, c.at = c.read(&t.spool), 0; len(c.piece) == 0 {
				return n, ended
			}
		}
		word, wall, cpu, after := stepsAt(c.piece, c.at)
		if next = c.time + time.Duration(wall)*t.unit; next > limit || n == len(events) {
			return n, next
		}
		c.time, c.cpu, c.at = next, c.cpu+time.Duration(cpu)*t.unit, after
		e := &events[n]
		e.Time, e.CPU, e.Thread = c.time, c.cpu, c.thread
		e.Method, e.Action = int32(word&(1<<wallShift-1)>>methodShift), Action(word&(1<<methodShift-1))
	}
}

// ended is later than any record.
const ended = time.Duration(math.MaxInt64)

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
		c := &cursor{thread: uint16(i), chainReader: chainReader{chain: l.chain}}
		if _, first := c.take(t, nil, 0); first != ended {
			heap = append(heap, heapEntry{first, c})
		}
	}
	// Entries that never come first spare the loop below a test of the heap's size.
	heap = append(heap, heapEntry{time: ended}, heapEntry{time: ended}, heapEntry{time: ended})
	for i := len(heap)/2 - 1; i >= 0; i-- {
		heap.place(i, heap[i])
	}
	batch, n := make([]Event, eventsPerBatch), 0
	for heap[0].time != ended {
		c := heap[0].cursor
		taken, next := c.take(t, batch[n:], min(heap[1].time, heap[2].time))
		heap.place(0, heapEntry{next, c})
		if n += taken; n == len(batch) || heap[0].time == ended {
			if err := visit(batch[:n]); err != nil {
				return err
			}
			n = 0
		}
	}
	return t.spool.err
}
