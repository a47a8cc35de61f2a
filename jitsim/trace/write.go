package trace

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"time"
)

// maxPacketSize is where the writer starts a new packet of records.
const maxPacketSize = 64 << 10

// Writer writes a trace. Its first failure sticks, and Close returns it.
//
// A single clock is written as wall time. Before version 4, times are whole
// microseconds. Only files that are not streaming, of versions 1 to 3, can be read
// by dmtracedump; their records wait in a temporary file until Close.
type Writer struct {
	format  Format
	out     *bufio.Writer
	err     error
	threads []Thread
	methods []string // lines without their ids
	records int64
	elapsed time.Duration
	scratch []byte

	spool spool
	body  chain

	packet       []byte
	packetThread uint16
	packetCount  int
	values       running
}

// NewWriter starts a trace in the given format.
func NewWriter(dst io.Writer, format Format) *Writer {
	w := &Writer{format: format, out: bufio.NewWriterSize(dst, 64<<10)}
	if !format.valid() {
		w.err = fmt.Errorf("there is no trace format %+v", format)
	} else if !w.textFirst() {
		w.header()
	}
	return w
}

func (w *Writer) textFirst() bool { return !w.format.Streaming && !w.format.packets() }

func (w *Writer) fail(format string, args ...any) { w.err = cmp.Or(w.err, fmt.Errorf(format, args...)) }

// emit writes b. The bufio.Writer keeps any error for Flush.
func (w *Writer) emit(b []byte) { _, _ = w.out.Write(b) }

func (w *Writer) header() {
	b := make([]byte, headerSize)
	copy(b, magic)
	b[4] = byte(w.format.Version)
	if w.format.Streaming {
		b[4] |= streamingBit
	}
	if !w.format.packets() {
		b[6] = headerSize
		if w.format.Version == 3 || w.format.Streaming {
			b[16] = byte(w.format.recordSize())
		}
	}
	w.emit(b)
}

// separators would break the lines and columns of the file's text.
var separators = strings.NewReplacer("\t", " ", "\n", " ")

func (w *Writer) emitSized(prefix []byte, text string) {
	if len(text) > math.MaxUint16 {
		w.fail("a name of %d bytes is too long for a trace", len(text))
	}
	w.emit(append(le.AppendUint16(prefix, uint16(len(text))), text...))
}

// AddThread names a thread and returns its index for events. Before version 4 the
// low 16 bits of its ID (8 in version 1) must be unique and not 0.
func (w *Writer) AddThread(t Thread) uint16 {
	if len(w.threads) == MaxThreads {
		w.fail("a trace cannot have more than %d threads", MaxThreads)
		return 0
	}
	t.Name = separators.Replace(t.Name)
	w.threads = append(w.threads, t)
	switch {
	case w.format.packets():
		w.emitSized(le.AppendUint32([]byte{packetThread}, t.ID), t.Name)
	case uint16(t.ID) == 0:
		w.fail("thread id %d cannot be written in a trace of version %d", t.ID, w.format.Version)
	case w.format.Streaming:
		w.emitSized(le.AppendUint16([]byte{0, 0, opThread}, uint16(t.ID)), t.Name)
	}
	return uint16(len(w.threads) - 1)
}

// methodID is never 0, which some readers take for "no method".
func methodID(index int) uint64 { return uint64(index+1) << 2 }

// AddMethod names a method and returns its index for events. Indexes count up from 0.
func (w *Writer) AddMethod(m Method) int32 {
	class := strings.TrimSuffix(strings.TrimPrefix(m.Class, "L"), ";")
	columns := []string{strings.ReplaceAll(class, "/", "."), m.Name, m.Signature, m.SourceFile}
	for i, column := range columns {
		columns[i] = separators.Replace(column)
	}
	line, id := strings.Join(columns, "\t")+"\n", methodID(len(w.methods))
	switch {
	case w.format.packets():
		w.emitSized(le.AppendUint64([]byte{packetMethod}, id), line)
	case w.format.Streaming:
		w.emitSized([]byte{0, 0, opMethod}, fmt.Sprintf("%#x\t%s", id, line))
	}
	w.methods = append(w.methods, line)
	return int32(len(w.methods) - 1)
}

