package interp

import (
	"fmt"
	"sort"
	"strings"

	"github.com/artprof/artprof/libprofile/dex"
)

// thrown is an exception on its way up the stack. Any other error ends the run.
type thrown struct {
	object    *object
	announced bool // the listeners have heard of it
}

func (t *thrown) Error() string { return t.object.class.String() }

// throwf throws an exception of a class in java.lang.
func (vm *vm) throwf(name, format string, args ...any) error {
	return vm.throwCaused(name, nil, fmt.Sprintf(format, args...))
}

// throwCaused is throwf with a cause. An empty message stands for none. It calls no
// constructor, so it works when the stack is full.
func (vm *vm) throwCaused(name string, cause *object, message string) error {
	c, err := vm.load("Ljava/lang/" + name + ";")
	if err != nil {
		return err
	}
	o, err := vm.newInstance(c)
	if err != nil {
		return err
	}
	backtrace, err := vm.captureStack(vm.depth)
	if err != nil {
		return err
	}
	if message != "" {
		text, err := vm.newText(message)
		if err != nil {
			return err
		}
		o.set(vm.core.message, value{ref: text})
	}
	o.set(vm.core.backtrace, value{ref: backtrace})
	o.set(vm.core.cause, value{ref: cause})
	return &thrown{object: o}
}

func (vm *vm) throwObject(o *object) error {
	switch {
	case o == nil:
		return vm.throwf("NullPointerException", "throw with null exception")
	case !o.class.extends(vm.core.throwable):
		return vm.malformedf("throw of a %s", o.class)
	}
	return &thrown{object: o}
}

func (vm *vm) nullReceiver(f *dexFile, l *link) error {
	called := f.AppendJavaMethod(nil, dex.MethodIndex(l.instruction.Index))
	return vm.throwf("NullPointerException", "Attempt to invoke %s method '%s' on a null object reference", l.kind, called)
}

// catch points the frame at its handler for err. If there is none, it returns err.
func (vm *vm) catch(fr *frame, err error) error {
	t, ok := err.(*thrown)
	if !ok {
		return err
	}
	if vm.observing && !t.announced && !fr.method.library {
		t.announced = true
		vm.observeThrow(fr, t.object)
	}
	for _, h := range dex.HandlersAt(fr.method.tries, fr.dexPC()) {
		vm.steps++
		if !h.CatchAll {
			// No class that has yet to be loaded can be a superclass of the exception.
			if c := vm.classes[fr.method.class.file.Type(h.Type)]; c == nil || !t.object.class.extends(c) {
				continue
			}
		}
		// Handlers can form a loop that has no branch.
		if vm.steps >= vm.nextPoll {
			if err := vm.poll(); err != nil {
				return err
			}
		}
		fr.pc = sort.Search(len(fr.ops), func(i int) bool { return int(fr.ops[i].dexPC) >= h.PC })
		vm.caught = t.object
		return nil
	}
	return err
}

const (
	// maxBacktrace is the most frames that a stack trace keeps, as on the JDK.
	maxBacktrace = 1024
	// stackTraceSteps is what making an exception costs.
	stackTraceSteps = 1000
)

// captureStack records the frames from top down, as pairs of a method's number and a dex pc.
func (vm *vm) captureStack(top int) (*object, error) {
	count := 0
	for i := top; i > 0 && count < maxBacktrace; i-- {
		if !vm.frames[i].method.isProxy {
			count++
		}
	}
	array, err := vm.newArrayOf("[J", count)
	if err != nil {
		return nil, err
	}
	for i, n := top, 0; n < count; i-- {
		if fr := &vm.frames[i]; !fr.method.isProxy {
			array.setElement(n, value{bits: int64(fr.method.number)<<32 | int64(fr.dexPC())})
			n++
		}
	}
	vm.steps += stackTraceSteps + int64(count)
	return array, nil
}

var throwableNatives = natives{
	"captureStack": func(vm *vm, a args) (value, error) {
		// Leave out the frames that only build the exception.
		top := vm.depth - 1
		for top > 0 && vm.frames[top].method.name == "fillInStackTrace" {
			top--
		}
		for top > 0 && vm.frames[top].method.name == "<init>" && a[0].ref.class.extends(vm.frames[top].method.class) {
			top--
		}
		return asValue(vm.captureStack(top))
	},
	"describeFrame": func(vm *vm, a args) (value, error) {
		number, pc := uint64(a[0].bits)>>32, int(uint32(a[0].bits))
		if number >= uint64(len(vm.methods)) {
			return value{}, vm.malformedf("a stack trace was tampered with")
		}
		return vm.describeFrame(vm.methods[number], pc)
	},
}

func (vm *vm) describeFrame(m *method, pc int) (value, error) {
	const nativeLine = -2
	line, file := nativeLine, m.class.sourceFile()
	if m.native == nil {
		var known bool
		if line, known = m.class.file.Line(m.code, pc); !known {
			line, file = pc, "" // as ART does, for retracing
		}
		vm.steps += int64(pc)
	}
	args := []value{3: intValue(line)}
	for i, text := range []string{dex.DotName(m.class.descriptor), m.name, file} {
		if text != "" {
			if err := args[i].assign(asValue(vm.internText(text))); err != nil {
				return value{}, err
			}
		}
	}
	return vm.constructLibrary("Ljava/lang/StackTraceElement;", "("+strings.Repeat(stringType, 3)+"I)V", args...)
}
