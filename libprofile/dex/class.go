package dex

import (
	"errors"

	"github.com/artprof/artprof/libprofile/safebuf"
)

// Access is the modifiers of a class, field or method.
type Access uint32

// The access flags.
const (
	Public               Access = 0x1
	Private              Access = 0x2
	Protected            Access = 0x4
	Static               Access = 0x8
	Final                Access = 0x10
	Synchronized         Access = 0x20
	Volatile             Access = 0x40 // of a field
	Bridge               Access = 0x40 // of a method
	Native               Access = 0x100
	Interface            Access = 0x200
	Abstract             Access = 0x400
	Synthetic            Access = 0x1000
	Enum                 Access = 0x4000
	Constructor          Access = 0x10000
	DeclaredSynchronized Access = 0x20000
)

// Class is a class definition.
type Class struct {
	Type     TypeIndex
	Access   Access
	Super    TypeIndex
	HasSuper bool

	interfacesOffset, sourceFile, annotationsOffset, dataOffset, staticValuesOffset uint32
}

// Class returns a class definition.
func (f *File) Class(i ClassIndex) Class {
	item := f.classDefs[int(i)*classDefSize:]
	return Class{
		Type:               TypeIndex(u32(item, 0)),
		Access:             Access(u32(item, 4)),
		Super:              TypeIndex(u32(item, 8)),
		HasSuper:           u32(item, 8) != noIndex,
		interfacesOffset:   u32(item, 12),
		sourceFile:         u32(item, 16),
		annotationsOffset:  u32(item, 20),
		dataOffset:         u32(item, 24),
		staticValuesOffset: u32(item, 28),
	}
}

// HasMembers reports whether the class has class data, as it does if it
// declares any field or method.
func (c Class) HasMembers() bool { return c.dataOffset != 0 }

// SourceFile returns the name of the file that c was compiled from, or "".
func (f *File) SourceFile(c Class) string {
	if c.sourceFile >= f.strings.count {
		return ""
	}
	return f.String(StringIndex(c.sourceFile))
}

// Interfaces returns the interfaces that c implements directly.
func (f *File) Interfaces(c Class) (TypeList, error) {
	list, ok := f.typeList(c.interfacesOffset, MaxIDs)
	if !ok || !list.below(f.types.count) {
		return TypeList{}, &safebuf.FormatError{
			Section: "dex file", Offset: int(c.interfacesOffset), Field: "interfaces", Err: errors.New("out of range"),
		}
	}
	return list, nil
}

// FieldDef is a field that a class declares.
type FieldDef struct {
	Index  FieldIndex
	Access Access
}

// MethodDef is a method that a class declares.
type MethodDef struct {
	Index      MethodIndex
	Access     Access
	codeOffset uint32
}

// HasCode is false for abstract and native methods.
func (m MethodDef) HasCode() bool { return m.codeOffset != 0 }

// Members is what a class declares.
type Members struct {
	StaticFields, InstanceFields []FieldDef
	// Methods holds the direct methods (static, private and constructors),
	// then the virtual ones.
	Methods   []MethodDef
	NumDirect int
}

// Members decodes the fields and methods of c. Their indexes are in range.
func (f *File) Members(c Class) (Members, error) {
	if !c.HasMembers() {
		return Members{}, nil
	}
	r := f.reader("dex class data", "class_data_off", c.dataOffset)
	count := func(field string, most uint32) int {
		n := r.ULEB128(field)
		if n > most {
			r.Failf(field, "%d is more than the file has ids for", n)
		}
		return r.Count(field, n, 2)
	}
	static, instance := count("static_fields_size", f.fields.count), count("instance_fields_size", f.fields.count)
	direct, virtual := count("direct_methods_size", f.methods.count), count("virtual_methods_size", f.methods.count)

	// Indexes are differences, and start again with each of the four lists.
	var index uint64
	next := func(field string, restart bool, limit uint32) uint64 {
		if restart {
			index = 0
		}
		if index += uint64(r.ULEB128(field)); index >= uint64(limit) {
			r.Failf(field, "index %d is out of range", index)
		}
		return index
	}
	fields := make([]FieldDef, static+instance)
	for i := range fields {
		fields[i].Index = FieldIndex(next("field_idx_diff", i == 0 || i == static, f.fields.count))
		fields[i].Access = Access(r.ULEB128("access_flags"))
	}
	methods := make([]MethodDef, direct+virtual)
	for i := range methods {
		methods[i].Index = MethodIndex(next("method_idx_diff", i == 0 || i == direct, f.methods.count))
		methods[i].Access = Access(r.ULEB128("access_flags"))
		methods[i].codeOffset = r.ULEB128("code_off")
	}
	if r.Err() != nil {
		return Members{}, r.Err()
	}
	return Members{fields[:static:static], fields[static:], methods, direct}, nil
}

// FindMethodDef returns the declaration of a method id, if the file defines the
// id's class and that class declares the method.
func (f *File) FindMethodDef(i MethodIndex) (MethodDef, bool, error) {
	class, ok := f.FindClass(f.Method(i).Class)
	if !ok {
		return MethodDef{}, false, nil
	}
	members, err := f.Members(f.Class(class))
	for _, m := range members.Methods {
		if m.Index == i {
			return m, true, nil
		}
	}
	return MethodDef{}, false, err
}