// Write adds a record. Its thread and method must have been added, and a thread's
// times must not go back.
func (w *Writer) Write(e Event) {
	if int(e.Thread) >= len(w.threads) || e.Method < 0 || int(e.Method) >= len(w.methods) {
		w.fail("a record refers to thread %d or method %d, which was not added", e.Thread, e.Method)
	}
	if w.err != nil {
		return
	}
	w.records++
	w.elapsed = max(w.elapsed, e.Time)
	word := methodID(int(e.Method)) | uint64(e.Action)
	switch {
	case w.format.packets():
		w.appendToPacket(e, word)
	case w.format.Streaming:
		w.scratch = w.appendRecord(w.scratch[:0], e, word)
		w.emit(w.scratch)
	default:
		w.body.room(&w.spool, w.format.recordSize())
		w.body.tail = w.appendRecord(w.body.tail, e, word)
	}
}

func (w *Writer) appendRecord(b []byte, e Event, word uint64) []byte {
	if id := w.threads[e.Thread].ID; w.format.Version == 1 {
		b = append(b, byte(id))
	} else {
		b = le.AppendUint16(b, uint16(id))
	}
	b = le.AppendUint32(b, uint32(word))
	if w.format.dual() {
		b = le.AppendUint32(b, uint32(e.CPU.Microseconds()))
	}
	return le.AppendUint32(b, uint32(e.Time.Microseconds()))
}

func (w *Writer) appendToPacket(e Event, word uint64) {
	if e.Thread != w.packetThread || len(w.packet) > maxPacketSize {
		w.flushPacket()
		w.packetThread = e.Thread
	}
	next := running{word, uint64(e.Time), uint64(e.CPU)}
	step := int64(next.word - w.values.word)
	for ; step < -0x40 || step >= 0x40; step >>= 7 {
		w.packet = append(w.packet, byte(step)|0x80)
	}
	w.packet = binary.AppendUvarint(append(w.packet, byte(step)&0x7f), next.wall-w.values.wall)
	if w.format.dual() {
		w.packet = binary.AppendUvarint(w.packet, next.cpu-w.values.cpu)
	}
	w.values = next
	w.packetCount++
}

func (w *Writer) flushPacket() {
	if w.packetCount == 0 {
		return
	}
	b := le.AppendUint32(append(w.scratch[:0], packetEvents), w.threads[w.packetThread].ID)
	b = append(le.AppendUint16(b, uint16(w.packetCount)), 0)
	w.scratch = le.AppendUint32(b, uint32(len(w.packet)))
	w.emit(w.scratch)
	w.emit(w.packet)
	w.packet, w.packetCount, w.values = w.packet[:0], 0, running{}
}

func (w *Writer) text() []byte {
	clock := WallClock
	if w.format.dual() {
		clock = DualClock
	}
	b := fmt.Appendf(nil, "*version\n%d\ndata-file-overflow=false\nclock=%s\n", w.format.Version, clock)
	if w.format.packets() {
		return fmt.Appendf(b, "elapsed-time-nsec=%d\nvm=art\n*end\n", w.elapsed.Nanoseconds())
	}
	b = fmt.Appendf(b, "elapsed-time-usec=%d\n", w.elapsed.Microseconds())
	if w.textFirst() {
		b = fmt.Appendf(b, "num-method-calls=%d\n", w.records)
	}
	b = append(b, "clock-call-overhead-nsec=0\nvm=art\n*threads\n"...)
	for _, t := range w.threads {
		b = fmt.Appendf(b, "%d\t%s\n", t.ID, t.Name)
	}
	b = append(b, "*methods\n"...)
	if w.textFirst() {
		for i, line := range w.methods {
			b = fmt.Appendf(b, "%#x\t%s", methodID(i), line)
		}
	}
	return append(b, "*end\n"...)
}

// Close completes the file. It does not close the underlying writer.
func (w *Writer) Close() error {
	if w.err = cmp.Or(w.err, w.spool.err); w.err == nil {
		switch text := w.text(); {
		case w.format.packets():
			w.flushPacket()
			w.emitSized([]byte{packetSummary}, string(text))
		case w.format.Streaming:
			w.emit(append(le.AppendUint32([]byte{0, 0, opSummary}, uint32(len(text))), text...))
		default:
			w.emit(text)
			w.header()
			body := chainReader{chain: w.body}
			for b := body.read(&w.spool); len(b) > 0; b = body.read(&w.spool) {
				w.emit(b)
			}
		}
		w.err = cmp.Or(w.spool.err, w.out.Flush())
	}
	return errors.Join(w.err, w.spool.close())
}
