package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/internal/outfile"
	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/jitsim/internal/record"
	"github.com/artprof/artprof/jitsim/internal/session"
	"github.com/artprof/artprof/jitsim/interp"
	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/libprofile/dex"
)

type runOptions struct {
	session.Options
	eventList, eventsOut, traceOut string
	deoptimize                     []string
	levelName                      string
	limits                         interp.Limits

	// What the flags come to.
	events      instrumentation.Events
	level       instrumentation.Level
	deoptimized map[string]bool // by rule name

	status *int
}

// runCommand stores the program's exit code in status.
func runCommand(status *int) *cobra.Command {
	o := runOptions{status: status}
	cmd := &cobra.Command{
		Use:   "run APP MAINCLASS [ARG...]",
		Short: "Execute DEX bytecode under the model",
		Long: `Execute a class's main method under the model, with its real loops and receiver
classes. APP is a DEX file, or a JAR or an APK that holds some.

It runs plain Java and Kotlin logic, not apps. There is one thread and a small
class library, and no reflection, JNI or Android framework. The program cannot
reach files, the network or other processes.

The program owns standard output and the exit code. The report goes to standard
error. Put the program's arguments after "--" if any starts with a dash.`,
		Example: `  # Which receiver classes would ART record at each call site?
  jitsim run classes.dex com.example.Main --profile-out main.prof
  profman show main.prof --apk classes.dex --rules --inline-caches

  # How much of the run do my rules cover?
  jitsim run app.apk com.example.Bench --profile baseline-prof.txt -- --size 100

  # Watch one method's calls and field writes, even once it is hot.
  jitsim run classes.dex Main --deoptimize Main.step --events MethodEntered,FieldWritten`,
		Args: cmdline.Args(2, -1, "an app and its main class"),
		RunE: o.run,
	}
	f := cmd.Flags()
	f.StringVar(&o.eventList, "events", "", "stream a `LIST` of instrumentation events as JSON lines: all, or any of "+
		strings.ReplaceAll(instrumentation.AllEvents.String(), ",", ", "))
	f.StringVar(&o.eventsOut, "events-out", "", "write the events to a `FILE` instead of standard error")
	f.StringArrayVar(&o.deoptimize, "deoptimize", nil, "keep a `METHOD` interpreted, such as com.example.Main.step or 'Lcom/example/Main;->step(I)V' (repeatable)")
	session.Choice(cmd, &o.levelName, "instrument", "nothing", "the instrumentation `LEVEL`", "nothing", "stubs", "interpreter")
	f.StringVar(&o.traceOut, "trace-out", "", "write an ART method trace to a `FILE`")
	f.Int64Var(&o.limits.Steps, "max-steps", interp.DefaultLimits.Steps, "stop the program after `N` instructions")
	session.SizeFlag(cmd, &o.limits.Heap, "max-heap", "throw OutOfMemoryError past this `SIZE` of live objects (default 1g)")
	cmdline.Input(cmd, filekind.App, "APP")
	cmdline.NotFile(cmd, "MAINCLASS", "ARG", "events", "deoptimize")
	cmdline.Output(cmd, filekind.Events, "events-out")
	cmdline.Output(cmd, filekind.Trace, "trace-out")
	o.Register(cmd)
	return cmd
}

func (o *runOptions) parse(cmd *cobra.Command) (err error) {
	if cmd.Flags().Changed("events") {
		if o.events, err = instrumentation.ParseEvents(o.eventList); err != nil {
			return fmt.Errorf("--events: %w", err)
		}
	}
	switch {
	case cmd.Flags().Changed("events-out") && o.events == 0:
		return errors.New("--events-out needs --events")
	case o.limits.Steps <= 0:
		return errors.New("--max-steps must be above 0")
	}
	o.limits.Heap = cmp.Or(o.limits.Heap, interp.DefaultLimits.Heap)
	o.level, err = instrumentation.ParseLevel(o.levelName)
	return err
}

