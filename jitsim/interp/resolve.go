package interp

import "github.com/artprof/artprof/libprofile/dex"

// callKind is a way to call a method. The order is that of the invoke opcodes.
type callKind uint8

const (
	callVirtual callKind = iota
	callSuper
	callDirect
	callStatic
	callInterface
)

func (k callKind) String() string {
	return [...]string{"virtual", "super", "direct", "static", "interface"}[k]
}

// resolveType loads a class that code of from names.
func (vm *vm) resolveType(from *class, index dex.TypeIndex) (*class, error) {
	c, err := vm.load(from.file.Type(index))
	if err == nil && !from.canSee(c) {
		return nil, vm.throwf("IllegalAccessError", "Illegal class access: '%s' attempting to access '%s'", from, c)
	}
	return c, err
}

func (vm *vm) resolveField(from *class, index dex.FieldIndex, static, write bool) (*field, error) {
	id := from.file.Field(index)
	owner, err := vm.resolveType(from, id.Class)
	if err != nil {
		return nil, err
	}
	key := member{from.file.String(id.Name), from.file.Type(id.Type)}
	scope := map[bool]string{true: "static", false: "instance"}
	switch f := owner.findField(key); {
	case f == nil && owner.library:
		return nil, vm.missing("field " + owner.String() + "." + key.name)
	case f == nil:
		return nil, vm.throwf("NoSuchFieldError", "No %s field %s of type %s in class %s or its superclasses",
			scope[static], key.name, key.signature, owner.descriptor)
	case f.isStatic() != static:
		return nil, vm.throwf("IncompatibleClassChangeError", "Expected '%s' to be a %s field rather than a %s field", f, scope[static], scope[!static])
	case !from.canUse(f.class, f.access):
		return nil, vm.throwf("IllegalAccessError", "Field '%s.%s' is inaccessible to class '%s'", f.class, f.name, from)
	case write && f.access&dex.Final != 0 && f.class != from:
		return nil, vm.throwf("IllegalAccessError", "Final field '%s.%s' cannot be written to by class '%s'", f.class, f.name, from)
	default:
		return f, nil
	}
}

// resolveMethod returns the method that a call names, and the class that it names.
func (vm *vm) resolveMethod(from *class, index dex.MethodIndex, kind callKind) (*method, *class, error) {
	id := from.file.Method(index)
	owner, err := vm.resolveType(from, id.Class)
	if err != nil {
		return nil, nil, err
	}
	key, err := from.file.methodKey(id.Name, id.Proto)
	if err != nil || key.name == "<clinit>" || key.name == "<init>" && kind != callDirect {
		return nil, nil, vm.malformedf("a %s call cannot name %q", kind, from.file.MethodName(index))
	}
	m := owner.findMethod(key)
	if m == nil || key.name == "<init>" && m.class != owner && owner.library {
		return nil, nil, vm.noSuchMethod(owner, key, kind)
	}
	if found := m.naturalKind(owner); found != kind && !(kind == callSuper && found != callStatic && found != callDirect) {
		return nil, nil, vm.throwf("IncompatibleClassChangeError",
			"The method '%s' was expected to be of type %s but instead was found to be of type %s", m, kind, found)
	}
	arrayClone := owner.component != nil && key.name == "clone"
	if !arrayClone && !from.canUse(m.class, m.access) {
		return nil, nil, vm.throwf("IllegalAccessError", "Method '%s' is inaccessible to class '%s'", m, from)
	}
	return m, owner, nil
}

// naturalKind returns how m is called when it is named through owner.
func (m *method) naturalKind(owner *class) callKind {
	switch {
	case m.is(dex.Static):
		return callStatic
	case m.is(dex.Private) || m.name == "<init>":
		return callDirect
	case owner.isInterface():
		return callInterface
	}
	return callVirtual
}

func (vm *vm) noSuchMethod(owner *class, key member, kind callKind) error {
	// An app's class may be counting on a method that it inherits on a device.
	inherits := owner.library && owner.component == nil
	for _, types := range [][]*class{owner.ancestors, owner.interfaces} {
		for _, c := range types {
			inherits = inherits || c.library && c != vm.core.object && len(c.methods) > 0 && key.name != "<init>"
		}
	}
	if inherits {
		return vm.missing("method " + javaMethod(owner.descriptor, key))
	}
	return vm.throwf("NoSuchMethodError", "No %s method %s%s in class %s or its super classes", kind, key.name, key.signature, owner.descriptor)
}
