package dex

import (
	"bytes"
	"encoding/binary"
	"errors"
	"unsafe"

	"github.com/artprof/artprof/libprofile/safebuf"
)

// checkTables makes sure that every id refers to something that exists.
func (f *File) checkTables() error {
	c := &checker{File: f}
	// Each check returns the offset of the first wrong item and its field, or "".
	for _, t := range []struct {
		name  string
		where table
		size  int
		items *[]byte
		check func(items []byte) (int, string)
	}{
		{"string_ids", f.strings, stringIDSize, &f.stringIDs, c.checkStrings},
		{"type_ids", f.types, typeIDSize, new([]byte), c.checkTypes},
		{"proto_ids", f.protos, protoIDSize, &f.protoIDs, c.checkProtos},
		{"field_ids", f.fields, memberIDSize, &f.fieldIDs, func(items []byte) (int, string) {
			return c.checkMembers(items, classType, f.types.count, "class_idx, type_idx or name_idx")
		}},
		{"method_ids", f.methods, memberIDSize, &f.methodIDs, func(items []byte) (int, string) {
			return c.checkMembers(items, arrayType, f.protos.count, "class_idx, proto_idx or name_idx")
		}},
		{"class_defs", f.classes, classDefSize, &f.classDefs, c.checkClasses},
	} {
		if !t.where.fits(uint64(t.size), uint64(len(f.data))) {
			return &safebuf.FormatError{Section: "dex file", Offset: int(t.where.offset), Field: t.name, Err: errPastEnd}
		}
		if t.where.count == 0 {
			continue
		}
		items := f.data[t.where.offset:][:int(t.where.count)*t.size]
		if at, field := t.check(items); field != "" {
			return &safebuf.FormatError{Section: "dex " + t.name, Offset: at, Field: field, Err: errors.New("is out of range, or of the wrong kind")}
		}
		*t.items = items
	}
	return nil
}

// A checker remembers the kind of each type, for the tables that follow.
type checker struct {
	*File
	kinds []typeKind
}

func (c *checker) is(t uint32, least typeKind) bool {
	return uint64(t) < uint64(len(c.kinds)) && c.kinds[t] >= least
}

func (c *checker) checkStrings(items []byte) (int, string) {
	// A string starts with a length of up to five bytes and ends with a NUL.
	// Nearly all start far enough before the last NUL to need no closer look.
	lastNUL := int64(bytes.LastIndexByte(c.data, 0))
	for at := 0; at < len(items); at += stringIDSize {
		if offset := int64(u32(items, at)); offset+5 > lastNUL && (offset >= lastNUL || int64(c.skipLength(int(offset))) > lastNUL) {
			return at, "string_data_off"
		}
	}
	return 0, ""
}

func (c *checker) checkTypes(items []byte) (int, string) {
	c.descriptors, c.kinds = make([]string, c.types.count), make([]typeKind, c.types.count)
	for i := range c.descriptors {
		name := u32(items, i*typeIDSize)
		if name >= c.strings.count {
			return i * typeIDSize, "descriptor_idx"
		}
		c.descriptors[i] = c.descriptor(StringIndex(name))
		if c.kinds[i] = kindOf(c.descriptors[i]); c.kinds[i] == notAType {
			return i * typeIDSize, "descriptor"
		}
	}
	return 0, ""
}

func (c *checker) checkProtos(items []byte) (int, string) {
	for at := 0; at < len(items); at += protoIDSize {
		if list, ok := c.typeList(u32(items, at+8), maxParams); !ok || !list.below(c.types.count) {
			return at, "parameters_off"
		}
		if u32(items, at) >= c.strings.count || u32(items, at+4) >= c.types.count {
			return at, "shorty_idx or return_type_idx"
		}
	}
	return 0, ""
}

// checkMembers serves fields and methods: each is an owner, an index below limit, and a name.
func (c *checker) checkMembers(items []byte, owner typeKind, limit uint32, fields string) (int, string) {
	for at := 0; at < len(items); at += memberIDSize {
		item := binary.LittleEndian.Uint64(items[at : at+memberIDSize])
		if !c.is(uint32(uint16(item)), owner) || uint32(item)>>16 >= limit || uint32(item>>32) >= c.strings.count {
			return at, fields
		}
	}
	return 0, ""
}

func (c *checker) checkClasses(items []byte) (int, string) {
	for at := 0; at < len(items); at += classDefSize {
		if super := u32(items, at+8); !c.is(u32(items, at), classType) || !c.is(super, classType) && super != noIndex {
			return at, "class_idx or superclass_idx"
		}
	}
	return 0, ""
}

// typeKind orders types by what they can have: arrays have methods, and classes
// have fields and definitions too.
type typeKind uint8

const (
	notAType typeKind = iota
	primitiveType
	arrayType
	classType
)

// maxDescriptorSize is the most that a class file or a profile can hold.
const maxDescriptorSize = 0xffff

// descriptor returns a string, or "" if it is too long to name a type.
func (f *File) descriptor(i StringIndex) string {
	text := f.stringData(i)
	return unsafe.String(&text[0], max(bytes.IndexByte(text[:min(len(text), maxDescriptorSize+1)], 0), 0))
}

// kindOf looks only at the ends of a descriptor, which is all that code taking
// one apart relies on.
func kindOf(descriptor string) typeKind {
	element := ElementType(descriptor)
	switch _, isClass := className(element); {
	case !isClass && !IsPrimitive(element):
		return notAType
	case len(element) < len(descriptor):
		return arrayType
	case isClass:
		return classType
	}
	return primitiveType
}
