package interp

import (
	"encoding/binary"
	"math"
)

var le = binary.LittleEndian

// value is a register, a static field or a result. Verification settles which half
// is meant, so writing one half may leave the other stale.
//
// A 32-bit value is in the low half of bits. A 64-bit value is whole in the first
// register of its pair.
type value struct {
	bits int64
	ref  *object
}

func (v *value) int() int32      { return int32(v.bits) }
func (v *value) float() float32  { return math.Float32frombits(uint32(v.bits)) }
func (v *value) double() float64 { return math.Float64frombits(uint64(v.bits)) }

func (v *value) setInt(i int32)      { v.bits = int64(i) }
func (v *value) setFloat(f float32)  { v.bits = int64(math.Float32bits(f)) }
func (v *value) setDouble(d float64) { v.bits = int64(math.Float64bits(d)) }

func intValue(i int) value        { return value{bits: int64(i)} }
func floatValue(f float32) value  { return value{bits: int64(math.Float32bits(f))} }
func doubleValue(d float64) value { return value{bits: int64(math.Float64bits(d))} }

func boolValue(b bool) value {
	if b {
		return value{bits: 1}
	}
	return value{}
}

// storage is how an array holds its elements. The order is that of the variants of
// aget and aput.
type storage uint8

const (
	notArray storage = iota
	store32
	store64
	storeRef
	storeBoolean
	storeByte
	storeChar
	storeShort
)

func storageOf(descriptor string) storage {
	switch descriptor[0] {
	case 'I', 'F':
		return store32
	case 'J', 'D':
		return store64
	case 'Z':
		return storeBoolean
	case 'B':
		return storeByte
	case 'C':
		return storeChar
	case 'S':
		return storeShort
	}
	return storeRef
}

// shift returns the logarithm of a primitive element's size.
func (s storage) shift() uint {
	return uint([8]uint8{store32: 2, store64: 3, storeChar: 1, storeShort: 1}[s&7]) & 3
}

// object is an instance, an array or a string. References and primitives lie apart,
// so that no bytecode can turn one into the other.
type object struct {
	class *class
	refs  []*object
	data  []byte // little-endian; a string's UTF-16 code units
	hash  uint32 // the identity hash; 0 until asked for
	locks uint16
	holds storage
	mark  uint8
}

func (o *object) length() int { return len(o.refs) + len(o.data)>>o.holds.shift() }

// element returns an array's element, extended to 64 bits if it is primitive.
func (o *object) element(i int) value {
	switch o.holds {
	case storeRef:
		return value{ref: o.refs[i]}
	case store64:
		return value{bits: int64(le.Uint64(o.data[8*i:]))}
	case store32:
		return value{bits: int64(int32(le.Uint32(o.data[4*i:])))}
	case storeChar:
		return value{bits: int64(le.Uint16(o.data[2*i:]))}
	case storeShort:
		return value{bits: int64(int16(le.Uint16(o.data[2*i:])))}
	}
	return value{bits: int64(int8(o.data[i]))}
}

func (o *object) setElement(i int, v value) {
	switch o.holds {
	case storeRef:
		o.refs[i] = v.ref
	case store64:
		le.PutUint64(o.data[8*i:], uint64(v.bits))
	case store32:
		le.PutUint32(o.data[4*i:], uint32(v.bits))
	case storeChar, storeShort:
		le.PutUint16(o.data[2*i:], uint16(v.bits))
	default:
		o.data[i] = byte(v.bits)
	}
}

// get returns an instance field of o, whose class must have it.
func (o *object) get(f *field) value {
	switch f.storage {
	case storeRef:
		return value{ref: o.refs[f.offset]}
	case store64:
		return value{bits: int64(le.Uint64(o.data[f.offset:]))}
	}
	return value{bits: int64(int32(le.Uint32(o.data[f.offset:])))}
}

func (o *object) set(f *field, v value) {
	switch f.storage {
	case storeRef:
		o.refs[f.offset] = v.ref
	case store64:
		le.PutUint64(o.data[f.offset:], uint64(v.bits))
	default:
		le.PutUint32(o.data[f.offset:], uint32(v.bits))
	}
}

// identityHash numbers objects as they ask, and scatters the numbers.
func (vm *vm) identityHash(o *object) int32 {
	for o.hash == 0 {
		vm.lastHash++
		o.hash = vm.lastHash * 0x9e3779b1 >> 4
	}
	return int32(o.hash)
}

// holder is an object with its contents, which saves allocations.
type holder[Refs, Data any] struct {
	data Data
	refs Refs
	object
}

func (h *holder[Refs, Data]) use(refs []*object, data []byte) *object {
	h.object.refs, h.object.data = refs, data
	return &h.object
}

// makeObject returns an object with room for so many references and bytes. The
// shapes fill the Go allocator's size classes.
func makeObject(refs, size int) *object {
	switch {
	case refs == 0 && size <= 16:
		h := new(holder[struct{}, [16]byte])
		return h.use(nil, h.data[:size])
	case refs <= 2 && size == 0:
		h := new(holder[[2]*object, struct{}])
		return h.use(h.refs[:refs], nil)
	case refs <= 1 && size <= 8:
		h := new(holder[[1]*object, [8]byte])
		return h.use(h.refs[:refs], h.data[:size])
	case refs <= 3 && size <= 8:
		h := new(holder[[3]*object, [8]byte])
		return h.use(h.refs[:refs], h.data[:size])
	case refs == 0 && size <= 48:
		h := new(holder[struct{}, [48]byte])
		return h.use(nil, h.data[:size])
	case refs <= 5 && size <= 24:
		h := new(holder[[5]*object, [24]byte])
		return h.use(h.refs[:refs], h.data[:size])
	}
	return &object{refs: make([]*object, refs), data: make([]byte, size)}
}
