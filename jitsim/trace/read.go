package trace

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"time"
)

// reader is the state of the one pass over a file.
type reader struct {
	*Trace
	in input

	methodIndex map[uint64]int32
	names       methodNames
	// recent spares most records a lookup in methodIndex. Its length is a power of two.
	recent      []recentMethod
	threadIndex map[uint32]*lane
	// recentLanes does the same for threadIndex: busy threads take turns record by record.
	recentLanes [1 << 10]*lane

	ticks tickClock
	// layoutConfirmed is set once a whole packet of records has read as it should.
	layoutConfirmed bool
	openCalls       int

	latest       uint64 // wall time
	textBytes    int
	promised     int64 // records, according to the text
	skippedLines int
	badActions   int64

	sampling evidence
}

const maxRecent = 1 << 17

type recentMethod struct {
	key   uint64 // the method id + 1
	index int32
}

// Read reads a trace, which may be gzipped. If the file is cut short or damaged
// after its header, the result keeps the complete records and says so in
// Truncated and Warnings. Any other kind of file gets an error that says what it
// appears to be, and packets of an unknown layout get a [*LayoutError].
func Read(src io.Reader) (*Trace, error) {
	r := &reader{
		Trace:       &Trace{unit: time.Microsecond},
		in:          input{r: src, buf: make([]byte, inputSize)},
		methodIndex: map[uint64]int32{},
		recent:      make([]recentMethod, 64),
		threadIndex: map[uint32]*lane{},
	}
	if err := errors.Join(r.read(), r.names.spool.close()); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r.Trace, nil
}

func (r *reader) read() error {
	const enoughToIdentify = 4096
	head := r.in.peek(enoughToIdentify)
	if bytes.HasPrefix(head, []byte{0x1f, 0x8b}) {
		inflated, err := gzip.NewReader(io.MultiReader(bytes.NewReader(bytes.Clone(head)), r.in.r))
		if err != nil {
			return fmt.Errorf("gzip header: %w", err)
		}
		r.in = input{r: inflated, buf: r.in.buf}
		head = r.in.peek(enoughToIdentify)
	}
	var err error
	switch {
	case bytes.HasPrefix(head, []byte("*version\n")):
		err = r.classic()
	case bytes.HasPrefix(head, []byte(magic)):
		err = r.headed()
	default:
		err = notATrace(head)
	}
	if r.in.ioError() != nil {
		return r.in.ioError()
	}
	if err != nil {
		return err
	}
	if r.spool.err != nil {
		return r.spool.err
	}
	if r.Methods, err = r.names.methods(); err != nil {
		return err
	}
	return r.conclude()
}

// keepRecords turns damage into a warning, since what came before it is sound.
func (r *reader) keepRecords(err error) error {
	if _, damage := errors.AsType[*FormatError](err); !damage {
		return err
	}
	r.Truncated = true
	if r.Records == 0 {
		r.warn("%v; no record could be read", err)
	} else {
		r.warn("%v; the records before that were kept", err)
	}
	return nil
}

func (r *reader) warn(format string, args ...any) {
	r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...))
}

func (r *reader) conclude() error {
	switch {
	case r.Format.dual():
		r.Clock = DualClock
	case r.ticks.cpuOnly:
		r.Clock = ThreadCPU
	case r.Clock != ThreadCPU:
		r.Clock = WallClock
	}
	longest := r.latest
	for _, l := range r.lanes {
		longest = max(longest, l.cpu)
	}
	if longest > uint64(MaxDuration/r.unit) {
		return fmt.Errorf("the records span more than %v, so their times are damaged", MaxDuration)
	}
	r.Duration = time.Duration(r.latest) * r.unit
	r.Sampled = r.sampling.sampled(r.unit)

	if !r.Truncated && r.promised > r.Records+r.badActions && !r.packets() && !r.Streaming {
		r.Truncated = true
		r.warn("the file is cut short: it has %d of its %d records", r.Records, r.promised)
	}
	if r.Overflowed {
		r.warn("the trace buffer filled up, so only the beginning of the run was recorded; use a streaming trace or a larger buffer")
	}
	if r.skippedLines > 0 {
		r.warn("skipped malformed lines that should name a method or a thread: %d", r.skippedLines)
	}
	if r.badActions > 0 {
		r.warn("skipped records that are neither an entry nor an exit: %d", r.badActions)
	}
	return nil
}

// method returns the index for a method id, giving it one if it is new.
func (r *reader) method(id uint64) (int32, error) {
	index, ok := r.methodIndex[id]
	if !ok {
		if len(r.methodIndex) == MaxMethods {
			return 0, fmt.Errorf("the trace has more than %d methods", MaxMethods)
		}
		index = int32(len(r.methodIndex))
		r.methodIndex[id] = index
		r.names.defined = append(r.names.defined, false)
	}
	return index, nil
}

// thread returns the lane for a thread id, giving it one if it is new.
func (r *reader) thread(id uint32) (*lane, error) {
	l := r.threadIndex[id]
	if l == nil {
		if len(r.lanes) == MaxThreads {
			return nil, fmt.Errorf("the trace has more than %d threads", MaxThreads)
		}
		l = &lane{id: id, index: len(r.lanes)}
		r.threadIndex[id] = l
		r.lanes = append(r.lanes, l)
		r.Threads = append(r.Threads, Thread{ID: id})
	}
	r.recentLanes[id%uint32(len(r.recentLanes))] = l
	return l, nil
}

// add stores a record. A time that runs backwards is held where it was.
func (r *reader) add(l *lane, word, wall, cpu uint64) error {
	action, id := Action(word&3), word&^3
	if action > Unwind {
		r.badActions++
		return nil
	}
	slot := &r.recent[(id>>2^id>>17)&uint64(len(r.recent)-1)]
	if slot.key != id+1 {
		index, err := r.method(id)
		if err != nil {
			return err
		}
		*slot = recentMethod{id + 1, index}
		if n := len(r.recent); n < maxRecent && n < 4*len(r.methodIndex) {
			r.recent = make([]recentMethod, 2*n)
		}
	}
	if r.Records == MaxRecords {
		return fmt.Errorf("the trace has more than %d records", int64(MaxRecords))
	}
	wall, cpu = max(wall, l.wall), max(cpu, l.cpu)
	r.sampling.add(l, action, wall)
	r.Records++
	r.latest = max(r.latest, wall)
	l.append(&r.spool, slot.index, action, wall, cpu)
	return r.spool.err
}
