package interp

import (
	"time"
)

var objectNatives = natives{
	"getClass": func(vm *vm, a args) (value, error) { return value{ref: vm.mirror(a[0].ref.class)}, nil },
	"shallowCopy": func(vm *vm, a args) (value, error) {
		original := a[0].ref
		o, err := vm.allocate(original.class, int64(len(original.refs)), int64(len(original.data)))
		if err == nil {
			copy(o.refs, original.refs)
			copy(o.data, original.data)
		}
		return value{ref: o}, err
	},
}

var systemNatives = natives{
	"arraycopy": func(vm *vm, a args) (value, error) {
		return value{}, vm.arraycopy(a[0].ref, a.int(1), a[2].ref, a.int(3), a.int(4))
	},
	"gc":   func(vm *vm, _ args) (value, error) { return value{}, vm.systemGC() },
	"exit": func(_ *vm, a args) (value, error) { return value{}, exit(a.int(0)) },
	"identityHashCode": func(vm *vm, a args) (value, error) {
		if a[0].ref == nil {
			return value{}, nil
		}
		return intValue(int(vm.identityHash(a[0].ref))), nil
	},
	"nanoTime": func(vm *vm, _ args) (value, error) { return value{bits: int64(vm.now())}, nil },
	"unsupported": func(vm *vm, a args) (value, error) {
		return value{}, vm.stopf("%w: %s", ErrUnsupported, a[0].ref.text())
	},
	"write": func(vm *vm, a args) (_ value, err error) {
		const stdout = 1
		data, offset, count := a[1].ref.data, a.int(2), a.int(3)
		if !inRange(offset, count, len(data)) {
			return value{}, vm.outOfBounds("Array", len(data), offset, count)
		}
		vm.steps += int64(count)
		if a.int(0) == stdout {
			_, err = vm.stdout.Write(data[offset:][:count])
		} else if err = vm.stdout.Flush(); err == nil { // keeps the order on a terminal
			_, err = vm.config.Stderr.Write(data[offset:][:count])
		}
		return value{}, err
	},
}

var runtimeNatives = natives{
	"maxMemory":  func(vm *vm, _ args) (value, error) { return value{bits: vm.config.Limits.Heap}, nil },
	"freeMemory": func(vm *vm, _ args) (value, error) { return value{bits: max(vm.allowance, 0)}, nil },
}

// maxSleep is where sleeping stops moving the clock, long before that could overflow.
const maxSleep = 100 * 365 * 24 * time.Hour

var threadNatives = natives{
	"holdsLock": func(vm *vm, a args) (value, error) {
		if a[0].ref == nil {
			return value{}, vm.throwf("NullPointerException", "object == null")
		}
		return boolValue(a[0].ref.locks > 0), nil
	},
	"pass": func(vm *vm, a args) (value, error) {
		vm.slept += time.Duration(min(max(a[0].bits, 0), (maxSleep-vm.slept).Milliseconds())) * time.Millisecond
		return value{}, vm.poll()
	},
}

// outOfBounds throws an ArrayIndexOutOfBoundsException or its String counterpart.
func (vm *vm) outOfBounds(kind string, length, offset, count int) error {
	return vm.throwf(kind+"IndexOutOfBoundsException", "length=%d; regionStart=%d; regionLength=%d", length, offset, count)
}

func (vm *vm) arraycopy(src *object, from int, dst *object, to, count int) error {
	switch {
	case src == nil:
		return vm.throwf("NullPointerException", "src == null")
	case dst == nil:
		return vm.throwf("NullPointerException", "dst == null")
	case src.holds == notArray:
		return vm.throwf("ArrayStoreException", "source of type %s is not an array", src.class)
	case dst.holds == notArray:
		return vm.throwf("ArrayStoreException", "destination of type %s is not an array", dst.class)
	case !inRange(from, count, src.length()) || !inRange(to, count, dst.length()):
		return vm.throwf("ArrayIndexOutOfBoundsException", "src.length=%d srcPos=%d dst.length=%d dstPos=%d length=%d",
			src.length(), from, dst.length(), to, count)
	case src.class != dst.class && (src.holds != storeRef || dst.holds != storeRef):
		return vm.throwf("ArrayStoreException", "Incompatible types: src=%s, dst=%s", src.class, dst.class)
	case src.holds != storeRef:
		shift := src.holds.shift()
		vm.steps += int64(copy(dst.data[to<<shift:], src.data[from<<shift:][:count<<shift]) / bytesPerStep)
	case src.class.isA(dst.class):
		vm.steps += int64(copy(dst.refs[to:], src.refs[from:][:count]) / 4)
	default:
		vm.steps += int64(count)
		for i, o := range src.refs[from:][:count] {
			if o != nil && !o.class.isA(dst.class.component) {
				return vm.throwf("ArrayStoreException", "source[%d] of type %s cannot be stored in destination array of type %s", from+i, o.class, dst.class)
			}
			dst.refs[to+i] = o
		}
	}
	return nil
}
