// Package dex is a read-only view of DEX files, versions 035 to 041.
//
// [Parse] checks that the id tables refer only to what exists, so that looking
// up a name cannot fail, and that each type has a descriptor's shape. Class data
// and code are decoded on demand and return errors. An index that comes from
// outside the file, such as from a profile or an instruction, must be compared
// with the file's count first: like a slice, the accessors panic on one that is
// out of range.
//
// Names are in the file's own encoding, modified UTF-8; see [ToUTF8].
package dex

import (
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

// IsEntryName reports whether name is "classes", any digits, and ".dex".
func IsEntryName(name string) bool {
	rest, ok := strings.CutPrefix(name, "classes")
	return ok && strings.TrimLeft(rest, "0123456789") == ".dex"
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
	data  []byte // the whole container, since offsets count from its start
	start uint32 // of the header, in data

	stringIDs, protoIDs, fieldIDs, methodIDs, classDefs []byte
	descriptors                                         []string // by type index

	indexClasses sync.Once
	classOfType  []int32 // by type index: the class index plus 1, or 0
	indexMethods sync.Once
	firstMethod  []int32 // by type index, and one more: where its method ids start
}

// Parse returns the DEX files in data: one, or each member of a DEX 041
// container. They and the strings that they return refer to data, which must
// not change afterwards.
func Parse(data []byte) ([]*File, error) {
	var files []*File
	r := safebuf.NewReader("dex header", data)
	for start := uint32(0); ; {
		r.Seek("file_size", start)
		f := &File{Header: readHeader(r), start: start}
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

// Bytes returns the file, or the whole container that holds it. Do not change it.
func (f *File) Bytes() []byte { return f.data }
