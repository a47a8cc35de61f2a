package interp

import (
	"math"

	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/libprofile/dex"
)

// step runs an op that execute does not, or finds out why one failed there.
func (vm *vm) step(fr *frame, r *registers, op *op) error {
	switch op.code {
	case dex.OpInvokeStatic, dex.OpInvokeDirect, dex.OpInvokeVirtual:
		return r[op.a].assign(vm.invoke(fr, r, op))
	case opInvokeFactory, opInvokeHandle:
		return r[op.a].assign(vm.invokeDynamic(fr, r, op))
	case dex.OpNewInstance:
		vm.lookUp(fr, op.link)
		return r[op.a].assign(asValue(vm.newInstance(op.link.class)))
	case dex.OpNewArray:
		vm.lookUp(fr, op.link)
		return r[op.a].assign(asValue(vm.newArray(op.link.class, int(r[op.b].int()))))
	case dex.OpFilledNewArray:
		return r[op.a].assign(asValue(vm.filledNewArray(op.link, r)))
	case opConstObject:
		if op.link.instruction.Opcode < dex.OpConstMethodHandle {
			vm.lookUp(fr, op.link)
		}
		r[op.a].ref = op.link.object
	case dex.OpCheckCast:
		vm.lookUp(fr, op.link)
		return vm.checkCast(r[op.a].ref, op.link.class)
	case dex.OpInstanceOf:
		vm.lookUp(fr, op.link)
		o := r[op.b].ref
		r[op.a].bits = boolValue(o != nil && o.class.isA(op.link.class)).bits
	case dex.OpIget, dex.OpIgetWide, dex.OpIgetObject, dex.OpIput, dex.OpIputWide, dex.OpIputObject,
		dex.OpSget, dex.OpSgetWide, dex.OpSgetObject, dex.OpSput, dex.OpSputWide, dex.OpSputObject:
		return vm.accessField(fr, r, op)
	case dex.OpFillArrayData:
		return vm.fillArrayData(fr.method, op.link, r[op.a].ref)
	case dex.OpMonitorEnter, dex.OpMonitorExit:
		return vm.monitor(r[op.a].ref, op.code == dex.OpMonitorEnter)
	case dex.OpThrow:
		return vm.throwObject(r[op.a].ref)
	case dex.OpMoveException:
		r[op.a].ref, vm.caught = vm.caught, nil
	case dex.OpRemFloat:
		r[op.a].setFloat(float32(math.Mod(float64(r[op.b].float()), float64(r[op.c].float()))))
	case dex.OpRemDouble:
		r[op.a].setDouble(math.Mod(r[op.b].double(), r[op.c].double()))
	case opLink:
		if err := vm.link(fr, op); err != nil {
			return err
		}
		vm.steps-- // it runs again, and counts then
		fr.pc--
	case opObserve:
		vm.steps--
		return vm.observe(fr, r, op)
	default:
		return vm.fault(fr, r, op)
	}
	return nil
}

// assign stores a result, unless there was a failure: a catch block may still want
// the register's old value.
func (v *value) assign(result value, err error) error {
	if err == nil {
		*v = result
	}
	return err
}

func asValue(o *object, err error) (value, error) { return value{ref: o}, err }

// accessField runs a field op that the model has to hear of, or that fails.
func (vm *vm) accessField(fr *frame, r *registers, op *op) error {
	l, f := op.link, op.link.field
	if fr.model.Tier == jit.Interpreted {
		vm.thread.ResolveField(fr.model, l.address, jit.Field{Own: l.ownField, Volatile: f.access&dex.Volatile != 0, Seen: f.seen})
		f.seen = f.seen || !l.ownField
	}
	switch static, write := fieldAccess(op.code); {
	case static && write:
		*l.static = r[op.a].as(f.storage)
	case static:
		r[op.a] = *l.static
	case r[op.b].ref == nil || !r[op.b].ref.class.extends(l.class):
		return vm.fault(fr, r, op)
	case write:
		r[op.b].ref.set(f, r[op.a])
	default:
		r[op.a] = r[op.b].ref.get(f)
	}
	return nil
}

// as drops the half of a register that does not hold a value of some kind.
func (v value) as(kind storage) value {
	if kind == storeRef {
		return value{ref: v.ref}
	}
	return value{bits: v.bits}
}

