package interp

import (
	"fmt"

	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/libprofile/dex"
)

// Ref is an object in an event. The other values in events are nil, bool, int32
// (for byte, char and short too), int64, float32 and float64.
type Ref struct{ object *object }

// Class returns the descriptor of the object's class.
func (r Ref) Class() string { return r.object.class.descriptor }

// Text returns the contents of a String.
func (r Ref) Text() (text string, isString bool) {
	if r.Class() != stringType {
		return "", false
	}
	return r.object.text(), true
}

func (r Ref) String() string { return r.object.class.String() }

func exportRef(o *object) any {
	if o == nil {
		return nil
	}
	return Ref{o}
}

func export(v value, descriptor string) any {
	switch descriptor {
	case "V":
		return nil
	case "Z":
		return v.int() != 0
	case "B", "C", "S", "I":
		return v.int()
	case "J":
		return v.bits
	case "F":
		return v.float()
	case "D":
		return v.double()
	}
	return exportRef(v.ref)
}

// instructionEvents are those that need the watched form of a method.
const instructionEvents = instrumentation.DexPcMoved | instrumentation.FieldRead | instrumentation.FieldWritten | instrumentation.Branch

func (vm *vm) wants(fr *frame, kind instrumentation.Events) bool {
	return vm.events.Wanted(fr.model.Tier == jit.Interpreted)&kind != 0
}

// report fills in where an event happened, and hands it to the listeners.
func (vm *vm) report(fr *frame, e instrumentation.Event) {
	e.Method, e.DexPC = fr.method.id, uint32(fr.dexPC())
	vm.event = e
	vm.events.Dispatch(&vm.event)
}

// runObserved runs a frame and reports its entry and its exit.
func (vm *vm) runObserved(fr *frame, r *registers) (result value, err error) {
	m := fr.method
	if fr.receiver = nil; !m.is(dex.Static) {
		fr.receiver = r[m.firstArg].ref
	}
	if !m.library && m.native == nil && vm.events.Listened()&instructionEvents != 0 {
		if m.watched == nil {
			body, err := vm.verify(m)
			if err != nil {
				return value{}, err
			}
			m.watched = vm.lower(m, body, true)
		}
		fr.ops = m.watched
	}
	vm.reportCall(fr, instrumentation.MethodEntered, value{})
	if m.native != nil {
		result, err = vm.runNative(m, r)
	} else {
		result, err = vm.execute(fr, r)
	}
	if err == nil {
		vm.reportCall(fr, instrumentation.MethodExited, result)
	} else if _, ok := err.(*thrown); ok {
		vm.reportCall(fr, instrumentation.MethodUnwind, value{})
	}
	fr.receiver = nil
	return result, err
}

func (vm *vm) reportCall(fr *frame, kind instrumentation.Events, result value) {
	if trace := vm.config.Trace; trace != nil {
		trace(kind, fr.method.id, vm.now())
	}
	if vm.wants(fr, kind) {
		e := instrumentation.Event{Kind: kind, Object: exportRef(fr.receiver)}
		if kind == instrumentation.MethodExited {
			e.Value = export(result, fr.method.result)
		}
		vm.report(fr, e)
	}
}

func (vm *vm) observeThrow(fr *frame, exception *object) {
	if vm.wants(fr, instrumentation.ExceptionCaught) {
		vm.report(fr, instrumentation.Event{Kind: instrumentation.ExceptionCaught, Object: Ref{exception}})
	}
}

func (vm *vm) observeInvoke(fr *frame, receiver *object, callee *method) {
	if vm.wants(fr, instrumentation.InvokeVirtualOrInterface) {
		vm.report(fr, instrumentation.Event{Kind: instrumentation.InvokeVirtualOrInterface, Object: Ref{receiver}, Callee: callee.id})
	}
}

// observe reports what the instruction after an opObserve is about to do.
func (vm *vm) observe(fr *frame, r *registers, marker *op) error {
	if vm.wants(fr, instrumentation.DexPcMoved) {
		vm.report(fr, instrumentation.Event{Kind: instrumentation.DexPcMoved, Object: exportRef(fr.receiver)})
	}
	next := &fr.ops[fr.pc]
	if next.dexPC != marker.dexPC { // a move-result, which its call has done
		return nil
	}
	switch code := fr.method.code.Opcode(int(next.dexPC)); {
	case code.Ref() == dex.RefField:
		return vm.observeField(fr, r, next)
	case code >= dex.OpGoto && code <= dex.OpSparseSwitch, code >= dex.OpIfEq && code <= dex.OpIfLez:
		if vm.wants(fr, instrumentation.Branch) {
			vm.report(fr, instrumentation.Event{Kind: instrumentation.Branch, Offset: fr.branchOffset(r, next, code)})
		}
	}
	return nil
}

func (vm *vm) observeField(fr *frame, r *registers, op *op) error {
	static, write := fieldAccess(op.link.instruction.Opcode)
	e := instrumentation.Event{Kind: instrumentation.FieldRead}
	if write {
		e.Kind = instrumentation.FieldWritten
	}
	if !vm.wants(fr, e.Kind) {
		return nil
	}
	if op.code == opLink {
		vm.steps++ // as if the op had begun
		if err := vm.link(fr, op); err != nil {
			return err
		}
		vm.steps--
	}
	if !static {
		if e.Object = exportRef(r[op.b].ref); e.Object == nil {
			return nil
		}
	}
	f := op.link.field
	e.Field = fmt.Sprintf("%s->%s:%s", f.class.descriptor, f.name, f.signature)
	if write {
		e.Value = export(r[op.a], f.signature)
	}
	vm.report(fr, e)
	return nil
}

// branchOffset returns how far a branch will move the dex pc. One that is not taken
// moves it by its own width.
func (fr *frame) branchOffset(r *registers, op *op, code dex.Opcode) int32 {
	a, b := r[op.a], r[op.b]
	if code >= dex.OpIfEqz {
		b = value{}
	}
	taken := true
	switch op.code {
	case dex.OpPackedSwitch, dex.OpSparseSwitch:
		if i := op.caseOf(a.int()); i < uint(len(op.link.offsets)) {
			return op.link.offsets[i]
		}
		taken = false
	case opIfSame, opIfNull:
		taken = a.ref == b.ref
	case opIfDifferent, opIfNotNull:
		taken = a.ref != b.ref
	case dex.OpGoto:
	default:
		x, y := a.int(), b.int()
		taken = [...]bool{x == y, x != y, x < y, x >= y, x > y, x <= y}[(op.code-dex.OpIfEq)%6]
	}
	if !taken {
		return int32(code.Format().Width())
	}
	return int32(fr.ops[op.x].dexPC - op.dexPC)
}
