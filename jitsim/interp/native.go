package interp

import (
	"github.com/artprof/artprof/libprofile/dex"
)

// native is a method written in Go.
type native func(vm *vm, a args) (value, error)

// args is a native method's registers: the receiver, then the parameters, with two
// registers for each long and double. Each reference is of its declared type.
type args []value

func (a args) int(i int) int { return int(a[i].int()) }

// natives holds the native methods of a class, by name or, if that is overloaded, by
// name and signature.
type natives map[string]native

// nativeClasses is filled by init, since the methods lead back to bindNative.
var nativeClasses map[string]natives

func init() {
	nativeClasses = map[string]natives{
		"Ljava/lang/Character;":       characterNatives,
		classType:                     classNatives,
		"Ljava/lang/Double;":          doubleNatives,
		"Ljava/lang/Float;":           floatNatives,
		"Ljava/lang/FormatSpecifier;": formatNatives,
		"Ljava/lang/Long;":            longNatives,
		"Ljava/lang/Math;":            mathNatives,
		objectType:                    objectNatives,
		"Ljava/lang/Runtime;":         runtimeNatives,
		stringType:                    stringNatives,
		"Ljava/lang/System;":          systemNatives,
		"Ljava/lang/Thread;":          threadNatives,
		throwableType:                 throwableNatives,
		methodHandleType:              methodHandleNatives,
		"Ljava/lang/reflect/Array;":   reflectArrayNatives,
		"Ljava/util/Arrays;":          arraysNatives,
		"Ljava/util/regex/CharSets;":  charSetsNatives,
		"Ljava/util/regex/Parser;":    patternParserNatives,
	}
}

// argumentCheck says that a register must hold an instance of a class.
type argumentCheck struct {
	register int
	class    *class
	nullable bool
}

// nullableParameters lists the native methods that accept null for a parameter that
// is not an Object. Every other throws NullPointerException.
var nullableParameters = map[string]int{"parse": 0}

func (vm *vm) bindNative(m *method) error {
	if m.native == nil && m.library {
		table := nativeClasses[m.class.descriptor]
		if m.native = table[m.name+m.signature]; m.native == nil {
			m.native = table[m.name]
		}
	}
	if m.native == nil {
		return vm.stopf("%w: the native method %s", ErrUnsupported, m)
	}
	size := 0
	m.checks = nil
	if !m.is(dex.Static) {
		m.checks = []argumentCheck{{0, m.class, false}}
		size++
	}
	for i, param := range m.params {
		if len(param) > 1 && param != objectType && !m.isProxy {
			c, err := vm.load(param)
			if err != nil {
				return err
			}
			nullable, has := nullableParameters[m.name]
			m.checks = append(m.checks, argumentCheck{size, c, has && nullable == i})
		}
		if size++; isWide(param) {
			size++
		}
	}
	m.frameSize = max(size, 1)
	return nil
}

// runNative checks the classes of the arguments, which verification leaves open, so
// that the method can rely on them.
func (vm *vm) runNative(m *method, r *registers) (value, error) {
	a := args(r[:m.frameSize])
	for _, check := range m.checks {
		switch o := a[check.register].ref; {
		case o == nil && !check.nullable:
			return value{}, vm.throwCaused("NullPointerException", nil, "")
		case o != nil && o.class != check.class && !o.class.isA(check.class):
			return value{}, vm.malformedf("%s was passed a %s for a %s", m, o.class, check.class)
		}
	}
	vm.steps++
	return m.native(vm, a)
}

// inRange reports whether count items from offset lie within length.
func inRange(offset, count, length int) bool {
	return offset >= 0 && count >= 0 && count <= length-offset
}
