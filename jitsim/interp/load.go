package interp

import (
	"fmt"
	"slices"

	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/dex"
)

// maxSupertypes bounds the superclasses and interfaces of one class.
const maxSupertypes = 2000

const (
	objectType    = "Ljava/lang/Object;"
	stringType    = "Ljava/lang/String;"
	classType     = "Ljava/lang/Class;"
	throwableType = "Ljava/lang/Throwable;"
)

type dexFile struct {
	*dex.File
	library bool
	address uint32 // where the model takes it to be mapped
}

// coreClasses are the parts of the class library that the interpreter itself uses.
type coreClasses struct {
	object, string, class, throwable   *class
	classID, message, cause, backtrace *field
}

func (vm *vm) loadCore() (err error) {
	load := func(descriptor string) (c *class) {
		if err == nil {
			c, err = vm.load(descriptor)
		}
		return c
	}
	core := &vm.core
	core.object, core.string, core.class, core.throwable = load(objectType), load(stringType), load(classType), load(throwableType)
	if err != nil {
		return err
	}
	core.classID = core.class.fields[member{"id", "I"}]
	core.message = core.throwable.fields[member{"message", stringType}]
	core.cause = core.throwable.fields[member{"cause", throwableType}]
	core.backtrace = core.throwable.fields[member{"backtrace", "[J"}]
	return nil
}

func (vm *vm) findDefinition(descriptor string) (*dexFile, dex.Class) {
	for _, f := range vm.files {
		if t, ok := f.FindType(descriptor); ok {
			if i, ok := f.FindClass(t); ok {
				return f, f.Class(i)
			}
		}
	}
	return nil, dex.Class{}
}

// exists reports whether there is a definition for a type, without loading it.
func (vm *vm) exists(descriptor string) bool {
	element := dex.ElementType(descriptor)
	f, _ := vm.findDefinition(element)
	return dex.ValidDescriptor(descriptor) && (f != nil || dex.IsPrimitive(element))
}

// load returns a class, ready for use but not initialized.
func (vm *vm) load(descriptor string) (*class, error) {
	c, known := vm.classes[descriptor]
	switch {
	case c != nil:
		return c, nil
	case known:
		return nil, vm.throwf("ClassCircularityError", "%s", javaName(descriptor))
	case !dex.ValidDescriptor(descriptor):
		return nil, vm.malformedf("%q is not a type", descriptor)
	case vm.loading > maxSupertypes:
		return nil, vm.tooManySupertypes(descriptor)
	}
	vm.classes[descriptor] = nil // marks it as being loaded
	vm.loading++
	c, err := vm.define(descriptor)
	vm.loading--
	if err != nil {
		delete(vm.classes, descriptor)
		return nil, err
	}
	vm.classes[descriptor] = c
	vm.register(c)
	return c, nil
}

func (vm *vm) tooManySupertypes(descriptor string) error {
	return vm.stopf("%w: a class with more than %d supertypes, near %s", ErrUnsupported, maxSupertypes, javaName(descriptor))
}

func (vm *vm) register(c *class) {
	c.number = len(vm.loaded)
	vm.loaded = append(vm.loaded, c)
	c.id = vm.rt.AddClass(instrumentation.Class{Descriptor: c.descriptor, Platform: c.library})
}

func (vm *vm) define(descriptor string) (*class, error) {
	c := &class{descriptor: descriptor, access: dex.Public | dex.Final | dex.Abstract, library: true, state: initialized}
	if c.isPrimitive() {
		return c, nil
	}
	if descriptor[0] == '[' {
		var err error
		if c.component, err = vm.load(descriptor[1:]); err != nil {
			return nil, err
		}
		c.holds, c.library = storageOf(descriptor[1:]), c.component.library
		return c, vm.inherit(c, objectType, []string{"Ljava/lang/Cloneable;", "Ljava/io/Serializable;"})
	}
	f, def := vm.findDefinition(descriptor)
	if f == nil && android.LooksLikePlatform(descriptor) {
		return nil, vm.missing("class " + javaName(descriptor))
	} else if f == nil {
		return nil, vm.throwf("NoClassDefFoundError", "Failed resolution of: %s", descriptor)
	}
	c.file, c.def, c.access, c.library, c.state = f, def, def.Access, f.library, uninitialized
	if err := vm.inheritFromDefinition(c); err != nil {
		return nil, err
	}
	if err := c.declareMembers(); err != nil {
		return nil, vm.malformedf("class %s: %w", c, err)
	}
	c.hasFinalizer = c.super != nil && (c.super.hasFinalizer || c.methods[finalizeMethod] != nil)
	// A definition can fail late and be tried again, so it costs steps.
	vm.steps += int64(16 * (len(c.methods) + len(c.fields)))
	return c, nil
}

