package dex

import (
	"bytes"
	"errors"
	"strconv"

	"github.com/artprof/artprof/libprofile/safebuf"
)

// HeaderSize is enough bytes to hold the header of every DEX version.
const HeaderSize = 0x78

// MaxIDs is the most type ids or method ids in one DEX file: instructions and
// profiles both refer to them with 16 bits.
const MaxIDs = 1 << 16

const (
	classicHeaderSize = 0x70
	containerVersion  = 41
	littleEndianTag   = 0x12345678
)

// Header is what the first bytes of a DEX file tell without the rest.
type Header struct {
	Version  int    // 35, or 37 to 41
	Checksum uint32 // the Adler-32 that the file claims
	FileSize uint32
	// ContainerSize covers all members of a DEX 041 container. In earlier
	// versions it equals FileSize.
	ContainerSize uint32

	mapOffset                                        uint32
	strings, types, protos, fields, methods, classes table
}

// table is an array of fixed-size items.
type table struct{ count, offset uint32 }

// NumStrings returns the number of string ids.
func (h *Header) NumStrings() int { return int(h.strings.count) }

// NumTypes returns the number of type ids.
func (h *Header) NumTypes() int { return int(h.types.count) }

// NumProtos returns the number of prototype ids.
func (h *Header) NumProtos() int { return int(h.protos.count) }

// NumFields returns the number of field ids.
func (h *Header) NumFields() int { return int(h.fields.count) }

// NumMethods returns the number of method ids.
func (h *Header) NumMethods() int { return int(h.methods.count) }

// NumClasses returns the number of class definitions.
func (h *Header) NumClasses() int { return int(h.classes.count) }

// HasMagic reports whether data starts like a DEX file.
func HasMagic(data []byte) bool { return bytes.HasPrefix(data, []byte("dex\n")) }

// ParseHeader reads the header at the start of data, which need hold only the
// first [HeaderSize] bytes of the file.
func ParseHeader(data []byte) (Header, error) {
	r := safebuf.NewReader("dex header", data)
	h := readHeader(r)
	return h, r.Err()
}

func readHeader(r *safebuf.Reader) (h Header) {
	start := r.Offset()
	if !HasMagic(r.Bytes("magic", 4)) {
		r.Failf("magic", "not a DEX file")
		return h
	}
	version := string(r.Bytes("version", 4))
	switch version {
	case "035\x00", "037\x00", "038\x00", "039\x00", "040\x00", "041\x00":
		h.Version, _ = strconv.Atoi(version[:3])
	default:
		r.Failf("version", "%q is not one of 035 and 037 to 041", version)
	}
	wantSize := uint32(classicHeaderSize)
	if h.Version >= containerVersion {
		wantSize = HeaderSize
	}
	h.Checksum = r.Uint32("checksum")
	r.Bytes("signature", 20)
	if h.FileSize = r.Uint32("file_size"); h.FileSize < wantSize {
		r.Failf("file_size", "%d is less than the header", h.FileSize)
	}
	if size := r.Uint32("header_size"); size != wantSize {
		r.Failf("header_size", "is %#x, want %#x", size, wantSize)
	}
	if r.Uint32("endian_tag") != littleEndianTag {
		r.Failf("endian_tag", "only little-endian files are supported")
	}
	r.Bytes("link", 8)
	h.mapOffset = r.Uint32("map_off")

	readTable := func(name string, itemSize uint64, most uint32) table {
		t := table{count: r.Uint32(name)}
		if t.count > most {
			r.Failf(name, "%d items, more than the limit of %d", t.count, most)
		}
		t.offset = r.Uint32(name)
		// A member of a container may use tables that lie in a later member.
		if h.Version < containerVersion && !t.fits(itemSize, uint64(h.FileSize)) {
			r.FailAt(r.Offset()-8, name, errPastEnd)
		}
		return t
	}
	h.strings = readTable("string_ids", stringIDSize, 1<<28)
	h.types = readTable("type_ids", typeIDSize, MaxIDs)
	h.protos = readTable("proto_ids", protoIDSize, MaxIDs)
	h.fields = readTable("field_ids", memberIDSize, 1<<28)
	h.methods = readTable("method_ids", memberIDSize, MaxIDs)
	h.classes = readTable("class_defs", classDefSize, MaxIDs)
	r.Bytes("data", 8)

	h.ContainerSize = h.FileSize
	if h.Version >= containerVersion {
		h.ContainerSize = r.Uint32("container_size")
		if uint64(start)+uint64(h.FileSize) > uint64(h.ContainerSize) {
			r.Failf("container_size", "%d ends before this member does", h.ContainerSize)
		}
		if at := r.Uint32("header_offset"); int(at) != start {
			r.Failf("header_offset", "is %#x, but the header is at %#x", at, start)
		}
	}
	return h
}

var errPastEnd = errors.New("runs past the end of the file")

func (t table) fits(itemSize, fileSize uint64) bool {
	return t.count == 0 || uint64(t.offset)+uint64(t.count)*itemSize <= fileSize
}

// InContainer reports whether the file is a member of a DEX 041 container, even
// the only one.
func (h Header) InContainer() bool { return h.Version >= containerVersion }