func (o *runOptions) run(cmd *cobra.Command, args []string) error {
	if err := o.parse(cmd); err != nil {
		return cmdline.Usagef("%w", err)
	}
	s, err := session.Open(&o.Options, args[:1])
	if err != nil {
		return err
	}
	defer s.Close()
	if o.deoptimized, err = findMethods(s, o.deoptimize); err != nil {
		return fmt.Errorf("--deoptimize: %w", err)
	}
	main, err := findMainClass(s, args[1])
	if err != nil {
		return err
	}
	tuneCollector(o.limits.Heap)

	name := dex.ToUTF8(dex.DotName(s.Mapping().OriginalClass(main)))
	cmdline.Status(cmd, "running %s", name)
	config := interp.Config{Dexes: s.Code.Files, MainClass: main, Args: args[2:], Limits: o.limits}
	var finding error
	err = withOutput(cmd, o.eventsOut, func(events io.Writer) error {
		return withOutput(cmd, o.traceOut, func(trace io.Writer) error {
			err := o.simulate(cmd, s, name, config, events, trace)
			if errors.Is(err, cmdline.ErrFinding) {
				finding, err = err, nil
			}
			return err
		})
	})
	return cmp.Or(err, finding)
}

// simulate runs the program under the model and reports on it.
func (o *runOptions) simulate(cmd *cobra.Command, s *session.Session, name string, silent interp.Config, events, trace io.Writer) error {
	err := s.Simulate(name, func(rt *jit.Runtime, primary bool) error {
		if !primary {
			return o.execute(rt, silent, io.Discard, nil)
		}
		config := silent
		config.Stdout, config.Stderr = cmd.OutOrStdout(), cmd.ErrOrStderr()
		return o.execute(rt, config, events, trace)
	})
	if errors.Is(err, interp.ErrStepLimit) {
		return fmt.Errorf("%w; --max-steps raises it", err)
	} else if err != nil {
		return err
	}
	return s.Finish(cmd.ErrOrStderr())
}

// withOutput calls use with a writer whose content replaces the file at path, or with
// nil if there is no path.
func withOutput(cmd *cobra.Command, path string, use func(io.Writer) error) error {
	if path == "" {
		return use(nil)
	}
	return cmdline.Files(cmd).Stream(outfile.Output{Path: path}, use)
}

// execute runs the program once. Without a writer of their own, events go to the
// program's standard error.
func (o *runOptions) execute(rt *jit.Runtime, config interp.Config, events, trace io.Writer) error {
	in := rt.Instrumentation()
	in.ConfigureStubs("jitsim", o.level)
	stream := record.NewEventStream(rt.Program(), cmp.Or(events, config.Stderr))
	if events == nil {
		config.Stderr = stream // so that neither cuts into a line of the other
	}
	// A listener changes what the model counts, so the run that is only for comparison has one too.
	in.AddListener(&instrumentation.Listener{Handle: stream.Record}, o.events)

	var tracer *record.Tracer
	if trace != nil {
		tracer = record.NewTracer(rt.Program(), trace)
		config.Trace = tracer.Record
	}
	var steering error
	config.Prepared = func(m instrumentation.MethodID, sourceFile string) {
		if tracer != nil {
			tracer.SetSourceFile(m, sourceFile)
		}
		if len(o.deoptimized) > 0 && o.deoptimized[rt.Program().MethodName(m)] {
			steering = errors.Join(steering, in.Deoptimize(m))
		}
	}
	result, err := interp.Run(rt, config)
	*o.status = result.ExitCode
	err = cmp.Or(err, steering, stream.Flush())
	if tracer != nil {
		err = cmp.Or(err, tracer.Close())
	}
	return err
}

// tuneCollector trades memory for fewer collections while the program's heap is
// small. Go's own settings win if the user has made them.
func tuneCollector(heapLimit int64) {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		const own = 512 << 20 // for the app's files, the model and the stacks
		debug.SetGCPercent(400)
		debug.SetMemoryLimit(heapLimit + heapLimit/2 + own)
	}
}
