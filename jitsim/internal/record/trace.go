package record

import (
	"io"
	"time"

	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/jitsim/trace"
)

// Tracer writes calls as a method trace, in the format that dmtracedump reads.
type Tracer struct {
	program *instrumentation.Program
	writer  *trace.Writer
	thread  uint16
	methods []tracedMethod // by MethodID
}

type tracedMethod struct {
	sourceFile string
	listed     bool // only the methods that have records are
	index      int32
}

// NewTracer starts a trace of program. It must be closed.
func NewTracer(program *instrumentation.Program, w io.Writer) *Tracer {
	writer := trace.NewWriter(w, trace.Format{Version: 3})
	return &Tracer{program: program, writer: writer, thread: writer.AddThread(trace.Thread{ID: 1, Name: "main"})}
}

// SetSourceFile must be called for each method before its first record.
func (t *Tracer) SetSourceFile(m instrumentation.MethodID, name string) {
	for int(m) >= len(t.methods) {
		t.methods = append(t.methods, tracedMethod{})
	}
	t.methods[m].sourceFile = name
}

// Record adds a MethodEntered, a MethodExited or a MethodUnwind.
func (t *Tracer) Record(event instrumentation.Events, id instrumentation.MethodID, now time.Duration) {
	m := &t.methods[id]
	if !m.listed {
		info := &t.program.Methods[id]
		m.listed, m.index = true, t.writer.AddMethod(trace.Method{
			Class: t.program.Classes[info.Class].Descriptor, Name: info.Name, Signature: info.Signature, SourceFile: m.sourceFile,
		})
	}
	action := trace.Enter
	switch event {
	case instrumentation.MethodExited:
		action = trace.Exit
	case instrumentation.MethodUnwind:
		action = trace.Unwind
	}
	t.writer.Write(trace.Event{Time: now, CPU: now, Method: m.index, Thread: t.thread, Action: action})
}

// Close completes the trace.
func (t *Tracer) Close() error { return t.writer.Close() }
