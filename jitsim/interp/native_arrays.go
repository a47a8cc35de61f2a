package interp

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

var reflectArrayNatives = natives{
	"newInstance": func(vm *vm, a args) (value, error) {
		component := vm.mirrored(a[0].ref)
		if component.arrayType == nil {
			if !vm.exists("[" + component.descriptor) {
				return value{}, vm.throwf("IllegalArgumentException", "there is no array of %s", component)
			}
			var err error
			if component.arrayType, err = vm.load("[" + component.descriptor); err != nil {
				return value{}, err
			}
		}
		return asValue(vm.newArray(component.arrayType, a.int(1)))
	},
	"getLength": func(vm *vm, a args) (value, error) {
		switch array := a[0].ref; {
		case array == nil:
			return value{}, vm.throwf("NullPointerException", "Attempt to get length of null array")
		case array.holds == notArray:
			return value{}, vm.throwf("IllegalArgumentException", "Not an array: class %s", array.class)
		default:
			return intValue(array.length()), nil
		}
	},
}

func isPrimitiveArray(o *object) bool { return o != nil && o.holds != notArray && o.holds != storeRef }

// overRange makes a native method whose parameters start with a primitive array, a
// first index and an end.
func overRange(f func(vm *vm, array *object, from, to int, a args) error) native {
	return func(vm *vm, a args) (value, error) {
		array, from, to := a[0].ref, a.int(1), a.int(2)
		if !isPrimitiveArray(array) || !inRange(from, to-from, array.length()) {
			return value{}, vm.malformedf("a range of a primitive array is needed")
		}
		return value{}, f(vm, array, from, to, a)
	}
}

var arraysNatives = natives{
	"fillPrimitives": overRange(func(vm *vm, array *object, from, to int, a args) error {
		if from < to {
			array.setElement(from, a[3])
			size := 1 << array.holds.shift()
			data := array.data[from*size : to*size]
			for done := size; done < len(data); done *= 2 {
				copy(data[done:], data[:done])
			}
			vm.steps += int64(len(data) / bytesPerStep)
		}
		return nil
	}),
	"sortPrimitives": overRange(func(vm *vm, array *object, from, to int, _ args) error {
		vm.steps += int64(to-from) * int64(bits.Len(uint(to-from)))
		if err := cmp.Or(vm.poll(), vm.charge(8*int64(to-from))); err != nil {
			return err
		}
		keys := make([]int64, to-from)
		for i := range keys {
			keys[i] = array.sortKey(array.element(from + i))
		}
		slices.Sort(keys)
		for i, key := range keys {
			array.setElement(from+i, value{bits: array.flipNegative(key)})
		}
		return nil
	}),
	"comparePrimitive": func(vm *vm, a args) (value, error) {
		array, i := a[0].ref, a.int(1)
		if !isPrimitiveArray(array) || !inRange(i, 1, array.length()) {
			return value{}, vm.malformedf("an element of a primitive array is needed")
		}
		return intValue(cmp.Compare(array.sortKey(array.element(i)), array.sortKey(a[2]))), nil
	},
	"equalPrimitives": func(vm *vm, a args) (value, error) {
		x, y := a[0].ref, a[1].ref
		if x == y || !isPrimitiveArray(x) || y == nil || x.class != y.class || len(x.data) != len(y.data) {
			return boolValue(x == y), nil
		}
		for i := range x.length() {
			if vm.steps++; x.sortKey(x.element(i)) != x.sortKey(y.element(i)) {
				return boolValue(false), nil
			}
		}
		return boolValue(true), nil
	},
}

// sortKey maps an element of the array to an integer that orders as its box does:
// -0 before 0, and every NaN the same and last.
func (o *object) sortKey(v value) int64 {
	switch d := o.class.descriptor; {
	case d == "[F" && math.IsNaN(float64(v.float())):
		return floatNaN
	case d == "[D" && math.IsNaN(v.double()):
		return doubleNaN
	}
	return o.flipNegative(v.bits)
}

// flipNegative reverses the order of negative floating-point numbers, whose bits grow
// as they fall. It is its own inverse.
func (o *object) flipNegative(bits int64) int64 {
	switch o.class.descriptor {
	case "[F":
		return bits ^ bits>>63&math.MaxInt32
	case "[D":
		return bits ^ bits>>63&math.MaxInt64
	}
	return bits
}