func (vm *vm) inheritFromDefinition(c *class) error {
	f := c.file
	if !c.def.HasSuper {
		if c.descriptor != objectType {
			return vm.malformedf("class %s has no superclass", c)
		}
		c.ancestors = []*class{c}
		return nil
	}
	list, err := f.Interfaces(c.def)
	if err != nil {
		return vm.malformedf("class %s: %w", c, err)
	}
	names := make([]string, list.Len())
	for i := range names {
		names[i] = f.Type(list.At(i))
	}
	return vm.inherit(c, f.Type(c.def.Super), names)
}

// inherit gives c its supertypes.
func (vm *vm) inherit(c *class, superName string, interfaces []string) error {
	super, err := vm.load(superName)
	switch {
	case err != nil:
		return err
	case super.access&(dex.Final|dex.Interface) != 0 || c.isInterface() && super != vm.classes[objectType]:
		return vm.throwf("IncompatibleClassChangeError", "Superclass %s of %s is final or an interface", super, c)
	case !c.canSee(super):
		return vm.throwf("IllegalAccessError", "Class %s extended by class %s is inaccessible", super, c)
	}
	c.super, c.level = super, len(super.ancestors)
	c.ancestors = append(slices.Clip(super.ancestors), c)
	c.numRefs, c.dataSize = super.numRefs, super.dataSize
	c.interfaces, c.implements = super.interfaces, super.implements
	if len(interfaces) > 0 {
		c.interfaces, c.implements = nil, map[*class]bool{}
		c.addInterfaces(super.interfaces...)
	}
	for _, name := range interfaces {
		face, err := vm.load(name)
		if err != nil {
			return err
		}
		if !face.isInterface() {
			return vm.throwf("IncompatibleClassChangeError", "Class %s implements non-interface class %s", c, face)
		}
		c.direct = append(c.direct, face)
		c.addInterfaces(face.interfaces...)
		c.addInterfaces(face)
		vm.steps += int64(len(face.interfaces))
	}
	if c.level+len(c.interfaces) > maxSupertypes {
		return vm.tooManySupertypes(c.descriptor)
	}
	return nil
}

func (c *class) addInterfaces(faces ...*class) {
	for _, face := range faces {
		if !c.implements[face] {
			c.implements[face] = true
			c.interfaces = append(c.interfaces, face)
		}
	}
}

func (c *class) declareMembers() error {
	members, err := c.file.Members(c.def)
	if err != nil {
		return err
	}
	c.fields = make(map[member]*field, len(members.StaticFields)+len(members.InstanceFields))
	for i, def := range slices.Concat(members.StaticFields, members.InstanceFields) {
		id := c.file.Field(def.Index)
		f := &field{member: member{c.file.String(id.Name), c.file.Type(id.Type)}, class: c, access: def.Access}
		if id.Class != c.def.Type || !dex.ValidDescriptor(f.signature) || f.signature == "V" ||
			f.isStatic() != (i < len(members.StaticFields)) || c.isInterface() && !f.isStatic() {
			return fmt.Errorf("field %q has the wrong class, type or flags", f.name)
		}
		c.place(f)
		c.fields[f.member] = f
	}
	c.statics = make([]value, len(c.declared))
	c.methods = make(map[member]*method, len(members.Methods))
	for _, def := range members.Methods {
		id := c.file.Method(def.Index)
		key, err := c.file.methodKey(id.Name, id.Proto)
		if err != nil {
			return err
		}
		m := &method{member: key, class: c, access: def.Access, def: def, library: c.library, serial: uint8(def.Index)}
		if id.Class != c.def.Type || def.HasCode() == m.is(dex.Abstract|dex.Native) ||
			m.name == "<clinit>" && !m.is(dex.Static) || m.name == "<init>" && m.is(dex.Static) {
			return fmt.Errorf("method %q has the wrong class or flags", m.name)
		}
		c.methods[key] = m
	}
	return nil
}

// place makes room for a field.
func (c *class) place(f *field) {
	switch f.storage = storageOf(f.signature); {
	case f.isStatic():
		f.offset = len(c.declared)
		c.declared = append(c.declared, f)
	case f.storage == storeRef:
		f.offset = c.numRefs
		c.numRefs++
	case f.storage == store64:
		f.offset = c.dataSize
		c.dataSize += 8
	default:
		f.offset = c.dataSize
		c.dataSize += 4
	}
}

// signature returns a prototype as text, once its types are known to be valid.
func (f *dexFile) signature(index dex.ProtoIndex) (string, error) {
	proto, signature := f.Proto(index), f.Signature(index)
	if f.library {
		return signature, nil
	}
	valid := dex.ValidDescriptor(f.Type(proto.Return))
	for i := range proto.Params.Len() {
		param := f.Type(proto.Params.At(i))
		valid = valid && param != "V" && dex.ValidDescriptor(param)
	}
	if !valid {
		return "", fmt.Errorf("%q is not a signature", signature)
	}
	return signature, nil
}

func (f *dexFile) methodKey(name dex.StringIndex, proto dex.ProtoIndex) (member, error) {
	signature, err := f.signature(proto)
	return member{f.String(name), signature}, err
}
