package interp

import (
	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/libprofile/dex"
)

const (
	// maxDepth keeps Go's own stack, on which calls nest, well within its limit.
	maxDepth = 200_000
	// typicalFrameSize sizes the register stack. Larger frames overflow it sooner.
	typicalFrameSize = 12
)

// registers is a window on the register stack. A 16-bit index needs no bounds
// check, and verification keeps it within the frame's own part.
type registers [1 << 16]value

// frame is a call in progress. Its registers start at the end of the frame below.
type frame struct {
	method *method
	ops    []op
	pc     int // the index of the op after the one that is running, whenever Go code is called
	end    int // in vm.stack
	model  jit.Frame
	// backEdges were taken in code that counts nothing, so the model can hear of them in bulk.
	backEdges uint64
	// receiver is kept for events only, since code may reuse its register.
	receiver *object
}

func (fr *frame) dexPC() int {
	if fr.method.native != nil || fr.pc == 0 {
		return 0
	}
	return int(fr.ops[fr.pc-1].dexPC)
}

func (vm *vm) reportBackEdges(fr *frame) {
	if !fr.method.library {
		vm.thread.BackEdges(&fr.model, fr.backEdges)
	}
	fr.backEdges = 0
}

// invoke runs an invoke op.
func (vm *vm) invoke(fr *frame, regs *registers, op *op) (value, error) {
	l := op.link
	m := l.method
	vm.lookUp(fr, l)
	var c *class // of the receiver, in a virtual call
	if op.code != dex.OpInvokeStatic {
		receiver := regs[l.args[0]].ref
		if receiver == nil {
			return value{}, vm.nullReceiver(fr.method.class.file, l)
		}
		if op.code == dex.OpInvokeVirtual {
			c = receiver.class
			if recent := c.recentFor(m); recent.called == m {
				m = recent.target
			} else {
				var err error
				if m, err = vm.dispatch(c, m); err != nil {
					return value{}, err
				}
			}
		}
	}
	if !vm.fits(fr, m) {
		if err := vm.admit(fr, m); err != nil {
			return value{}, err
		}
	}
	var model jit.Frame
	switch {
	case l.hasSite:
		model = vm.thread.CallVirtual(&fr.model, l.site, c.id, m.modelID)
	case !fr.method.library:
		model = vm.thread.Call(&fr.model, op.dexPC, m.modelID)
	default:
		model = vm.modelFrame(fr, m)
	}
	if vm.observing && l.hasSite {
		vm.observeInvoke(fr, regs[l.args[0]].ref, m)
	}
	window := vm.stack[fr.end+m.firstArg:][:len(l.args)]
	for i, r := range l.args {
		window[i] = regs[r]
	}
	return vm.enter(fr, m, model)
}

// lookUp tells the model of an op that names a method, a class or a string.
func (vm *vm) lookUp(fr *frame, l *link) {
	if fr.model.Tier == jit.Interpreted {
		vm.lookUpInterpreted(fr, l)
	}
}

func (vm *vm) lookUpInterpreted(fr *frame, l *link) {
	if l.uncached {
		vm.thread.Miss(fr.model)
	} else {
		vm.thread.Resolve(fr.model, l.address)
	}
}

// isVisible reports whether the model sees a call. The library stands for precompiled
// platform code, so it is seen only where the app calls it.
func isVisible(caller *frame, m *method) bool {
	return !m.library || caller.method != nil && !caller.method.library
}

// modelFrame reports a call that no instruction of the app makes.
func (vm *vm) modelFrame(caller *frame, m *method) jit.Frame {
	if isVisible(caller, m) {
		return vm.thread.Enter(m.modelID, caller.model)
	}
	return jit.Frame{Method: m.modelID, Tier: jit.Platform}
}

// fits reports whether m can be called with no more ado.
func (vm *vm) fits(caller *frame, m *method) bool {
	return m.frameSize != 0 && vm.steps < vm.nextPoll && vm.stackHasRoom(caller, m)
}