// fault handles an op whose check failed in execute.
func (vm *vm) fault(fr *frame, r *registers, op *op) error {
	o := r[op.b].ref
	switch code := op.code; {
	case code == dex.OpArrayLength && o == nil:
		return vm.throwf("NullPointerException", "Attempt to get length of null array")
	case code == dex.OpArrayLength:
		return vm.malformedf("array-length of a %s", o.class)
	case code >= dex.OpAget && code <= dex.OpAputShort:
		i := int(r[op.c].int())
		if o == nil || i < 0 || i >= o.length() {
			vm.thread.FailAccess(&fr.model, op.dexPC)
		}
		return vm.accessArray(code, o, i, r[op.a].ref)
	case code < dex.OpIget || code > dex.OpIputShort:
		return vm.throwf("ArithmeticException", "divide by zero")
	case o != nil:
		return vm.malformedf("a %s has no field %s", o.class, op.link.field)
	}
	action := "read from"
	if op.code >= dex.OpIput {
		action = "write to"
	}
	return vm.throwf("NullPointerException", "Attempt to %s field '%s' on a null object reference in method '%s'", action, op.link.field, fr.method)
}

// accessArray throws what a failed aget or aput calls for. It also completes an
// aput-object that needed more than a look at superclasses.
func (vm *vm) accessArray(code dex.Opcode, array *object, i int, stored *object) error {
	action, variant := "read from", code-dex.OpAget
	if code >= dex.OpAput {
		action, variant = "write to", code-dex.OpAput
	}
	switch {
	case array == nil:
		return vm.throwf("NullPointerException", "Attempt to %s null array", action)
	case array.holds != store32+storage(variant):
		return vm.malformedf("%s on a %s", code, array.class)
	case i < 0 || i >= array.length():
		return vm.throwf("ArrayIndexOutOfBoundsException", "length=%d; index=%d", array.length(), i)
	}
	return vm.storeRef(array, i, stored)
}

func (vm *vm) storeRef(array *object, i int, o *object) error {
	if o != nil && !o.class.isA(array.class.component) {
		return vm.throwf("ArrayStoreException", "%s cannot be stored in an array of type %s", o.class, array.class)
	}
	array.refs[i] = o
	return nil
}

func (vm *vm) checkCast(o *object, c *class) error {
	if o == nil || o.class.isA(c) {
		return nil
	}
	return vm.throwf("ClassCastException", "%s cannot be cast to %s", o.class, c)
}

func (vm *vm) filledNewArray(l *link, r *registers) (*object, error) {
	array, err := vm.newArray(l.class, len(l.args))
	for i := 0; i < len(l.args) && err == nil; i++ {
		if v := r[l.args[i]]; array.holds == storeRef {
			err = vm.storeRef(array, i, v.ref)
		} else {
			array.setElement(i, v)
		}
	}
	return array, err
}

func (vm *vm) fillArrayData(m *method, l *link, array *object) error {
	data, size, _ := m.code.ArrayData(l.instruction) // verification has read it
	switch {
	case array == nil:
		return vm.throwf("NullPointerException", "null array in FILL_ARRAY_DATA")
	case array.holds == notArray || array.holds == storeRef || size != 1<<array.holds.shift():
		return vm.malformedf("fill-array-data puts elements of %d bytes in a %s", size, array.class)
	case len(data) > len(array.data):
		return vm.throwf("ArrayIndexOutOfBoundsException", "failed FILL_ARRAY_DATA; length=%d, index=%d", array.length(), len(data)/size)
	}
	vm.steps += int64(copy(array.data, data) / bytesPerStep)
	return nil
}

// monitor counts locks. With one thread there is never a wait.
func (vm *vm) monitor(o *object, enter bool) error {
	switch {
	case o == nil:
		return vm.throwf("NullPointerException", "Attempt to do a synchronize operation on a null object")
	case enter && o.locks == math.MaxUint16:
		return vm.throwf("StackOverflowError", "an object is locked %d times over", o.locks)
	case enter:
		o.locks++
	case o.locks == 0:
		return vm.throwf("IllegalMonitorStateException", "unlock of unowned monitor on object of type '%s'", o.class)
	default:
		o.locks--
	}
	return nil
}
