package interp

import (
	"strings"

	"github.com/artprof/artprof/libprofile/dex"
)

// mirror returns the Class object of c. There is one for each class, so it is not
// charged to the heap.
func (vm *vm) mirror(c *class) *object {
	if c.mirror == nil {
		c.mirror = makeObject(vm.core.class.numRefs, vm.core.class.dataSize)
		c.mirror.class = vm.core.class
		c.mirror.set(vm.core.classID, intValue(c.number))
	}
	return c.mirror
}

func (vm *vm) mirrored(o *object) *class { return vm.loaded[o.get(vm.core.classID).bits] }

func (vm *vm) mirrorOrNull(c *class) value {
	if c == nil {
		return value{}
	}
	return value{ref: vm.mirror(c)}
}

func (vm *vm) mirrors(classes []*class) (value, error) {
	array, err := vm.newArrayOf("["+classType, len(classes))
	for i := 0; i < len(classes) && err == nil; i++ {
		array.refs[i] = vm.mirror(classes[i])
	}
	return value{ref: array}, err
}

// ofClass makes a native method of Class that has no parameters.
func ofClass(f func(*vm, *class) (value, error)) native {
	return func(vm *vm, a args) (value, error) { return f(vm, vm.mirrored(a[0].ref)) }
}

var classNatives = natives{
	"primitive": func(vm *vm, a args) (value, error) {
		c, err := vm.load(string(rune(a.int(0))))
		return vm.mirrorOrNull(c), err
	},
	"forName": func(vm *vm, a args) (value, error) {
		name := a[0].ref.text()
		vm.steps += int64(len(name))
		descriptor := dex.FromUTF8(dex.FromDotName(name))
		if strings.Contains(name, "/") || !dex.ValidDescriptor(descriptor) {
			return value{}, vm.throwf("ClassNotFoundException", "Invalid name: %s", name)
		}
		if dex.IsPrimitive(descriptor) || !vm.exists(descriptor) {
			return value{}, vm.throwf("ClassNotFoundException", "%s", name)
		}
		c, err := vm.load(descriptor)
		if err != nil {
			return value{}, err
		}
		return vm.mirrorOrNull(c), vm.initialize(c)
	},
	"newInstance": ofClass(func(vm *vm, c *class) (value, error) {
		constructor, caller := c.methods[member{"<init>", "()V"}], vm.frames[vm.depth-1].method.class
		switch {
		case c.access&(dex.Abstract|dex.Interface) != 0:
			return value{}, vm.throwf("InstantiationException", "java.lang.Class<%s> cannot be instantiated", c)
		case constructor == nil:
			return value{}, vm.throwf("InstantiationException", "java.lang.Class<%s> has no zero argument constructor", c)
		case !caller.canSee(c) || !caller.canUse(c, constructor.access):
			return value{}, vm.throwf("IllegalAccessException", "%s is not accessible from java.lang.Class<%s>", constructor, caller)
		}
		if err := vm.initialize(c); err != nil {
			return value{}, err
		}
		return vm.construct(constructor)
	}),
	"getName": ofClass(func(vm *vm, c *class) (value, error) {
		if c.isPrimitive() {
			return asValue(vm.internText(c.String()))
		}
		return asValue(vm.internText(dex.DotName(c.descriptor)))
	}),
	"getTypeName":      ofClass(func(vm *vm, c *class) (value, error) { return asValue(vm.internText(c.String())) }),
	"getModifiers":     ofClass(func(_ *vm, c *class) (value, error) { return intValue(int(uint16(c.access))), nil }),
	"isPrimitive":      ofClass(func(_ *vm, c *class) (value, error) { return boolValue(c.isPrimitive()), nil }),
	"getComponentType": ofClass(func(vm *vm, c *class) (value, error) { return vm.mirrorOrNull(c.component), nil }),
	"getInterfaces":    ofClass(func(vm *vm, c *class) (value, error) { return vm.mirrors(c.direct) }),
	"getSuperclass": ofClass(func(vm *vm, c *class) (value, error) {
		if c.isInterface() {
			return value{}, nil
		}
		return vm.mirrorOrNull(c.super), nil
	}),
	"isAssignableFrom": func(vm *vm, a args) (value, error) {
		return boolValue(vm.mirrored(a[1].ref).isA(vm.mirrored(a[0].ref))), nil
	},
	"callValues": ofClass(func(vm *vm, c *class) (value, error) {
		values := c.methods[member{"values", "()[" + c.descriptor}]
		if values == nil || !values.is(dex.Static) {
			return value{}, vm.throwf("NoSuchMethodError", "No static method values()[%s in class %[1]s", c.descriptor)
		}
		if err := vm.initialize(c); err != nil {
			return value{}, err
		}
		return vm.call(values)
	}),
}
