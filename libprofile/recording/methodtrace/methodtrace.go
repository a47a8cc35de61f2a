// Package methodtrace makes a recording from one of ART's method traces.
package methodtrace

import (
	"fmt"
	"io"
	"time"

	"github.com/artprof/artprof/jitsim/trace"
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/recording"
)

// DefaultStartup is how long start-up lasts for a caller that does not say.
const DefaultStartup = android.StartupTime

// Read reads a trace, which may be gzipped, and takes it to begin at launch.
func Read(name string, r io.Reader) (*recording.Recording, error) {
	t, err := trace.Read(r)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	defer t.Close()
	return FromTrace(name, t, DefaultStartup)
}

// FromTrace adds up each method's calls and its own time. The first part of the
// trace, of length startup, counts as start-up.
func FromTrace(name string, t *trace.Trace, startup time.Duration) (*recording.Recording, error) {
	c := counter{startup: startup, methods: make([]phases, len(t.Methods)), threads: make([]thread, len(t.Threads))}
	if err := t.Events(c.count); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	r := Describe(name, t)
	for i, m := range t.Methods {
		counted := c.methods[i]
		if m.Name == "" || counted == (phases{}) {
			continue
		}
		method := r.Processes[0].Method(recording.MethodRef{Class: m.Class, Name: m.Name, Proto: m.Signature})
		for phase, flag := range [...]profile.Flags{profile.Startup, profile.PostStartup} {
			if counted[phase] != (recording.Work{}) {
				method.Flags |= flag
				method.Work[recording.UnknownTier].Add(counted[phase])
			}
		}
		method.Startup.Add(counted[during])
	}
	return r, nil
}

// Describe returns the recording of t, with one process that has no methods yet.
// It is for a caller that goes through the events anyway, and can count them.
func Describe(name string, t *trace.Trace) *recording.Recording {
	process := &recording.Process{PID: t.PID}
	if t.CompilerFilter != "" {
		process.Compiled = []recording.CompiledFile{{Filter: t.CompilerFilter}}
	}
	r := &recording.Recording{
		Name: name, Source: recording.MethodTrace, Format: fmt.Sprintf("ART method trace, version %d", t.Version),
		Duration: t.Duration, Measure: recording.Time, Processes: []*recording.Process{process}, Warnings: t.Warnings,
		Blind: []string{"A method trace does not say which code was compiled, and tracing slows every call, so its times overstate small methods."},
	}
	if t.Streaming {
		r.Format += ", streaming"
	}
	if t.Sampled {
		r.Source, r.Format = recording.SampledTrace, r.Format+", sampled"
		r.Blind = []string{"A sampled trace has no call counts and misses short calls, so more methods ran than it lists. It does not say which code was compiled."}
	}
	switch {
	case t.Truncated:
		r.CutShort = "the file ends before the trace does"
	case t.Overflowed:
		r.CutShort = "the trace buffer filled up"
	}
	if t.ListsLoadedClasses() {
		for _, m := range t.Methods {
			if m.Class != "" {
				process.AddClass(recording.ClassRef{Descriptor: m.Class})
			}
		}
	}
	return r
}

// phases is a method's work during start-up and after it.
type phases [2]recording.Work

const during, after = 0, 1

type thread struct {
	stack   []int32
	cpu     time.Duration // of its last record
	started bool
}

type counter struct {
	startup time.Duration
	phase   int // at the latest record
	methods []phases
	threads []thread
	open    int
}

func (c *counter) count(events []trace.Event) error {
	for _, e := range events {
		t := &c.threads[e.Thread]
		var elapsed time.Duration
		if t.started {
			elapsed = e.CPU - t.cpu
		}
		t.cpu, t.started = e.CPU, true
		depth := len(t.stack)
		if depth > 0 {
			c.methods[t.stack[depth-1]][c.phase].Time += elapsed
		}
		if e.Time >= c.startup {
			c.phase = after
		}
		if work := &c.methods[e.Method][c.phase]; e.Action == trace.Enter {
			work.Calls++
			t.stack = append(t.stack, e.Method)
		} else if entry, ok := FindEntry(depth, func(i int) bool { return t.stack[i] == e.Method }); ok {
			t.stack = t.stack[:entry]
		} else if work.Calls++; depth == 0 {
			// Tracing began inside this call.
			work.Time += elapsed
		}
		c.open += len(t.stack) - depth
	}
	return CheckOpenCalls(c.open)
}

// FindEntry returns the position of the call that an exit ends, in a stack of the
// given depth. That is the top one, unless other exits were lost.
func FindEntry(depth int, isMethod func(position int) bool) (position int, found bool) {
	const maxLostExits = 256
	for i := depth - 1; i >= max(0, depth-maxLostExits); i-- {
		if isMethod(i) {
			return i, true
		}
	}
	return 0, false
}

// CheckOpenCalls returns an error if n is more than [trace.MaxOpenCalls].
func CheckOpenCalls(n int) error {
	if n > trace.MaxOpenCalls {
		return fmt.Errorf("more than %d calls are in progress at once, so the trace has lost its returns", trace.MaxOpenCalls)
	}
	return nil
}
