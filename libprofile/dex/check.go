package dex

import (
	"bytes"
	"errors"
	"unsafe"

	"github.com/artprof/artprof/libprofile/safebuf"
)

// checkTables makes sure that every id refers to something that exists.
func (f *File) checkTables() error {
	// A string starts with a length of up to five bytes and ends with a NUL.
	// Nearly all start far enough before the last NUL to need no closer look.
	lastNUL := bytes.LastIndexByte(f.data, 0)
	goodString := func(offset uint32) bool {
		if int64(offset)+5 <= int64(lastNUL) {
			return true
		}
		return int64(offset) < int64(lastNUL) && f.skipLength(int(offset)) <= lastNUL
	}
	strings, types, protos := f.strings.count, f.types.count, f.protos.count
	room := min(int(types), len(f.data)/typeIDSize)
	kinds := make([]typeKind, 0, room)
	f.descriptors = make([]string, 0, room)
	is := func(t uint32, least typeKind) bool { return t < types && kinds[t] >= least }
	// Each check returns the field that is wrong, if any.
	for _, t := range []struct {
		name  string
		where table
		size  int
		items *[]byte
		check func(item []byte) string
	}{
		{"string_ids", f.strings, stringIDSize, &f.stringIDs, func(item []byte) string {
			return unless(goodString(u32(item, 0)), "string_data_off")
		}},
		{"type_ids", f.types, typeIDSize, new([]byte), func(item []byte) string {
			if u32(item, 0) >= strings {
				return "descriptor_idx"
			}
			descriptor := f.descriptor(StringIndex(u32(item, 0)))
			f.descriptors, kinds = append(f.descriptors, descriptor), append(kinds, kindOf(descriptor))
			return unless(kinds[len(kinds)-1] != notAType, "descriptor")
		}},
		{"proto_ids", f.protos, protoIDSize, &f.protoIDs, func(item []byte) string {
			if list, ok := f.typeList(u32(item, 8), maxParams); !ok || !list.below(types) {
				return "parameters_off"
			}
			return unless(u32(item, 0) < strings && u32(item, 4) < types, "shorty_idx or return_type_idx")
		}},
		{"field_ids", f.fields, memberIDSize, &f.fieldIDs, func(item []byte) string {
			return unless(is(uint32(u16(item, 0)), classType) && uint32(u16(item, 2)) < types && u32(item, 4) < strings,
				"class_idx, type_idx or name_idx")
		}},
		{"method_ids", f.methods, memberIDSize, &f.methodIDs, func(item []byte) string {
			return unless(is(uint32(u16(item, 0)), arrayType) && uint32(u16(item, 2)) < protos && u32(item, 4) < strings,
				"class_idx, proto_idx or name_idx")
		}},
		{"class_defs", f.classes, classDefSize, &f.classDefs, func(item []byte) string {
			super := u32(item, 8)
			return unless(is(u32(item, 0), classType) && (is(super, classType) || super == noIndex), "class_idx or superclass_idx")
		}},
	} {
		if !t.where.fits(uint64(t.size), uint64(len(f.data))) {
			return &safebuf.FormatError{Section: "dex file", Offset: int(t.where.offset), Field: t.name, Err: errPastEnd}
		}
		if t.where.count == 0 {
			continue
		}
		items := f.data[t.where.offset:][:int(t.where.count)*t.size]
		for at := 0; at < len(items); at += t.size {
			if field := t.check(items[at:]); field != "" {
				return &safebuf.FormatError{Section: "dex " + t.name, Offset: at, Field: field, Err: errors.New("is out of range, or of the wrong kind")}
			}
		}
		*t.items = items
	}
	return nil
}

func unless(ok bool, field string) string {
	if ok {
		return ""
	}
	return field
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
