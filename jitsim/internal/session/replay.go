package session

import (
	"fmt"
	"slices"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/jitsim/internal/report"
	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/jitsim/replay"
	"github.com/artprof/artprof/jitsim/trace"
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/dex"
)

// Replay adds the run in a trace, as a process of its own.
func (s *Session) Replay(name string, t *trace.Trace) error {
	scenarios := s.scenarios(replay.Least, replay.Most)
	targets := make([]replay.Target, len(scenarios))
	for i, sc := range scenarios {
		rt, err := s.newRuntime(sc, i == 0)
		if err != nil {
			return err
		}
		targets[i] = replay.Target{Runtime: rt, Bound: sc.bound}
	}
	var backlogs []*replay.Backlog
	for pair := range slices.Chunk(targets, 2) {
		backlogs = append(backlogs, replay.NewBacklog(pair[0].Runtime, pair[1].Runtime))
	}
	var played int64
	progress := func(records int) {
		played += int64(records)
		cmdline.Status(s.options.cmd, "%d%% of %s", 100*played/t.Records, name)
	}
	if err := replay.Play(t, s.Code, targets, progress); err != nil {
		return err
	}
	primary := targets[0].Runtime
	warnings, err := s.compareWithApp(primary)
	if err != nil {
		return err
	}
	run := report.Run{Name: name, Kind: report.Instrumented, Warnings: append(warnings, t.Warnings...), Trace: &report.Trace{
		Version: t.Version, Streaming: t.Streaming, Clock: string(t.Clock), Records: t.Records,
		Threads: primary.NumThreads(), Seconds: t.Duration.Seconds(), Overflowed: t.Overflowed, Truncated: t.Truncated,
	}}
	if t.Sampled {
		run.Kind = report.Sampled
	}
	for _, warning := range run.Warnings {
		s.warn("%s: %s", name, warning)
	}
	for i, sc := range scenarios {
		s.tally(sc).add(targets[i].Runtime)
		if sc.bound == replay.Least {
			s.tally(sc).delayed.Add(backlogs[i/2].Delayed())
		}
	}
	s.addRun(run, primary)
	if t.Records > 0 {
		s.explain(t)
	}
	return nil
}

// compareWithApp looks for signs that the trace is of another build than the app.
func (s *Session) compareWithApp(rt *jit.Runtime) (warnings []string, err error) {
	if s.Code == nil {
		return nil, nil
	}
	// A method that is missing from a class that the app has cannot be in a split.
	var found, missing, contradicted int
	var example string
	p := rt.Program()
	for id, m := range p.Methods {
		class := p.Classes[m.Class]
		if _, ok := s.Code.Find(class.Descriptor, m.Name, m.Signature); ok {
			found++
		} else if !class.Platform || !android.LooksLikePlatform(class.Descriptor) && class.Descriptor != replay.UnnamedClass {
			if !class.Platform {
				contradicted++
			}
			if missing++; missing == 1 {
				example = dex.ToUTF8(p.MethodName(instrumentation.MethodID(id)))
			}
		}
	}
	switch {
	case missing == 0:
		return nil, nil
	case found == 0 || contradicted > found:
		return nil, fmt.Errorf("it is not a trace of %s, which has %d of its %d methods outside Android's packages and lacks %s for one; give the build that was traced, or leave the app out and use rules",
			s.App.Name, found, missing+found, example)
	}
	return []string{fmt.Sprintf("%d of the %d methods outside Android's packages are not in %s, such as %s; they are from a split or a library that was not given, or the trace is of another build",
		missing, missing+found, s.App.Name, example)}, nil
}

// explain notes what the trace cannot tell.
func (s *Session) explain(t *trace.Trace) {
	if t.Sampled {
		s.note("A sampled trace has no call counts and misses short calls, so more methods ran than it lists. " +
			"The ranges go from counting only the entries that were seen to compiling every method that was.")
	} else {
		s.note("A trace has no loop counts or receiver classes. The ranges are estimates, from no loops at all to the most that fit in each method's time. " +
			"Tracing slows every call, so times overstate small methods.")
	}
	s.note("A trace is taken to begin at launch, with nothing compiled by the JIT yet.")
	if s.Code == nil {
		s.note("Without --apk, app code is told from Android's by package name, the app's native methods count as bytecode, and any method may be a loop.")
	}
	if t.Clock == trace.ThreadCPU {
		s.note("With only a CPU clock, start-up is timed by each thread's own CPU time.")
	}
	if t.VM == "dalvik" {
		s.note("This trace comes from Dalvik; the figures are what ART would do with the same calls.")
	}
}
