// Package perfetto makes a recording from a Perfetto trace, as Macrobenchmark and
// Android Studio's "System Trace" write.
//
// It takes the slices in which ART names a method that it compiles, a class that
// it defines or verifies, and the compiled files that it opens; and the call
// stacks that traced_perf samples. A trace is read once, as a stream, so memory
// grows with the number of different names and not with the file.
package perfetto

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/artprof/artprof/libprofile/recording"
	"github.com/artprof/artprof/libprofile/recording/internal/frames"
)

// Limits on a trace, in bytes.
const (
	MaxPacketSize = 64 << 20
	// MaxInflatedSize bounds what one compressed packet holds.
	MaxInflatedSize = 256 << 20
	// MaxDefinitionSize bounds one call stack or function name. An unwinder gives a
	// thousand frames at most. Samples of a longer stack are counted as lost.
	MaxDefinitionSize = 16 << 10
	// MaxKept bounds the names, frames and processes that are in memory at once.
	MaxKept = 512 << 20
)

// entryCost is about what one entry of a map takes, beside its text.
const entryCost = 128

// reader is the state of the one pass over a trace.
type reader struct {
	processes map[uint32]*process
	packages  []string // installed on the device
	api       int
	kept      int

	earliest, latest uint64 // of the events' times
	slices, cutNames int
	life             lifecycle
	loss             loss

	sampling
	inflater
}

type process struct {
	recording.Process
	comm    string // the kernel's name for its main thread
	seen    map[string]struct{}
	located []locatedMethod
	tally   frames.Tally
}

// Read reads a trace. name is for messages. A file that ends inside a packet gives
// what came before, and says so in CutShort. A malformed packet is an error that
// wraps a *safebuf.FormatError.
func Read(name string, src io.Reader) (*recording.Recording, error) {
	r := &reader{processes: map[uint32]*process{}, sampling: newSampling()}
	defer r.inflater.close()
	cutAt, err := r.packets(bufio.NewReaderSize(src, bufferSize), "trace", false)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	rec := r.recording(name)
	if cutAt >= 0 {
		rec.CutShort = fmt.Sprintf("the file ends inside the packet at offset %#x", cutAt)
	}
	return rec, nil
}

func (r *reader) process(pid uint32) *process {
	p := r.processes[pid]
	if p == nil {
		p = &process{Process: recording.Process{PID: int(pid)}}
		r.processes[pid] = p
		r.kept += 4 * entryCost
	}
	return p
}

// keep copies text that outlives its packet.
func (r *reader) keep(text []byte) string {
	r.kept += len(text) + entryCost
	return string(text)
}

func (r *reader) saw(time uint64) {
	if time != 0 {
		r.earliest, r.latest = min(cmp.Or(r.earliest, time), time), max(r.latest, time)
	}
}

func (r *reader) recording(name string) *recording.Recording {
	rec := &recording.Recording{
		Name: name, Source: recording.Perfetto, Format: "Perfetto trace", API: r.api,
		Duration: time.Duration(min(r.latest-r.earliest, 1<<62)), Measure: recording.Methods,
		CutShort: cmp.Or(r.loss.cutShort(), r.life.cutShort()), Warnings: r.loss.warnings(),
	}
	packages := shortNames(r.packages)
	var classes int
	for _, pid := range slices.Sorted(maps.Keys(r.processes)) {
		p := r.processes[pid]
		p.Name = p.bestName(packages)
		p.markForeign()
		p.tally.Fill(&p.Process, p.Package())
		if len(p.Methods)+len(p.Classes)+len(p.Compiled) > 0 || p.Unnamed != (recording.ByTier{}) {
			rec.Processes, classes = append(rec.Processes, &p.Process), classes+len(p.Classes)
		}
	}
	if r.samples > 0 {
		rec.Format += " with " + frames.Count(r.samples)
		rec.Measure, rec.Blind = recording.Events, frames.Blind(rec.Processes)
	} else {
		rec.Blind = []string{"Without call-stack samples, a Perfetto trace names only the methods that the JIT compiled, and none that was only interpreted or ran as compiled code."}
	}
	switch {
	case r.slices == 0:
		rec.Blind = append(rec.Blind, `The trace has none of ART's slices, which need the atrace category "dalvik".`)
	case classes == 0:
		rec.Blind = append(rec.Blind, "The trace names no class. ART names each class that it loads only from Android 15, or from Android 12 with an updated ART module.")
	default:
		rec.Blind = append(rec.Blind, "Classes that come ready from an app image are not loaded again, so the trace does not name them.")
	}
	if r.cutNames > 0 {
		rec.Warnings = append(rec.Warnings, fmt.Sprintf("skipped slices whose names are cut off or malformed: %d", r.cutNames))
	}
	if r.unknownStacks > 0 {
		rec.Warnings = append(rec.Warnings, fmt.Sprintf("skipped samples whose call stacks are lost: %d", r.unknownStacks))
	}
	return rec
}
