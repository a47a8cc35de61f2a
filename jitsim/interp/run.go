// Package interp runs DEX bytecode and reports what it does to the JIT model.
//
// It runs plain Java and Kotlin logic on one thread, against the small class library
// in [classlib]. A program can write to two streams and reach nothing else. Its clock
// and its identity hashes are made up, so a run is the same every time.
//
// Each method is verified and lowered to flat ops at its first call. An op that names
// a class or a member is linked when it first runs. The model's tiers change what is
// counted and reported, never how the code is executed.
package interp

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/jitsim/internal/classlib"
	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/inline"
)

// Limits bounds a run. A zero field takes its value from [DefaultLimits].
type Limits struct {
	// Steps counts instructions, and work of about their size in built-in methods.
	// Passing it ends the run with [ErrStepLimit].
	Steps int64
	// Heap counts the bytes that reachable objects take in this process. Passing it
	// throws OutOfMemoryError.
	Heap int64
	// Depth counts nested calls. Passing it throws StackOverflowError.
	Depth int
}

// DefaultLimits lets a program run for some minutes.
var DefaultLimits = Limits{Steps: 100_000_000_000, Heap: 1 << 30, Depth: 40_000}

// StepTime is how far a step moves the clock of the program and of the model.
const StepTime = 5 * time.Nanosecond

// Config says what to run.
type Config struct {
	Dexes          []*dex.File // the app; the first definition of a class wins
	MainClass      string      // a descriptor
	Args           []string
	Stdout, Stderr io.Writer // nil discards
	Limits         Limits

	// Prepared, if set, hears of each method before its first call.
	Prepared func(m instrumentation.MethodID, sourceFile string)
	// Trace, if set, hears of each MethodEntered, MethodExited and MethodUnwind in
	// every tier. Unlike a listener it needs no instrumentation level, so it leaves
	// the model undisturbed.
	Trace func(event instrumentation.Events, m instrumentation.MethodID, now time.Duration)
}

// Result is how a program ended.
type Result struct {
	ExitCode int // System.exit's argument; 1 after an uncaught exception
	Steps    int64
}

// The causes for which [Run] stops a program, which cannot catch them.
var (
	ErrMalformed   = errors.New("malformed bytecode")
	ErrUnsupported = errors.New("not supported by the interpreter")
	ErrStepLimit   = errors.New("reached the step limit")
	ErrInternal    = errors.New("fault in the interpreter")
)

// exit is System.exit on its way up the stack.
type exit int

func (exit) Error() string { return "the program exited" }

// vm is the state of one run.
type vm struct {
	steps, nextPoll int64
	depth           int
	frames          []frame // frames[0] is a sentinel below the first call
	stack           []value
	allowance       int64 // bytes that may be allocated before the heap is measured again
	observing       bool  // someone listens, so calls take the slower path

	config  Config
	rt      *jit.Runtime
	thread  *jit.Thread
	events  *instrumentation.Instrumentation
	event   instrumentation.Event
	slept   time.Duration
	stdout  *bufio.Writer
	flushAt int64

	files       []*dexFile // the library's, then the app's
	bytecode    *inline.Program
	classes     map[string]*class
	loaded      []*class  // in order of loading
	methods     []*method // those that have been called
	handles     []*handle
	core        coreClasses
	interned    map[string]*object
	pinned      []*object // constants that only ops refer to
	finalizable []*object // those with a finalizer that have not been found dead
	caught      *object   // for the next move-exception
	lastHash    uint32
	mark        uint8
	lambdas     int
	loading     int // how many classes are waiting for their supertypes
}

// Run calls the static main method of a class and reports to rt what runs. It
// leaves rt.Finish to the caller. An uncaught exception is printed on the program's
// standard error and is not an error of Run.
func Run(rt *jit.Runtime, config Config) (result Result, err error) {
	vm, err := newVM(rt, config)
	if err != nil {
		return Result{}, err
	}
	defer func() {
		// No input should get here. The fuzzer counts it as a failure.
		if cause := recover(); cause != nil {
			fault, ok := cause.(runtime.Error)
			if !ok {
				panic(cause)
			}
			err = fmt.Errorf("%w: %v\n%s", ErrInternal, fault, debug.Stack())
		}
	}()
	result.ExitCode, err = vm.finish(vm.runMain())
	rt.Tick(vm.now())
	result.Steps = vm.steps
	return result, cmp.Or(err, vm.stdout.Flush())
}

