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
	"github.com/artprof/artprof/jitsim/interp"
	"github.com/artprof/artprof/jitsim/simulate"
)

type runOptions struct {
	modelOptions
	eventList, eventsOut, traceOut string
	levelName                      string
	program                        simulate.Program
	status                         *int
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
	f.StringArrayVar(&o.program.Deoptimize, "deoptimize", nil, "keep a `METHOD` interpreted, such as com.example.Main.step or 'Lcom/example/Main;->step(I)V' (repeatable)")
	choiceFlag(cmd, &o.levelName, "instrument", "nothing", "the instrumentation `LEVEL`", "nothing", "stubs", "interpreter")
	f.StringVar(&o.traceOut, "trace-out", "", "write an ART method trace to a `FILE`")
	f.Int64Var(&o.program.Limits.Steps, "max-steps", interp.DefaultLimits.Steps, "stop the program after `N` instructions")
	f.Var((*byteSize)(&o.program.Limits.Heap), "max-heap", "throw OutOfMemoryError past this `SIZE` of live objects (default 1g)")
	cmdline.Input(cmd, filekind.App, "APP")
	cmdline.NotFile(cmd, "MAINCLASS", "ARG", "events", "deoptimize")
	cmdline.Output(cmd, filekind.Events, "events-out")
	cmdline.Output(cmd, filekind.Trace, "trace-out")
	o.register(cmd)
	return cmd
}

func (o *runOptions) parse(cmd *cobra.Command) (err error) {
	if cmd.Flags().Changed("events") {
		if o.program.Events, err = instrumentation.ParseEvents(o.eventList); err != nil {
			return fmt.Errorf("--events: %w", err)
		}
	}
	switch {
	case cmd.Flags().Changed("events-out") && o.program.Events == 0:
		return errors.New("--events-out needs --events")
	case o.program.Limits.Steps <= 0:
		return errors.New("--max-steps must be above 0")
	}
	o.program.Limits.Heap = cmp.Or(o.program.Limits.Heap, interp.DefaultLimits.Heap)
	o.program.Level, err = instrumentation.ParseLevel(o.levelName)
	return err
}

func (o *runOptions) run(cmd *cobra.Command, args []string) error {
	if err := o.parse(cmd); err != nil {
		return cmdline.Usagef("%w", err)
	}
	s, err := o.open(args[:1], false)
	if err != nil {
		return err
	}
	defer s.close()
	p := o.program
	p.Main, p.Args, p.Stdout, p.Stderr = args[1], args[2:], cmd.OutOrStdout(), cmd.ErrOrStderr()
	tuneCollector(p.Limits.Heap)
	cmdline.Status(cmd, "running %s", p.Main)
	err = withOutput(cmd, o.eventsOut, func(events io.Writer) error {
		return withOutput(cmd, o.traceOut, func(trace io.Writer) (err error) {
			p.EventsOut, p.TraceOut = events, trace
			*o.status, err = s.Execute(p)
			return err
		})
	})
	if _, ok := errors.AsType[*simulate.NoMethodError](err); ok {
		return fmt.Errorf("--deoptimize: %w", err)
	} else if errors.Is(err, interp.ErrStepLimit) {
		return fmt.Errorf("%w; --max-steps raises it", err)
	} else if err != nil {
		return err
	}
	return s.finish(cmd.ErrOrStderr())
}

// withOutput calls use with a writer whose content replaces the file at path, or with
// nil if there is no path.
func withOutput(cmd *cobra.Command, path string, use func(io.Writer) error) error {
	if path == "" {
		return use(nil)
	}
	return cmdline.Files(cmd).Stream(outfile.Output{Path: path}, use)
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
