package simulate

import (
	"fmt"
	"slices"

	"github.com/artprof/artprof/jitsim/replay"
	"github.com/artprof/artprof/jitsim/trace"
	"github.com/artprof/artprof/libprofile/recording/methodtrace"
)

// Replay adds the launch in a trace, and returns warnings about it. Progress, if not
// nil, is told of each further number of records played. A trace that does not
// belong to the build fails as [recording.Run.Add] does.
func (s *Simulation) Replay(name string, t *trace.Trace, progress func(records int)) (warnings []string, err error) {
	scenarios := s.scenarios(replay.Least, replay.Most)
	bounded := len(scenarios)
	if s.options.Estimate && s.code != nil {
		scenarios = append(scenarios, s.scenarios(replay.Likely)[0])
	}
	targets := make([]replay.Target, len(scenarios))
	for i, sc := range scenarios {
		rt, err := s.newRuntime(sc, i == 0)
		if err != nil {
			return nil, err
		}
		targets[i] = replay.Target{Runtime: rt, Bound: sc.bound}
		// Following the bytecode takes twice the time, so the two ends do without.
		if sc.bound == replay.Likely {
			targets[i].Bytecode = s.bytecode
		}
	}
	var backlogs []*replay.Backlog
	for pair := range slices.Chunk(targets[:bounded], 2) {
		backlogs = append(backlogs, replay.NewBacklog(pair[0].Runtime, pair[1].Runtime))
	}
	if err := replay.Play(t, s.code, targets, progress); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	for i, sc := range scenarios[:bounded] {
		s.tally(sc).add(targets[i].Runtime)
		if sc.bound == replay.Least {
			s.tally(sc).delayed.Add(backlogs[i/2].Delayed())
		}
	}
	primary := targets[0].Runtime
	if s.saved = append(s.saved, primary); len(targets) > bounded {
		s.saved[len(s.saved)-1] = targets[bounded].Runtime
	}
	launch := Launch{Name: name, Kind: Instrumented, Trace: &Trace{
		Version: t.Version, Streaming: t.Streaming, Clock: t.Clock, VM: t.VM, Records: t.Records,
		Threads: primary.NumThreads(), Seconds: t.Duration.Seconds(), Overflowed: t.Overflowed, Truncated: t.Truncated,
	}}
	if t.Sampled {
		launch.Kind = Sampled
	}
	return s.addLaunch(launch, methodtrace.Describe(name, t), primary)
}
