// Package simpleperf makes a recording from the call stacks that simpleperf has
// sampled: its own perf.data, or the protobuf form that "simpleperf report-sample
// --protobuf" writes and Android Studio exports.
//
// Every Java method on a stack ran. A sample's events go to the innermost one,
// unless the thread was in native code that Java called. Names have no signature,
// but the address of an interpreted frame tells which overload it is.
package simpleperf

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/artprof/artprof/libprofile/recording"
	"github.com/artprof/artprof/libprofile/recording/internal/frames"
	"github.com/artprof/artprof/libprofile/safebuf"
)

// Limits on a recording. Samples are read as a stream, and may be any number.
const (
	// MaxSymbolData bounds the bytes that list files and their symbols.
	MaxSymbolData = 256 << 20
	MaxSymbols    = 1 << 21
	// MaxMaps bounds the memory maps that a recording announces, over all processes.
	MaxMaps      = 1 << 21
	MaxProcesses = 1 << 16
	// MaxFrames bounds the different Java frames, added up over the processes.
	MaxFrames = 1 << 21
	// MaxRecordSize bounds one record, in bytes.
	MaxRecordSize = 64 << 20
)

const (
	perfDataMagic = "PERFILE2"
	reportMagic   = "SIMPLEPERF"
	// offCPUEvent marks samples of a thread that waits. They weigh nothing here.
	offCPUEvent = "sched:sched_switch"
)

// Read reads a recording of either form, of size bytes. name is for messages. Both
// forms keep their symbols at the end, so a file that is cut short is an error.
// Errors about the content wrap a [*safebuf.FormatError].
func Read(name string, r io.ReaderAt, size int64) (*recording.Recording, error) {
	return readWithin(limits{MaxSymbolData, MaxSymbols, MaxMaps, MaxFrames}, name, io.NewSectionReader(r, 0, size))
}

// limits holds those that are too large for a test to reach.
type limits struct{ symbolData, symbols, maps, frames int }

func readWithin(limits limits, name string, file *io.SectionReader) (*recording.Recording, error) {
	magic := make([]byte, len(reportMagic))
	if _, err := file.ReadAt(magic, 0); err != nil && err != io.EOF {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	s := &session{Recording: recording.Recording{Name: name}, limits: limits, processes: map[uint32]*process{}}
	var err error
	switch {
	case string(magic[:len(perfDataMagic)]) == perfDataMagic:
		err = s.readPerfData(file)
	case string(magic) == reportMagic:
		err = s.readReport(file)
	default:
		err = malformed(0, "magic", "is not simpleperf's")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return s.finish(), nil
}

func malformed(offset int64, field, format string, args ...any) error {
	return &safebuf.FormatError{Section: "file", Offset: int(offset), Field: field, Err: fmt.Errorf(format, args...)}
}

// cutShort reports the end of the file inside a field. Other errors stay as they are.
func cutShort(offset int64, field string, err error) error {
	if !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return err
	}
	return malformed(offset, field, "%w: simpleperf writes the names of methods last, so copy the file again once it has finished", safebuf.ErrTruncated)
}

// session is what both forms have in common.
type session struct {
	recording.Recording
	limits    limits
	processes map[uint32]*process
	event     string // the one that weighs samples

	samples, lost    uint64
	earliest, latest uint64
	frames, symbols  int
	stack            frames.Stack
}

type process struct {
	name  string
	maps  *mapping
	tally frames.Tally
}

func (s *session) process(pid uint32) *process {
	p := s.processes[pid]
	if p == nil {
		p = new(process)
		s.processes[pid] = p
	}
	return p
}

// weighingEvent picks the first of a recording's events that is about running.
func (s *session) weighingEvent(names []string) int {
	index := slices.IndexFunc(names, func(name string) bool { return name != offCPUEvent })
	if index >= 0 {
		s.event = names[index]
	}
	return index
}

// add counts a sample, whose frames go from the innermost.
func (s *session) add(p *process, stack []*frames.Frame, at, events uint64, weighs bool) {
	var work recording.Work
	if weighs {
		s.samples++
		work.Events = events
	}
	s.earliest, s.latest = min(cmp.Or(s.earliest, at), cmp.Or(at, s.earliest)), max(s.latest, at)
	s.stack.Reset(stack)
	s.frames -= p.tally.Len()
	p.tally.Add(&s.stack, work)
	s.frames += p.tally.Len()
}

// checkLimits is called after each record.
func (s *session) checkLimits() error {
	switch {
	case len(s.processes) > MaxProcesses:
		return fmt.Errorf("the recording has more than %d processes", MaxProcesses)
	case s.frames > s.limits.frames:
		return fmt.Errorf("the recording has more than %d different Java frames", s.limits.frames)
	case s.symbols > s.limits.symbols:
		return fmt.Errorf("the recording has more than %d symbols", s.limits.symbols)
	}
	return nil
}

func (s *session) finish() *recording.Recording {
	s.Source, s.Measure, s.Duration = recording.Simpleperf, recording.Events, time.Duration(min(s.latest-s.earliest, 1<<62))
	s.Format += fmt.Sprintf(" with %s of %s", frames.Count(s.samples), cmp.Or(s.event, "an unnamed event"))
	if s.lost > 0 {
		s.Warnings = append(s.Warnings, "simpleperf lost "+frames.Count(s.lost))
	}
	for _, pid := range slices.Sorted(maps.Keys(s.processes)) {
		p := s.processes[pid]
		if p.tally.Len() == 0 {
			continue
		}
		result := &recording.Process{PID: int(pid), Name: p.tally.FullName(frames.FullName(p.name, s.Package))}
		p.tally.Fill(result, cmp.Or(s.Package, result.Package()))
		s.Processes = append(s.Processes, result)
	}
	s.Blind = append(frames.Blind(s.Processes), s.Blind...)
	return &s.Recording
}
