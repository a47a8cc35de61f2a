package simulate

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/jitsim/internal/record"
	"github.com/artprof/artprof/jitsim/interp"
	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/jitsim/replay"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/recording"
)

// Program says what to execute in the build, and what to watch.
type Program struct {
	// Main is a class, with dots, with slashes or as a descriptor. With a mapping it
	// may have its original name.
	Main           string
	Args           []string
	Stdout, Stderr io.Writer // nil discards
	Limits         interp.Limits

	Level instrumentation.Level
	// Deoptimize names methods to keep interpreted, as com.example.Main.step or
	// Lcom/example/Main;->step(I)V. A name without a signature is every overload.
	Deoptimize []string
	// Events are written as JSON lines to EventsOut or, if that is nil, to Stderr.
	Events    instrumentation.Events
	EventsOut io.Writer
	// TraceOut, if not nil, gets an ART method trace.
	TraceOut io.Writer
}

// Execute adds a launch of a program, whose loops and receivers are exact, and
// returns its exit code. A name that the build lacks is a [*NoClassError] or a
// [*NoMethodError], and a damaged DEX file a [*dex.ChecksumError].
func (s *Simulation) Execute(p Program) (exitCode int, err error) {
	if s.code == nil {
		return 0, fmt.Errorf("executing a program %w", build.ErrNoApp)
	}
	// Damage elsewhere makes a wrong name; in code it makes a wrong result.
	for i, file := range s.code.Files {
		if err := file.VerifyChecksum(); err != nil {
			return 0, s.code.App.Dex[i].Wrap(err)
		}
	}
	deoptimized, err := s.findMethods(p.Deoptimize)
	if err != nil {
		return 0, err
	}
	main, err := s.findMainClass(p.Main)
	if err != nil {
		return 0, err
	}
	config := interp.Config{Dexes: s.code.Files, MainClass: main, Args: p.Args, Limits: p.Limits}
	for i, sc := range s.scenarios(replay.Least) {
		rt, err := s.newRuntime(sc, i == 0)
		if err != nil {
			return 0, err
		}
		if i > 0 {
			// This run is only for comparison.
			p.Stdout, p.Stderr, p.EventsOut, p.TraceOut = nil, nil, io.Discard, nil
		}
		if exitCode, err = p.execute(rt, config, deoptimized); err != nil {
			return exitCode, err
		}
		rt.Finish()
		// Nothing is hidden, so one run gives both ends of every range.
		s.tally(sc).add(rt)
		s.tally(scenario{sc.withProfile, replay.Most}).add(rt)
		if i == 0 {
			s.saved = append(s.saved, rt)
			name := dex.ToUTF8(dex.DotName(s.mapping.OriginalClass(main)))
			if _, err := s.addLaunch(Launch{Name: name, Kind: Executed}, describeExecution(name, rt), rt); err != nil {
				return exitCode, err
			}
		}
	}
	return exitCode, nil
}

func describeExecution(name string, rt *jit.Runtime) *recording.Recording {
	process := &recording.Process{}
	for _, class := range rt.Program().Classes {
		if !class.Platform && !strings.HasPrefix(class.Descriptor, "[") {
			process.AddClass(recording.ClassRef{Descriptor: class.Descriptor})
		}
	}
	return &recording.Recording{Name: name, Source: recording.Execution, Measure: recording.CallsAndBackEdges, Processes: []*recording.Process{process}}
}

// execute runs the program once.
func (p *Program) execute(rt *jit.Runtime, config interp.Config, deoptimized map[string]bool) (exitCode int, _ error) {
	config.Stdout, config.Stderr = p.Stdout, p.Stderr
	in := rt.Instrumentation()
	in.ConfigureStubs("jitsim", p.Level)
	stream := record.NewEventStream(rt.Program(), cmp.Or(p.EventsOut, p.Stderr, io.Discard))
	if p.EventsOut == nil {
		config.Stderr = stream // so that neither cuts into a line of the other
	}
	// A listener changes what the model counts, so the run that is only for comparison has one too.
	in.AddListener(&instrumentation.Listener{Handle: stream.Record}, p.Events)

	var tracer *record.Tracer
	if p.TraceOut != nil {
		tracer = record.NewTracer(rt.Program(), p.TraceOut)
		config.Trace = tracer.Record
	}
	var steering error
	config.Prepared = func(m instrumentation.MethodID, sourceFile string) {
		if tracer != nil {
			tracer.SetSourceFile(m, sourceFile)
		}
		if len(deoptimized) > 0 && deoptimized[rt.Program().MethodName(m)] {
			steering = errors.Join(steering, in.Deoptimize(m))
		}
	}
	result, err := interp.Run(rt, config)
	err = cmp.Or(err, steering, stream.Flush())
	if tracer != nil {
		err = cmp.Or(err, tracer.Close())
	}
	return result.ExitCode, err
}
