// Package trace reads and writes ART's method traces: versions 1 to 3, their
// streaming forms, and the packet format of versions 4 and 5. It reads the packets
// of both Android 16 and 17, whose records differ, and writes those of 16.
//
// A file keeps only each thread's own records in order, and may name a method
// after its first use. [Read] therefore makes one pass that sorts the records by
// thread, spilling them to a temporary file when there are many, and
// [Trace.Events] merges them by time. Memory grows with the number of methods
// and threads, not with the number of records.
package trace

import (
	"strings"
	"time"
)

// Limits on a trace.
const (
	MaxMethods  = 1 << 22
	MaxThreads  = 1 << 16
	MaxRecords  = 1 << 32
	MaxDuration = 30 * 24 * time.Hour
	// MaxText bounds the names of all methods and threads together, in bytes.
	MaxText = 1 << 30
	// MaxOpenCalls bounds the calls in progress, over all threads.
	MaxOpenCalls = 1 << 20
)

// Action is what a record says happened.
type Action uint8

// The actions, with their values in the file.
const (
	Enter Action = iota
	Exit
	Unwind // exit by exception
)

// Clock says which times a trace's records hold.
type Clock string

// The clocks, as the file names them.
const (
	WallClock Clock = "wall"
	ThreadCPU Clock = "thread-cpu"
	DualClock Clock = "dual"
)

// Format is one of the layouts of a trace file.
type Format struct {
	Version   int // 1 to 5; 3 and 5 have two clocks, and 4 and 5 are made of packets
	Streaming bool
}

func (f Format) packets() bool { return f.Version >= 4 }
func (f Format) dual() bool    { return f.Version == 3 || f.Version == 5 }

func (f Format) valid() bool {
	return f.Version >= 1 && f.Version <= 5 && !(f.Version == 1 && f.Streaming)
}

// recordSize is the size of a record before version 4.
func (f Format) recordSize() int { return [...]int{1: 9, 2: 10, 3: 14}[f.Version] }

// Markers in the binary part of a file.
const (
	magic        = "SLOW"
	headerSize   = 32
	streamingBit = 0xF0

	opMethod  = 1
	opThread  = 2
	opSummary = 3

	packetThread  = 0
	packetMethod  = 1
	packetEvents  = 2
	packetSummary = 3
)

// Method names a method. Names are read as modified UTF-8, like a dex file's. All
// are empty for a method that records refer to but the file never defines.
type Method struct {
	Class      string // a descriptor, such as "Lcom/example/Foo;"
	Name       string
	Signature  string
	SourceFile string
}

// descriptor converts a class name with ART's dots or Dalvik's slashes.
func descriptor(class string) string { return "L" + strings.ReplaceAll(class, ".", "/") + ";" }

// Thread names a thread.
type Thread struct {
	ID   uint32 // as the records have it
	Name string // empty if the file does not say
}

// Event is one record.
type Event struct {
	// Time is the wall time since tracing began, and CPU is the processor time
	// that the thread has used. In a trace with one clock both hold that clock.
	Time, CPU time.Duration
	Method    int32  // an index into the trace's methods
	Thread    uint16 // an index into the trace's threads
	Action    Action
}

// Trace is a trace that has been read. It must be closed.
type Trace struct {
	Format
	Clock Clock
	VM    string // "art" or "dalvik"; empty if the file does not say
	PID   int    // 0 if the file does not say
	// CompilerFilter is how the app was compiled, such as "speed-profile". Only
	// ART 17 says.
	CompilerFilter string
	Methods        []Method
	Threads        []Thread
	Records        int64
	// Duration is the time of the last record.
	Duration time.Duration
	// Sampled is a guess, since no file says so, that the records come from
	// comparing stacks at intervals. Entries are then not calls.
	Sampled bool
	// Overflowed says that recording stopped early because the buffer was full.
	Overflowed bool
	// Truncated says that the file is cut short or damaged after Records records.
	Truncated bool
	// Warnings describe whatever part of the run the trace has lost.
	Warnings []string

	spool spool
	lanes []*lane       // by thread
	unit  time.Duration // of the times in the lanes
}

// ListsLoadedClasses reports whether Methods has every method of every loaded
// class, called or not.
func (t *Trace) ListsLoadedClasses() bool { return t.packets() }

// Close releases the temporary file, if there is one.
func (t *Trace) Close() error { return t.spool.close() }
