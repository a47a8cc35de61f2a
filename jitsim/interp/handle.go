package interp

import (
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/dex"
)

const (
	methodHandleType = "Ljava/lang/invoke/MethodHandle;"
	methodTypeType   = "Ljava/lang/invoke/MethodType;"
)

// handle is a resolved method handle.
type handle struct {
	kind   dex.HandleKind
	method *method
	field  *field
	params []string // with the receiver's, if it takes one
	result string
}

var handleCallKinds = map[dex.HandleKind]callKind{
	dex.HandleInvokeStatic: callStatic, dex.HandleInvokeInstance: callVirtual, dex.HandleInvokeConstructor: callDirect,
	dex.HandleInvokeDirect: callDirect, dex.HandleInvokeInterface: callInterface,
}

func (vm *vm) resolveHandle(from *class, index uint32) (*handle, error) {
	item, err := from.file.MethodHandle(index)
	if err != nil {
		return nil, vm.malformedf("%w", err)
	}
	h := &handle{kind: item.Kind}
	if kind, isMethod := handleCallKinds[item.Kind]; isMethod {
		return h, vm.resolveMethodHandle(h, from, dex.MethodIndex(item.Member), kind)
	}
	static, write := h.kind <= dex.HandleStaticGet, h.kind == dex.HandleStaticPut || h.kind == dex.HandleInstancePut
	if h.field, err = vm.resolveField(from, dex.FieldIndex(item.Member), static, write); err != nil {
		return nil, err
	}
	if !static {
		h.params = []string{h.field.class.descriptor}
	}
	if h.result = h.field.signature; write {
		h.params, h.result = append(h.params, h.result), "V"
	}
	return h, nil
}

func (vm *vm) resolveMethodHandle(h *handle, from *class, index dex.MethodIndex, kind callKind) error {
	m, named, err := vm.resolveMethod(from, index, kind)
	if err != nil {
		return err
	}
	h.method = m
	h.params, h.result = splitSignature(m.signature)
	switch constructs := h.kind == dex.HandleInvokeConstructor; {
	case constructs != (m.name == "<init>"), constructs && m.class.access&(dex.Abstract|dex.Interface) != 0:
		return vm.malformedf("a method handle of kind %d cannot name %s", h.kind, m)
	case constructs:
		h.result = m.class.descriptor
	case kind != callStatic:
		h.params = slices.Insert(h.params, 0, named.descriptor)
	}
	return nil
}

// callHandle takes one value for each of h.params.
func (vm *vm) callHandle(h *handle, args []value) (value, error) {
	switch h.kind {
	case dex.HandleInvokeInstance, dex.HandleInvokeInterface:
		return vm.callVirtual(h.method, args...)
	case dex.HandleInvokeStatic, dex.HandleInvokeConstructor:
		if err := vm.initialize(h.method.class); err != nil {
			return value{}, err
		}
		if h.kind == dex.HandleInvokeConstructor {
			return vm.construct(h.method, args...)
		}
		return vm.call(h.method, args...)
	case dex.HandleStaticGet, dex.HandleStaticPut:
		slot, err := &h.field.class.statics[h.field.offset], vm.initialize(h.field.class)
		if err == nil && h.kind == dex.HandleStaticPut {
			if *slot = args[0]; h.field.storage != storeRef {
				slot.ref = nil
			}
		}
		return *slot, err
	}
	o := args[0].ref
	switch {
	case o == nil:
		return value{}, vm.throwf("NullPointerException", "Attempt to use a method handle on a null object reference")
	case h.kind == dex.HandleInvokeDirect:
		return vm.call(h.method, args...)
	case !o.class.extends(h.field.class):
		return value{}, vm.checkCast(o, h.field.class)
	case h.kind == dex.HandleInstancePut:
		o.set(h.field, args[1])
	}
	return o.get(h.field), nil
}

