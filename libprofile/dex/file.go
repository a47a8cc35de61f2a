// Package dex is a read-only view of DEX files, versions 035 to 041.
//
// [Parse] checks that the id tables refer only to what exists, so that looking
// up a name cannot fail. Class data and code are decoded on demand and return
// errors. An index that comes from outside the file, such as from a profile or
// an instruction, must be compared with the file's count first: like a slice,
// the accessors panic on one that is out of range.
//
// Names are in the file's own encoding, modified UTF-8; see [ToUTF8].
package dex

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/artprof/artprof/libprofile/safebuf"
)

// Indexes into the tables of one DEX file.
type (
	StringIndex uint32
	TypeIndex   uint16
	ProtoIndex  uint16
	FieldIndex  uint32
	MethodIndex uint16
	ClassIndex  uint16 // a position among the class definitions
)

// Location is where a DEX file is installed: the path of its APK, followed by
// "!classesN.dex" for all but the first. It is not a profile key.
type Location string

// Nth returns the location of DEX file number n, from 1, of the input at l.
func (l Location) Nth(n int) Location {
	if n == 1 {
		return l
	}
	return l + "!" + Location(EntryName(n))
}

// EntryName returns the name that DEX file number n, from 1, has in an APK.
func EntryName(n int) string {
	if n == 1 {
		return "classes.dex"
	}
	return "classes" + strconv.Itoa(n) + ".dex"
}

const (
	stringIDSize = 4
	typeIDSize   = 4
	protoIDSize  = 12
	memberIDSize = 8
	classDefSize = 32
	noIndex      = 0xffffffff

	// MaxMembers is the most DEX files in one container. Members can share
	// tables, so the work of checking them is not bounded by the file's size.
	MaxMembers = 256
)

// File is one DEX file. It is safe for concurrent use.
type File struct {
	Header
	data []byte // the whole container, since offsets count from its start

	stringIDs, typeIDs, protoIDs, fieldIDs, methodIDs, classDefs []byte

	indexClasses sync.Once
	classOfType  []int32 // by type index: the class index plus 1, or 0
}

// Parse returns the DEX files in data: one, or each member of a DEX 041
// container. They and the strings that they return refer to data, which must
// not change afterwards.
func Parse(data []byte) ([]*File, error) {
	var files []*File
	r := safebuf.NewReader("dex header", data)
	for start := uint32(0); ; {
		r.Seek("file_size", start)
		f := &File{Header: readHeader(r)}
		switch {
		case uint64(f.ContainerSize) > uint64(len(data)):
			r.FailAt(int(start)+0x20, "file_size", fmt.Errorf("%w: %d of %d bytes", safebuf.ErrTruncated, len(data), f.ContainerSize))
		case len(files) > 0 && (f.Version < containerVersion || f.ContainerSize != files[0].ContainerSize):
			r.FailAt(int(start), "container member", errors.New("disagrees with the first member"))
		case len(files) == MaxMembers:
			r.FailAt(int(start), "container member", fmt.Errorf("more than the limit of %d", MaxMembers))
		}
		if r.Err() != nil {
			return nil, r.Err()
		}
		f.data = data[:f.ContainerSize]
		if err := f.checkTables(); err != nil {
			return nil, err
		}
		files = append(files, f)
		if start += f.FileSize; start == f.ContainerSize {
			return files, nil
		}
	}
}

func u16(b []byte, at int) uint16 { return binary.LittleEndian.Uint16(b[at:]) }
func u32(b []byte, at int) uint32 { return binary.LittleEndian.Uint32(b[at:]) }

// reader returns a cursor at an offset that was read from field.
func (f *File) reader(section, field string, offset uint32) *safebuf.Reader {
	r := safebuf.NewReader(section, f.data)
	r.Seek(field, offset)
	return r
}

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
		{"type_ids", f.types, typeIDSize, &f.typeIDs, func(item []byte) string {
			return unless(u32(item, 0) < strings, "descriptor_idx")
		}},
		{"proto_ids", f.protos, protoIDSize, &f.protoIDs, func(item []byte) string {
			if list, ok := f.typeList(u32(item, 8), maxParams); !ok || !list.below(types) {
				return "parameters_off"
			}
			return unless(u32(item, 0) < strings && u32(item, 4) < types, "shorty_idx or return_type_idx")
		}},
		{"field_ids", f.fields, memberIDSize, &f.fieldIDs, func(item []byte) string {
			return unless(uint32(u16(item, 0)) < types && uint32(u16(item, 2)) < types && u32(item, 4) < strings,
				"class_idx, type_idx or name_idx")
		}},
		{"method_ids", f.methods, memberIDSize, &f.methodIDs, func(item []byte) string {
			return unless(uint32(u16(item, 0)) < types && uint32(u16(item, 2)) < protos && u32(item, 4) < strings,
				"class_idx, proto_idx or name_idx")
		}},
		{"class_defs", f.classes, classDefSize, &f.classDefs, func(item []byte) string {
			super := u32(item, 8)
			return unless(u32(item, 0) < types && (super < types || super == noIndex), "class_idx or superclass_idx")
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
				return &safebuf.FormatError{Section: "dex " + t.name, Offset: at, Field: field, Err: errors.New("out of range")}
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

// IsEntryName reports whether name is "classes", any digits, and ".dex".
func IsEntryName(name string) bool {
	rest, ok := strings.CutPrefix(name, "classes")
	return ok && strings.TrimLeft(rest, "0123456789") == ".dex"
}
