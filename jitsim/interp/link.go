package interp

import "github.com/artprof/artprof/libprofile/dex"

// link resolves what an op names and gives the op its real code. If that fails, the
// op stays as it is and fails again the next time.
func (vm *vm) link(fr *frame, op *op) (err error) {
	from, l := fr.method.class, op.link
	in := &l.instruction
	code := in.Opcode
	switch code.Ref() {
	case dex.RefString:
		code = opConstObject
		l.object, err = vm.internText(from.file.String(dex.StringIndex(in.Index)))
	case dex.RefType:
		code, err = vm.linkType(from, op)
	case dex.RefField:
		code, err = vm.linkField(fr, op)
	case dex.RefMethod:
		code, err = vm.linkCall(fr, op)
	case dex.RefCallSite:
		if code = opInvokeFactory; l.factory == nil {
			l.factory, err = vm.linkCallSite(from, in.Index)
		}
	case dex.RefMethodHandle:
		if code = opConstObject; l.object == nil {
			l.object, err = vm.handleObject(from, in.Index)
		}
	case dex.RefProto:
		if code = opConstObject; l.object == nil {
			l.object, err = vm.methodTypeConstant(from, dex.ProtoIndex(in.Index))
		}
	}
	if err != nil {
		return err
	}
	if op.code = code; code == opConstObject && l.object.class != vm.core.string {
		vm.pinned = append(vm.pinned, l.object)
	}
	return nil
}

// initializeFor initializes a class for an op that will not check again.
func (vm *vm) initializeFor(op *op, c *class) error {
	err := vm.initialize(c)
	if c.state == initializing {
		c.provisional = append(c.provisional, op)
	}
	return err
}

func (vm *vm) linkType(from *class, op *op) (dex.Opcode, error) {
	l := op.link
	c, err := vm.resolveType(from, dex.TypeIndex(l.instruction.Index))
	if err != nil {
		return 0, err
	}
	l.class = c
	switch l.instruction.Opcode {
	case dex.OpConstClass:
		l.object = vm.mirror(c)
		return opConstObject, nil
	case dex.OpNewInstance:
		if c.access&(dex.Abstract|dex.Interface) != 0 {
			return 0, vm.throwf("InstantiationError", "%s", c)
		}
		l.uncached = c.hasFinalizer || c == vm.core.string
		return dex.OpNewInstance, vm.initializeFor(op, c)
	case dex.OpFilledNewArrayRange:
		return dex.OpFilledNewArray, nil
	}
	return l.instruction.Opcode, nil
}

// fieldAccess tells what a field instruction does. The result is meaningless for others.
func fieldAccess(code dex.Opcode) (static, write bool) {
	return code >= dex.OpSget, code >= dex.OpSput || code >= dex.OpIput && code < dex.OpSget
}

func (vm *vm) linkField(fr *frame, op *op) (dex.Opcode, error) {
	l := op.link
	static, write := fieldAccess(l.instruction.Opcode)
	f, err := vm.resolveField(fr.method.class, dex.FieldIndex(l.instruction.Index), static, write)
	if err != nil {
		return 0, err
	}
	from := fr.method.class
	l.ownField = f.class == from && from.file.Field(dex.FieldIndex(l.instruction.Index)).Class == from.def.Type
	l.field, l.class, op.x = f, f.class, int32(f.offset)

	// Narrow fields take four bytes, so three variants of each instruction are enough.
	var variant dex.Opcode
	if f.storage == store64 || f.storage == storeRef {
		variant = dex.Opcode(f.storage - store32)
	}
	switch {
	case !static && write:
		return dex.OpIput + variant, nil
	case !static:
		return dex.OpIget + variant, nil
	}
	l.static = &f.class.statics[f.offset]
	if write {
		return dex.OpSput + variant, vm.initializeFor(op, f.class)
	}
	return dex.OpSget + variant, vm.initializeFor(op, f.class)
}

func (vm *vm) linkCall(fr *frame, op *op) (dex.Opcode, error) {
	l, caller := op.link, fr.method
	in := &l.instruction
	switch {
	case in.Opcode == dex.OpInvokePolymorphic || in.Opcode == dex.OpInvokePolymorphicRange:
		return opInvokeHandle, vm.checkPolymorphic(caller.class, in)
	case in.Opcode >= dex.OpInvokeVirtualRange:
		l.kind = callKind(in.Opcode - dex.OpInvokeVirtualRange)
	default:
		l.kind = callKind(in.Opcode - dex.OpInvokeVirtual)
	}
	m, named, err := vm.resolveMethod(caller.class, dex.MethodIndex(in.Index), l.kind)
	if err != nil {
		return 0, err
	}
	switch l.method = m; l.kind {
	case callStatic:
		return dex.OpInvokeStatic, vm.initializeFor(op, m.class)
	case callSuper:
		l.method, err = vm.superTarget(caller.class, named, m)
		return dex.OpInvokeDirect, err
	case callDirect:
		l.uncached = m.name == "<init>" && m.class == vm.core.string
		return dex.OpInvokeDirect, nil
	}
	if !caller.library && !l.hasSite {
		final := m.is(dex.Final) || named.access&dex.Final != 0
		l.site, l.hasSite = vm.rt.AddSite(caller.modelID, op.dexPC, final), true
	}
	return dex.OpInvokeVirtual, nil
}
