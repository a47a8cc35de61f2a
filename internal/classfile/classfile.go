// Package classfile reads the names in a Java class file: those of the class
// and of the methods that it declares.
package classfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/artprof/artprof/libprofile/safebuf"
)

// A Class is what a class file declares. Its names are in modified UTF-8, like
// those of a DEX file.
type Class struct {
	Descriptor string // "Lcom/example/Main;"
	Methods    []Method
}

// A Method is a method, constructor or static initializer.
type Method struct {
	Name    string
	Proto   string // "(I)V"
	HasCode bool   // false if it is abstract or native
}

const magic = "\xca\xfe\xba\xbe"

// HasMagic reports whether data starts like a class file.
func HasMagic(data []byte) bool { return bytes.HasPrefix(data, []byte(magic)) }

const (
	accessNative   = 0x100
	accessAbstract = 0x400
)

// Constant pool tags.
const (
	tagUTF8   = 1
	tagLong   = 5
	tagDouble = 6
	tagClass  = 7
)

// skippedSizes holds the size of each kind of constant that is of no use here.
var skippedSizes = map[uint8]int{
	3: 4, 4: 4, tagLong: 8, tagDouble: 8, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4,
	15: 3, 16: 2, 17: 4, 18: 4, 19: 2, 20: 2,
}

type constant struct {
	tag  uint8
	text string // of a tagUTF8
	name int    // of a tagClass
}

// reader adds the class file's big-endian numbers and constant pool.
type reader struct {
	*safebuf.Reader
	pool []constant
}

// Parse reads a class file of any version. Errors are of type
// [*safebuf.FormatError]. The result keeps no reference to data.
func Parse(data []byte) (*Class, error) {
	r := reader{Reader: safebuf.NewReader("class file", data)}
	if !HasMagic(data) {
		r.FailAt(0, "magic", errors.New("not a Java class file"))
	}
	r.Bytes("magic and version", 8)
	r.readPool()
	r.Bytes("access_flags", 2)
	name := r.constant("this_class", r.u16("this_class"), tagClass).name
	class := &Class{Descriptor: "L" + r.constant("this_class", name, tagUTF8).text + ";"}
	r.Bytes("super_class", 2)
	r.Bytes("interfaces", 2*r.u16("interfaces_count"))
	r.members("fields_count")
	class.Methods = r.members("methods_count")
	if err := r.Err(); err != nil {
		return nil, err
	}
	return class, nil
}

func (r *reader) u16(field string) int {
	if b := r.Bytes(field, 2); b != nil {
		return int(binary.BigEndian.Uint16(b))
	}
	return 0
}

func (r *reader) readPool() {
	count := r.u16("constant_pool_count")
	r.pool = []constant{{}} // indexes start at 1
	for len(r.pool) < count && r.Err() == nil {
		c := constant{tag: r.Uint8("constant tag")}
		switch size, skipped := skippedSizes[c.tag]; {
		case c.tag == tagUTF8:
			c.text = string(r.Bytes("string", r.u16("string length")))
		case c.tag == tagClass:
			c.name = r.u16("name_index")
		case skipped:
			r.Bytes("constant", size)
		default:
			r.Failf("constant tag", "unknown tag %d", c.tag)
		}
		r.pool = append(r.pool, c)
		if c.tag == tagLong || c.tag == tagDouble {
			r.pool = append(r.pool, constant{}) // these take two indexes
		}
	}
}

func (r *reader) constant(field string, index int, tag uint8) constant {
	if index >= len(r.pool) || r.pool[index].tag != tag {
		r.FailAt(r.Offset()-2, field, fmt.Errorf("constant %d is missing or of the wrong kind", index))
		return constant{}
	}
	return r.pool[index]
}

// members reads the fields or the methods, which have the same layout.
func (r *reader) members(countField string) []Method {
	var members []Method
	for n := r.u16(countField); n > 0 && r.Err() == nil; n-- {
		access := r.u16("access_flags")
		name := r.constant("name_index", r.u16("name_index"), tagUTF8).text
		proto := r.constant("descriptor_index", r.u16("descriptor_index"), tagUTF8).text
		members = append(members, Method{name, proto, access&(accessNative|accessAbstract) == 0})
		for n := r.u16("attributes_count"); n > 0 && r.Err() == nil; n-- {
			r.Bytes("attribute_name_index", 2)
			high := r.u16("attribute_length")
			length := uint32(high)<<16 | uint32(r.u16("attribute_length"))
			r.Bytes("attribute", r.Count("attribute_length", length, 1))
		}
	}
	return members
}