func (vm *vm) stackHasRoom(caller *frame, m *method) bool {
	return vm.depth+1 < len(vm.frames) && caller.end+m.frameSize+len(registers{}) <= len(vm.stack)
}

// admit does what it takes for a call of m to fit.
func (vm *vm) admit(caller *frame, m *method) error {
	if err := vm.poll(); err != nil {
		return err
	}
	if m.frameSize == 0 {
		if err := vm.prepare(m); err != nil {
			return err
		}
	}
	if !vm.stackHasRoom(caller, m) {
		return vm.throwf("StackOverflowError", "stack size %d frames", vm.depth)
	}
	return nil
}

// enter runs m, whose arguments are in place above the caller's frame.
func (vm *vm) enter(caller *frame, m *method, model jit.Frame) (result value, err error) {
	vm.depth++
	fr := &vm.frames[vm.depth]
	fr.method, fr.ops, fr.pc, fr.end, fr.model = m, m.ops, 0, caller.end+m.frameSize, model
	regs := (*registers)(vm.stack[caller.end:])
	switch {
	case vm.observing && isVisible(caller, m):
		result, err = vm.runObserved(fr, regs)
	case m.native != nil:
		result, err = vm.runNative(m, regs)
	default:
		result, err = vm.execute(fr, regs)
	}
	if fr.backEdges > 0 {
		vm.reportBackEdges(fr)
	}
	vm.depth--
	return result, err
}

// call calls m from Go, without dispatch. There is one value for the receiver, if
// m has one, and one for each parameter.
func (vm *vm) call(m *method, args ...value) (value, error) {
	caller := &vm.frames[vm.depth]
	if !vm.fits(caller, m) {
		if err := vm.admit(caller, m); err != nil {
			return value{}, err
		}
	}
	at, receivers := caller.end+m.firstArg, len(args)-len(m.params)
	for i, arg := range args {
		vm.stack[at] = arg
		if at++; i >= receivers && isWide(m.params[i-receivers]) {
			at++
		}
	}
	return vm.enter(caller, m, vm.modelFrame(caller, m))
}

// callVirtual calls m on args[0], with dispatch.
func (vm *vm) callVirtual(m *method, args ...value) (value, error) {
	if args[0].ref == nil {
		return value{}, vm.throwf("NullPointerException", "Attempt to invoke virtual method '%s' on a null object reference", m)
	}
	c := args[0].ref.class
	if recent := c.recentFor(m); recent.called == m {
		return vm.call(recent.target, args...)
	}
	target, err := vm.dispatch(c, m)
	if err != nil {
		return value{}, err
	}
	return vm.call(target, args...)
}

// libraryMethod returns a method of the class library, with its class initialized.
func (vm *vm) libraryMethod(descriptor string, key member) (*method, error) {
	c, err := vm.load(descriptor)
	if err != nil {
		return nil, err
	}
	return c.methods[key], vm.initialize(c)
}

func (vm *vm) callStatic(descriptor string, key member, args ...value) (value, error) {
	m, err := vm.libraryMethod(descriptor, key)
	if err != nil {
		return value{}, err
	}
	return vm.call(m, args...)
}

// construct makes an object with one of its initialized class's constructors.
func (vm *vm) construct(constructor *method, args ...value) (value, error) {
	o, err := vm.newInstance(constructor.class)
	if err == nil {
		_, err = vm.call(constructor, append([]value{{ref: o}}, args...)...)
	}
	return value{ref: o}, err
}

// constructLibrary makes an object of a class of the library.
func (vm *vm) constructLibrary(descriptor, signature string, args ...value) (value, error) {
	constructor, err := vm.libraryMethod(descriptor, member{"<init>", signature})
	if err != nil {
		return value{}, err
	}
	return vm.construct(constructor, args...)
}