func newVM(rt *jit.Runtime, config Config) (*vm, error) {
	limits := &config.Limits
	limits.Steps = cmp.Or(limits.Steps, DefaultLimits.Steps)
	limits.Heap = cmp.Or(limits.Heap, DefaultLimits.Heap)
	limits.Depth = cmp.Or(limits.Depth, DefaultLimits.Depth)
	if limits.Steps < 0 || limits.Heap < 0 || limits.Depth < 0 || limits.Depth > maxDepth {
		return nil, fmt.Errorf("limits must be positive, and the depth at most %d", maxDepth)
	}
	config.Stderr = cmp.Or(config.Stderr, io.Discard)
	vm := &vm{
		frames:    make([]frame, limits.Depth+1),
		stack:     make([]value, limits.Depth*typicalFrameSize+2*len(registers{})),
		allowance: limits.Heap,
		config:    config,
		rt:        rt,
		thread:    rt.NewThread(true),
		events:    rt.Instrumentation(),
		stdout:    bufio.NewWriterSize(cmp.Or(config.Stdout, io.Discard), 32<<10),
		classes:   map[string]*class{},
		interned:  map[string]*object{},
	}
	vm.thread.Stack = func(yield func(jit.Frame) bool) {
		for i := vm.depth; i > 0 && yield(vm.frames[i].model); i-- {
		}
	}
	vm.thread.Outer = func(n int) *jit.Frame { return &vm.frames[vm.depth-n].model }
	rt.OnTask(func() { vm.nextPoll = 0 })
	follow := func() { vm.observing = vm.events.IsActive() || config.Trace != nil }
	vm.events.Observe(follow)
	follow()

	library, err := classlib.Files()
	if err != nil {
		return nil, err
	}
	vm.bytecode = inline.NewProgram(config.Dexes, library)
	rt.UseBytecode(vm.bytecode)
	for _, f := range library {
		vm.files = append(vm.files, &dexFile{File: f, library: true})
	}
	var address uint32
	for _, f := range config.Dexes {
		vm.files = append(vm.files, &dexFile{File: f, address: address})
		// Each file is mapped at the start of a page.
		const pageSize = 4096
		address += (f.ContainerSize + pageSize - 1) &^ (pageSize - 1)
	}
	return vm, vm.loadCore()
}

func (vm *vm) runMain() error {
	name := dex.DotName(vm.config.MainClass)
	if f, _ := vm.findDefinition(vm.config.MainClass); f == nil || f.library {
		return fmt.Errorf("there is no class %s in the app", name)
	}
	class, err := vm.load(vm.config.MainClass)
	if err != nil {
		return err
	}
	main := class.inheritedMethod(member{"main", "([Ljava/lang/String;)V"})
	if main == nil || !main.is(dex.Static) {
		return fmt.Errorf("class %s has no static method main(String[])", name)
	}
	args, err := vm.newArrayOf("[Ljava/lang/String;", len(vm.config.Args))
	if err != nil {
		return err
	}
	for i, arg := range vm.config.Args {
		if args.refs[i], err = vm.newText(arg); err != nil {
			return err
		}
	}
	if err := vm.initialize(class); err != nil {
		return err
	}
	_, err = vm.call(main, value{ref: args})
	return err
}

// finish turns the way that main ended into an exit code.
func (vm *vm) finish(ending error) (int, error) {
	switch ending := ending.(type) {
	case exit:
		return int(ending), nil
	case *thrown:
		vm.allowance = max(vm.allowance, 8<<20) // the heap may be full, and printing needs some
		_, err := vm.callStatic("Ljava/lang/Thread;", member{"reportUncaught", "(Ljava/lang/Throwable;)V"}, value{ref: ending.object})
		if _, again := err.(*thrown); again {
			_, err = fmt.Fprintln(vm.config.Stderr, "Exception in thread \"main\"", ending)
		}
		if err != nil {
			return vm.finish(err)
		}
		return 1, nil
	}
	return 0, ending
}

func (vm *vm) now() time.Duration { return time.Duration(vm.steps)*StepTime + vm.slept }

// poll does what is due now and then. Every loop and every call checks nextPoll.
func (vm *vm) poll() error {
	const pollSteps, flushSteps = 512, 10_000_000
	if limit := vm.config.Limits.Steps; vm.steps > limit {
		return vm.stopf("%w of %d", ErrStepLimit, limit)
	}
	now := vm.now()
	vm.rt.Tick(now)
	// A short compilation ends on time, and not up to a whole interval late.
	vm.nextPoll = vm.steps + min(pollSteps, int64((vm.rt.Due()-now)/StepTime))
	if vm.steps < vm.flushAt {
		return nil
	}
	vm.flushAt = vm.steps + flushSteps
	return vm.stdout.Flush()
}

// stopf returns an error that ends the run, and names the app's innermost frame.
func (vm *vm) stopf(format string, args ...any) error {
	err := fmt.Errorf(format, args...)
	for i := vm.depth; i > 0; i-- {
		if fr := &vm.frames[i]; !fr.method.library {
			return fmt.Errorf("%s, dex pc %#x: %w", fr.method.ruleName(), fr.dexPC(), err)
		}
	}
	return err
}

func (vm *vm) malformedf(format string, args ...any) error {
	return vm.stopf("%w: %w", ErrMalformed, fmt.Errorf(format, args...))
}

// missing stops the run at something that the class library lacks. A LinkageError
// would let a catch block hide that, and the program go on to a wrong result.
func (vm *vm) missing(what string) error {
	return vm.stopf("%w: %s is in neither the app nor the built-in class library", ErrUnsupported, what)
}