// handleObject returns the MethodHandle for const-method-handle.
func (vm *vm) handleObject(from *class, index uint32) (*object, error) {
	h, err := vm.resolveHandle(from, index)
	if err != nil {
		return nil, err
	}
	v, err := vm.constructLibrary(methodHandleType, "()V")
	if err != nil {
		return nil, err
	}
	vm.handles = append(vm.handles, h)
	le.PutUint32(v.ref.data, uint32(len(vm.handles)))
	return v.ref, nil
}

// handleOf reverses handleObject.
func (vm *vm) handleOf(o *object) (*handle, error) {
	switch {
	case o == nil:
		return nil, vm.throwf("NullPointerException", "Attempt to invoke a null method handle")
	case o.class.descriptor != methodHandleType || le.Uint32(o.data) == 0:
		return nil, vm.malformedf("a %s is used as a method handle", o.class)
	}
	return vm.handles[le.Uint32(o.data)-1], nil
}

func (vm *vm) methodTypeConstant(from *class, proto dex.ProtoIndex) (*object, error) {
	signature, err := from.file.signature(proto)
	if err != nil {
		return nil, vm.malformedf("%w", err)
	}
	v, err := vm.newMethodType(splitSignature(signature))
	return v.ref, err
}

func (vm *vm) newMethodType(params []string, result string) (value, error) {
	var classes []*class
	for _, descriptor := range append([]string{result}, params...) {
		c, err := vm.load(descriptor)
		if err != nil {
			return value{}, err
		}
		classes = append(classes, c)
	}
	array, err := vm.mirrors(classes[1:])
	if err != nil {
		return value{}, err
	}
	return vm.constructLibrary(methodTypeType, "("+classType+"["+classType+")V", value{ref: vm.mirror(classes[0])}, array)
}

var methodHandleNatives = natives{
	"type": func(vm *vm, a args) (value, error) {
		h, err := vm.handleOf(a[0].ref)
		if err != nil {
			return value{}, err
		}
		return vm.newMethodType(h.params, h.result)
	},
}

// checkPolymorphic links invoke-polymorphic, whose target is known only when it runs.
func (vm *vm) checkPolymorphic(from *class, in *dex.Instruction) error {
	id := from.file.Method(dex.MethodIndex(in.Index))
	owner, name := from.file.Type(id.Class), from.file.String(id.Name)
	if owner != methodHandleType || name != "invoke" && name != "invokeExact" {
		return vm.missing("method " + javaName(owner) + "." + name)
	}
	if _, err := from.file.signature(in.Proto); err != nil {
		return vm.malformedf("%w", err)
	}
	return nil
}

// gather returns one value for each parameter, from the registers that a call passes.
func gather(into []value, params []string, r *registers, args []uint16) []value {
	at := 0
	for _, param := range params {
		into = append(into, r[args[at]])
		if at++; isWide(param) {
			at++
		}
	}
	return into
}

// invokeDynamic runs invoke-custom or invoke-polymorphic.
func (vm *vm) invokeDynamic(fr *frame, r *registers, op *op) (value, error) {
	l := op.link
	if op.code == opInvokeFactory {
		return l.factory(r, l.args)
	}
	h, err := vm.handleOf(r[l.args[0]].ref)
	if err != nil {
		return value{}, err
	}
	if l.adapter == nil || l.adapter.handle != h {
		f := fr.method.class.file
		params, result := splitSignature(f.Signature(l.instruction.Proto))
		exact := f.String(f.Method(dex.MethodIndex(l.instruction.Index)).Name) == "invokeExact"
		ok := !exact || slices.Equal(params, h.params) && result == h.result
		var a *adapter
		if ok {
			a, ok = newAdapter(h, params, params, result)
		}
		if !ok {
			return value{}, vm.throwf("invoke/WrongMethodTypeException", "Expected (%s)%s but was %s",
				strings.Join(h.params, ""), h.result, f.Signature(l.instruction.Proto))
		}
		l.adapter = a
	}
	return l.adapter.call(vm, gather(nil, l.adapter.params, r, l.args[1:]))
}
