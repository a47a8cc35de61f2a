package interp

import "github.com/artprof/artprof/libprofile/dex"

type initState uint8

const (
	uninitialized initState = iota
	initializing
	initialized
	erroneous
)

// initialize runs a class's initializer unless that has begun already.
func (vm *vm) initialize(c *class) error {
	switch c.state {
	case initializing, initialized:
		return nil
	case erroneous:
		return vm.throwCaused("NoClassDefFoundError", c.failure, c.String())
	}
	c.state = initializing
	vm.rt.SetInitializing(c.id, true)
	err := vm.runInitializers(c)
	vm.rt.SetInitializing(c.id, false)
	provisional := c.provisional
	c.state, c.provisional = initialized, nil
	if t, ok := err.(*thrown); ok {
		c.state, c.failure = erroneous, t.object
		vm.pinned = append(vm.pinned, t.object)
		for _, op := range provisional {
			op.code = opLink
		}
		if !vm.isError(t.object) {
			return vm.throwCaused("ExceptionInInitializerError", t.object, "")
		}
	}
	return err
}

func (vm *vm) isError(throwable *object) bool {
	errorClass := vm.classes["Ljava/lang/Error;"]
	return errorClass != nil && throwable.class.extends(errorClass)
}

func (vm *vm) runInitializers(c *class) error {
	if err := vm.setStaticValues(c); err != nil {
		return err
	}
	if c.super != nil && !c.isInterface() {
		if err := vm.initialize(c.super); err != nil {
			return err
		}
		for _, face := range c.interfaces {
			if !c.super.implements[face] && face.hasDefaultMethod() {
				if err := vm.initialize(face); err != nil {
					return err
				}
			}
		}
	}
	if m := c.methods[member{"<clinit>", "()V"}]; m != nil {
		_, err := vm.call(m)
		return err
	}
	return nil
}

func (c *class) hasDefaultMethod() bool {
	for _, m := range c.methods {
		if !m.is(dex.Abstract | dex.Static) {
			return true
		}
	}
	return false
}

// constantTypes gives the type of each kind of constant that a field can start with.
var constantTypes = map[dex.ConstantKind]string{
	dex.ConstBoolean: "Z", dex.ConstByte: "B", dex.ConstChar: "C", dex.ConstShort: "S",
	dex.ConstInt: "I", dex.ConstLong: "J", dex.ConstFloat: "F", dex.ConstDouble: "D",
	dex.ConstString: stringType, dex.ConstType: classType, dex.ConstNull: objectType,
}

func (vm *vm) setStaticValues(c *class) error {
	constants, err := c.file.StaticValues(c.def)
	if err != nil {
		return vm.malformedf("class %s: %w", c, err)
	}
	if len(constants) > len(c.declared) {
		return vm.malformedf("class %s has more initial values than static fields", c)
	}
	for i, constant := range constants {
		f, given := c.declared[i], constantTypes[constant.Kind]
		if given != f.signature && (len(given) <= 1 || f.storage != storeRef) {
			return vm.malformedf("field %s has an initial value of another type", f)
		}
		if c.statics[i], err = vm.constantValue(c.file, constant); err != nil {
			return err
		}
	}
	return nil
}

// constantValue evaluates a constant of one of the kinds in constantTypes.
func (vm *vm) constantValue(f *dexFile, constant dex.Constant) (value, error) {
	switch constant.Kind {
	case dex.ConstString:
		return asValue(vm.internText(f.String(dex.StringIndex(constant.Bits))))
	case dex.ConstType:
		c, err := vm.load(f.Type(dex.TypeIndex(constant.Bits)))
		if err != nil {
			return value{}, err
		}
		return value{ref: vm.mirror(c)}, nil
	}
	return value{bits: constant.Bits}, nil
}
