package dex

import (
	"errors"

	"github.com/artprof/artprof/libprofile/safebuf"
)

// ConstantKind is the type of an encoded value.
type ConstantKind uint8

// The kinds of constant that static fields and call sites have.
const (
	ConstByte         ConstantKind = 0x00
	ConstShort        ConstantKind = 0x02
	ConstChar         ConstantKind = 0x03
	ConstInt          ConstantKind = 0x04
	ConstLong         ConstantKind = 0x06
	ConstFloat        ConstantKind = 0x10
	ConstDouble       ConstantKind = 0x11
	ConstMethodType   ConstantKind = 0x15
	ConstMethodHandle ConstantKind = 0x16
	ConstString       ConstantKind = 0x17
	ConstType         ConstantKind = 0x18
	ConstNull         ConstantKind = 0x1e
	ConstBoolean      ConstantKind = 0x1f
)

// Constant is the initial value of a static field, or an argument of a call site.
type Constant struct {
	Kind ConstantKind
	// Bits holds an integer, the bits of a float or a double, or an index. The
	// index of a string, a type or a prototype is in range.
	Bits int64
}

// StaticValues returns the initial values of the first static fields of c.
func (f *File) StaticValues(c Class) ([]Constant, error) {
	if c.staticValuesOffset == 0 {
		return nil, nil
	}
	return f.constants(f.reader("dex static values", "static_values_off", c.staticValuesOffset))
}

func (f *File) constants(r *safebuf.Reader) ([]Constant, error) {
	values := make([]Constant, r.Count("size", r.ULEB128("size"), 1))
	for i := range values {
		values[i] = f.constant(r)
	}
	if r.Err() != nil {
		return nil, r.Err()
	}
	return values, nil
}

func (f *File) constant(r *safebuf.Reader) Constant {
	tag := r.Uint8("value_type")
	kind, arg := ConstantKind(tag&0x1f), int(tag>>5)
	if kind == ConstNull || kind == ConstBoolean {
		return Constant{kind, int64(min(arg, 1))}
	}
	var bits int64
	for i, b := range r.Bytes("value", arg+1) {
		bits |= int64(b) << (8 * i)
	}
	unused := 56 - 8*arg
	index := func(count uint32) {
		if uint64(bits) >= uint64(count) {
			r.Failf("value", "index %d is out of range", bits)
		}
	}
	switch kind {
	case ConstByte, ConstShort, ConstInt, ConstLong:
		bits = bits << unused >> unused
	case ConstFloat: // it is the low bytes of these two that are left out
		bits = bits << unused >> 32
	case ConstDouble:
		bits <<= unused
	case ConstString:
		index(f.strings.count)
	case ConstType:
		index(f.types.count)
	case ConstMethodType:
		index(f.protos.count)
	case ConstChar, ConstMethodHandle:
	default:
		r.Failf("value_type", "%#x is not a constant", tag&0x1f)
	}
	return Constant{kind, bits}
}

// mapItem returns a reader at item i of a table that only the file's map locates.
func (f *File) mapItem(section string, tableType uint16, itemSize, i uint32) *safebuf.Reader {
	r := f.reader(section, "map_off", f.mapOffset)
	for range r.Count("map size", r.Uint32("map size"), 12) {
		entryType, _, count, offset := r.Uint16("type"), r.Uint16("unused"), r.Uint32("size"), r.Uint32("offset")
		if entryType == tableType && i < count && (table{count, offset}).fits(uint64(itemSize), uint64(len(f.data))) {
			r.Seek("offset", offset+i*itemSize)
			return r
		}
	}
	r.Failf("index", "the file has no item %d", i)
	return r
}

// CallSite is what an invoke-custom instruction is linked by.
type CallSite struct {
	Bootstrap uint32 // a method handle's index
	Name      StringIndex
	Proto     ProtoIndex
	Args      []Constant
}

// CallSite returns a call site. An index out of range is an error.
func (f *File) CallSite(i uint32) (CallSite, error) {
	const callSiteIDs = 7
	r := f.mapItem("dex call site", callSiteIDs, 4, i)
	r.Seek("call_site_off", r.Uint32("call_site_off"))
	start := r.Offset()
	v, err := f.constants(r)
	if err != nil {
		return CallSite{}, err
	}
	if len(v) < 3 || v[0].Kind != ConstMethodHandle || v[1].Kind != ConstString || v[2].Kind != ConstMethodType {
		r.FailAt(start, "call site", errors.New("does not start with a method handle, a name and a method type"))
		return CallSite{}, r.Err()
	}
	return CallSite{uint32(v[0].Bits), StringIndex(v[1].Bits), ProtoIndex(v[2].Bits), v[3:]}, nil
}

// HandleKind is what a method handle does.
type HandleKind uint16

// The kinds of method handle. The first four name a field, the others a method.
const (
	HandleStaticPut HandleKind = iota
	HandleStaticGet
	HandleInstancePut
	HandleInstanceGet
	HandleInvokeStatic
	HandleInvokeInstance
	HandleInvokeConstructor
	HandleInvokeDirect
	HandleInvokeInterface
)

// MethodHandle names a member and a way to use it.
type MethodHandle struct {
	Kind   HandleKind
	Member uint16 // a field or method index, in range
}

// MethodHandle returns a method handle. An index out of range is an error.
func (f *File) MethodHandle(i uint32) (MethodHandle, error) {
	const methodHandles = 8
	r := f.mapItem("dex method handle", methodHandles, 8, i)
	kind, _, member := HandleKind(r.Uint16("type")), r.Uint16("unused"), r.Uint16("member")
	members := f.methods.count
	if kind < HandleInvokeStatic {
		members = f.fields.count
	}
	if kind > HandleInvokeInterface || uint32(member) >= members {
		r.Failf("member", "type %d or index %d is out of range", kind, member)
	}
	return MethodHandle{kind, member}, r.Err()
}
